# Reading games as books and newspapers print them.

libcore_a_SOURCES += \
	lib/format/printed/bad_moves.c \
	lib/format/printed/candidates.c \
	lib/format/printed/comments.c \
	lib/format/printed/damaged_numbers.c \
	lib/format/printed/detect.c \
	lib/format/printed/find_games.c \
	lib/format/printed/game_start.c \
	lib/format/printed/heading.c \
	lib/format/printed/lexer.c \
	lib/format/printed/main_line.c \
	lib/format/printed/player_pair.c \
	lib/format/printed/players.c \
	lib/format/printed/prose.c \
	lib/format/printed/read_game.c \
	lib/format/printed/resolve.c \
	lib/format/printed/result_words.c \
	lib/format/printed/sequences.c \
	lib/format/printed/server_heading.c \
	lib/format/printed/server_moves.c \
	lib/format/printed/unparsed.c

dist_man_MANS += man/partie-notation.7
unit_tests += tests/unit/notations
cli_tests += tests/cli/languages.sh tests/cli/printed.sh tests/cli/printed-layouts.sh \
	tests/cli/server-moves.sh
EXTRA_DIST += tests/cli/printed-layouts.awk
fuzz_targets += tests/fuzz/printed
