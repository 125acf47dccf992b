# The pipeline from any input, through a tool's step, to its output.

libcore_a_SOURCES += \
	lib/run/coverage.c \
	lib/run/cutter.c \
	lib/run/feed.c \
	lib/run/pipeline.c \
	lib/run/report.c

libcli_a_SOURCES += \
	src/common/games.c \
	src/common/files.c \
	src/common/in_place.c \
	src/common/log.c \
	src/common/run.c \
	src/common/run_options.c

bin_PROGRAMS += partie-convert
partie_convert_SOURCES = src/convert.c

unit_tests += tests/unit/fast_paths tests/unit/pipeline tests/unit/round_trip
tests_unit_pipeline_LDFLAGS = $(AM_LDFLAGS) -Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc
threaded_tests += tests/unit/pipeline
fuzz_targets += tests/fuzz/position tests/fuzz/reader
cli_tests += tests/cli/cases.sh tests/cli/clashes.sh tests/cli/convert.sh tests/cli/faults.sh \
	tests/cli/in-place.sh tests/cli/reading.sh
threaded_tests += tests/cli/faults.sh
