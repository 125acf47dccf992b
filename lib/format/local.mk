# Whole games and their text.

libcore_a_SOURCES += \
	lib/format/batch.c \
	lib/format/json.c \
	lib/format/detect/detect.c \
	lib/format/lines/epd_uci.c \
	lib/format/lines/epd_opcodes.c \
	lib/format/lines/epd_uci_write.c \
	lib/format/structural_index.c \
	lib/format/structural_index_avx2.c \
	lib/format/structural_index_avx512.c \
	lib/format/structural_index_portable.c \
	lib/format/structural_index_sse2.c \
	lib/format/lines/position_argument.c \
	lib/format/play_move.c \
	lib/format/reader.c
cli_tests += tests/cli/encodings.sh
