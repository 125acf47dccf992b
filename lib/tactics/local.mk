# Lichess's tactical themes, in puzzles and in games.

libcore_a_SOURCES += lib/tactics/combinations.c lib/tactics/in_games.c lib/tactics/mates.c \
	lib/tactics/one_move.c lib/tactics/outcome.c lib/tactics/themes.c

unit_tests += tests/unit/themes
EXTRA_DIST += tests/bench/puzzles.py
cli_tests += tests/cli/themes.sh
dist_man_MANS += man/partie-themes.7
