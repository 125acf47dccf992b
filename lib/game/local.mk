# The game tree, its tags, its clocks and evaluations, and its diagnostics.

libcore_a_SOURCES += \
	lib/game/clock_units.c \
	lib/game/date.c \
	lib/game/diagnostic.c \
	lib/game/edit.c \
	lib/game/eval_units.c \
	lib/game/flatten.c \
	lib/game/game.c \
	lib/game/clocks_and_evals.c \
	lib/game/comment_parser.c \
	lib/game/result.c \
	lib/game/setup_tags.c \
	lib/game/termination.c \
	lib/game/time_control.c \
	lib/game/time_spent.c \
	lib/game/merge_games.c \
	lib/game/move_quality.c \
	lib/game/walk.c

cli_tests += tests/cli/clocks.sh tests/cli/move-quality.sh tests/cli/results.sh
