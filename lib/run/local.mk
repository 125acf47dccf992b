# The pipeline from any input, through a tool's step, to its output.

libcore_la_SOURCES += \
	lib/base/distinct.c \
	lib/base/pool.c \
	lib/run/cutter.c \
	lib/run/feed.c \
	lib/run/pipeline.c \
	lib/run/report.c

libcli_a_SOURCES += \
	src/common/games.c \
	src/common/run.c \
	src/common/run_options.c

bin_PROGRAMS += partie-convert
partie_convert_SOURCES = src/convert.c
