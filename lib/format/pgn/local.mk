# Reading and writing PGN.

libcore_a_SOURCES += \
	lib/format/pgn/body.c \
	lib/format/pgn/copy.c \
	lib/format/pgn/cut.c \
	lib/format/pgn/head.c \
	lib/format/pgn/memo.c \
	lib/format/pgn/move.c \
	lib/format/pgn/movetext.c \
	lib/format/pgn/nag.c \
	lib/format/pgn/quick.c \
	lib/format/pgn/split.c \
	lib/format/pgn/split_tags.c lib/format/pgn/splitter.h \
	lib/format/pgn/syntax.c \
	lib/format/pgn/tag_syntax.c \
	lib/format/pgn/write.c \
	lib/format/pgn/write_tags.c

cli_tests += tests/cli/results.sh
