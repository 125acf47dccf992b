# Reading and writing PGN.

libcore_a_SOURCES += \
	lib/format/pgn/copy.c \
	lib/format/pgn/find_games.c \
	lib/format/pgn/find_tags.c lib/format/pgn/splitter.h \
	lib/format/pgn/languages.c \
	lib/format/pgn/movetext.c \
	lib/format/pgn/movetext_fast.c \
	lib/format/pgn/movetext_move.c \
	lib/format/pgn/nag.c \
	lib/format/pgn/read_moves.c \
	lib/format/pgn/read_tags.c \
	lib/format/pgn/san_cache.c \
	lib/format/pgn/sync_points.c \
	lib/format/pgn/syntax.c \
	lib/format/pgn/tag_syntax.c \
	lib/format/pgn/write.c \
	lib/format/pgn/write_tags.c

cli_tests += tests/cli/results.sh
fuzz_targets += tests/fuzz/fast_path
