# The front command, and what all tools share.

libcli_a_SOURCES += \
	src/common/message.c \
	src/common/option_help.c \
	src/common/option_values.c \
	src/common/options.c \
	src/common/progress.c \
	src/common/signals.c

bin_PROGRAMS += partie
partie_SOURCES = src/partie.c
partie_LDADD = libquery.a $(LDADD)
partie_LDFLAGS = $(AM_LDFLAGS) $(FRONT_LDFLAGS)

bin_PROGRAMS += partie-spark-output
partie_spark_output_SOURCES = src/spark_output.c
