# The game tree, its tags, its clocks and evaluations, and its diagnostics.

libcore_a_SOURCES += \
	lib/game/clocks.c \
	lib/game/date.c \
	lib/game/diagnostic.c \
	lib/game/edit.c \
	lib/game/engine_comment.c \
	lib/game/evaluations.c \
	lib/game/flatten.c \
	lib/game/game.c \
	lib/game/game_data.c \
	lib/game/move_data.c \
	lib/game/result.c \
	lib/game/setup.c \
	lib/game/termination.c \
	lib/game/time_control.c \
	lib/game/time_spent.c \
	lib/game/tree.c \
	lib/game/walk.c

cli_tests += tests/cli/clocks.sh
