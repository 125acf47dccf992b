# Reading games from JSON.

libcore_a_SOURCES += \
	lib/format/json/chess_com.c \
	lib/format/json/document.c \
	lib/format/json/embedded_pgn.c \
	lib/format/json/find_objects.c \
	lib/format/json/lichess.c \
	lib/format/json/lichess_notes.c \
	lib/format/json/own_games.c \
	lib/format/json/read_game.c \
	lib/format/json/tag_values.c

cli_tests += tests/cli/json-input.sh
fuzz_targets += tests/fuzz/json
