# Whole games and their text.

libcore_a_SOURCES += \
	lib/format/batch.c \
	lib/format/json.c \
	lib/format/kinds.c \
	lib/format/lines.c \
	lib/format/lines_write.c \
	lib/format/marks.c \
	lib/format/marks_avx2.c \
	lib/format/marks_portable.c \
	lib/format/marks_sse2.c \
	lib/format/position.c \
	lib/format/reader.c
cli_tests += tests/cli/encodings.sh
