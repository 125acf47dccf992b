# Fields, expressions, patterns and opening names.

libcore_a_SOURCES += \
	lib/select/clock_fields.c \
	lib/select/color_swap.c \
	lib/select/columns.c \
	lib/select/evaluator.c \
	lib/select/functions.c \
	lib/select/game_fields.c \
	lib/select/goal.c \
	lib/select/match.c \
	lib/select/material.c \
	lib/select/names.c \
	lib/select/notes.c \
	lib/select/openings.c \
	lib/select/operators.c \
	lib/select/outcome.c \
	lib/select/parse.c \
	lib/select/pattern.c \
	lib/select/ply_fields.c \
	lib/select/ply_filter.c \
	lib/select/position_set.c \
	lib/select/regex.c \
	lib/select/run.c \
	lib/select/selection.c \
	lib/select/slips.c \
	lib/select/sort_key.c \
	lib/select/tag_filter.c \
	lib/select/tags.c \
	lib/select/syntax.c

embedded += data/openings.tsv

libcli_a_SOURCES += src/common/selection.c

bin_PROGRAMS += partie-grep
partie_grep_SOURCES = src/grep.c

fuzz_targets += tests/fuzz/select

dist_man_MANS += man/partie-convert.1 man/partie-grep.1 man/partie-fields.7 man/partie-pgn-extract.7

unit_tests += tests/unit/select_search tests/unit/select_values
cli_tests += tests/cli/fields.sh tests/cli/grep.sh tests/cli/unused-options.sh
threaded_tests += tests/cli/grep.sh
