# The pipeline from any input, through a tool's step, to its output.

libcore_a_SOURCES += \
	lib/pipeline/dropped_text.c \
	lib/pipeline/chunker.c \
	lib/pipeline/batch_source.c \
	lib/pipeline/pipeline.c \
	lib/pipeline/messages.c

libcli_a_SOURCES += \
	src/common/game_output.c \
	src/common/paper_output.c \
	src/common/scid_output.c \
	src/common/file_clashes.c \
	src/common/in_place.c \
	src/common/log_table.c \
	src/common/tool.c \
	src/common/tool_options.c

bin_PROGRAMS += partie-convert
partie_convert_SOURCES = src/convert.c

unit_tests += tests/unit/fast_paths tests/unit/pipeline tests/unit/round_trip
tests_unit_pipeline_LDFLAGS = $(AM_LDFLAGS) -Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc
threaded_tests += tests/unit/pipeline
fuzz_targets += tests/fuzz/position tests/fuzz/reader
EXTRA_DIST += tests/fuzz/batches.h
cli_tests += tests/cli/cases.sh tests/cli/clashes.sh tests/cli/convert.sh tests/cli/faults.sh \
	tests/cli/in-place.sh tests/cli/reading.sh
threaded_tests += tests/cli/faults.sh
