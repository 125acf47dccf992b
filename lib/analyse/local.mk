# Analysis with an engine: partie-analyse.

libcore_a_SOURCES += lib/analyse/markers.c lib/analyse/position_tree.c lib/analyse/annotate.c \
	lib/analyse/epd_analysis.c lib/analyse/puzzles.c lib/analyse/puzzle_write.c \
	lib/analyse/eval_range.c

bin_PROGRAMS += partie-analyse
partie_analyse_SOURCES = src/analyse/main.c src/analyse/games.c
dist_man_MANS += man/partie-analyse.1
cli_tests += tests/cli/analyse.sh tests/cli/analyse-engines.sh
threaded_tests += tests/cli/analyse-engines.sh
EXTRA_DIST += tests/cli/analyse-lib.sh tests/cli/scripted-engine
