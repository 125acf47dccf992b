# The databases of Scid.

libcore_a_SOURCES += \
	lib/format/scid/encode_game.c \
	lib/format/scid/fast_moves.c \
	lib/format/scid/index.c \
	lib/format/scid/input.c \
	lib/format/scid/move_codes.c \
	lib/format/scid/names.c \
	lib/format/scid/read_moves.c \
	lib/format/scid/read_tags.c \
	lib/format/scid/record.c \
	lib/format/scid/tags.c \
	lib/format/scid/writer.c

cli_tests += tests/cli/scid.sh
fuzz_targets += tests/fuzz/scid
