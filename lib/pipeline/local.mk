# The pipeline from any input, through a tool's step, to its output.

libcore_a_SOURCES += \
	lib/pipeline/dropped_text.c \
	lib/pipeline/text_shard.c \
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

# tests/bench/serial-TOOL is partie-TOOL with tests/bench/serial_share.c around its thread pools.
serial_programs = tests/bench/serial-check tests/bench/serial-convert tests/bench/serial-grep \
	tests/bench/serial-index
EXTRA_DIST += tests/bench/serial_share.c
CLEANFILES += $(serial_programs)
$(serial_programs): tests/bench/serial-%: $(srcdir)/tests/bench/serial_share.c partie-%$(EXEEXT)
	@$(MKDIR_P) $(@D)
	$(AM_V_CCLD)$(COMPILE) $(AM_LDFLAGS) $(LDFLAGS) -Wl,--wrap=pt_pool_run \
	    -Wl,--wrap=pt_task_submit -o $@ $< $(partie_$*_OBJECTS) $(partie_$*_LDADD) $(LIBS)
