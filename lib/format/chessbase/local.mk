# ChessBase databases.

libcore_a_SOURCES += \
	lib/format/chessbase/annotations.c \
	lib/format/chessbase/fetch.c \
	lib/format/chessbase/input.c \
	lib/format/chessbase/move_tables.c \
	lib/format/chessbase/moves.c \
	lib/format/chessbase/omissions.c \
	lib/format/chessbase/piece_lists.c \
	lib/format/chessbase/record_format.c \
	lib/format/chessbase/start.c \
	lib/format/chessbase/tags.c

cli_tests += tests/cli/chessbase.sh
fuzz_targets += tests/fuzz/chessbase
EXTRA_DIST += tests/cli/chessbase_writer.py
