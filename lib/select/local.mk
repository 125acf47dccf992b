# Fields, expressions, patterns and opening names.

libcore_a_SOURCES += \
	lib/select/clock_fields.c \
	lib/select/color_swap.c \
	lib/select/columns.c \
	lib/select/evaluator.c \
	lib/select/functions.c \
	lib/select/game_fields.c \
	lib/select/game_summary.c \
	lib/select/summary_filter.c \
	lib/select/index_conditions.c \
	lib/select/prune.c \
	lib/select/selection_match.c \
	lib/select/material.c \
	lib/select/name_match.c \
	lib/select/pending_comments.c \
	lib/select/openings.c \
	lib/select/operators.c \
	lib/select/ending_names.c \
	lib/select/expression_parser.c \
	lib/select/piece_pattern.c \
	lib/select/ply_fields.c \
	lib/select/position_filter.c \
	lib/select/pgn_list.c \
	lib/select/position_file.c \
	lib/select/position_set.c \
	lib/select/regex.c \
	lib/select/vm.c \
	lib/select/selection_compile.c \
	lib/select/lint.c \
	lib/select/sort_key.c \
	lib/select/tag_filter.c \
	lib/select/ratings.c \
	lib/select/ast_sets.c \
	lib/select/definitions.c \
	lib/select/drawing.c \
	lib/select/match_drawing.c \
	lib/select/motif_names.c \
	lib/select/motif_table.c \
	lib/select/move_pattern.c \
	lib/select/search_functions.c \
	lib/select/sequence.c \
	lib/select/sequence_compile.c \
	lib/select/square_sets.c \
	lib/select/tokenizer.c \
	lib/select/ast.c

embedded += data/motifs.txt data/openings.tsv

libcli_a_SOURCES += src/common/selection.c

bin_PROGRAMS += partie-grep
partie_grep_SOURCES = src/grep.c

fuzz_targets += tests/fuzz/select
EXTRA_DIST += tests/unit/collect_hits.h

dist_man_MANS += man/partie-convert.1 man/partie-grep.1 man/partie-fields.7 man/partie-pgn-extract.7 \
	man/partie-search.7

unit_tests += tests/unit/search_ideas tests/unit/select_search tests/unit/select_values
cli_tests += tests/cli/fields.sh tests/cli/grep.sh tests/cli/search.sh tests/cli/unused-options.sh
threaded_tests += tests/cli/grep.sh
