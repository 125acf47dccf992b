# partie-stats: the aggregation, the reports, and their renderers for terminals and browsers.

libcore_a_SOURCES += \
	lib/stats/aggregates.c \
	lib/stats/rating_fit.c \
	lib/stats/rating_pool.c \
	lib/stats/report_mistakes.c \
	lib/stats/report_ratings.c \
	lib/stats/report_material.c \
	lib/stats/html_charts.c \
	lib/stats/html_table.c \
	lib/stats/report_crosstable.c \
	lib/stats/dossier.c \
	lib/stats/report_dossier.c \
	lib/stats/editions.c \
	lib/stats/elo_sprt.c \
	lib/stats/report_endings.c \
	lib/stats/report_groups.c \
	lib/stats/report_match.c \
	lib/stats/html.c \
	lib/stats/pairings.c \
	lib/stats/report_phases.c \
	lib/stats/report_players.c \
	lib/stats/printer.c \
	lib/stats/order_limit.c \
	lib/stats/saved_counts.c \
	lib/stats/forfeits_byes.c \
	lib/stats/memory_table.c \
	lib/stats/report_squares.c \
	lib/stats/standings.c \
	lib/stats/stats.c \
	lib/stats/report_summary.c \
	lib/stats/group_sums.c \
	lib/stats/terminal.c \
	lib/stats/towns.c \
	lib/stats/tiebreaks.c

embedded += data/pages/stats.css data/pages/stats.html

bin_PROGRAMS += partie-stats
partie_stats_SOURCES = src/stats/main.c src/stats/options.c src/stats/describe_query.c
dist_man_MANS += man/partie-stats.1

unit_tests += tests/unit/stats
cli_tests += tests/cli/stats.sh tests/cli/stats-merge.sh tests/cli/stats-page.sh \
	tests/cli/stats-dossier.sh tests/cli/stats-scoring.sh tests/cli/stats-tournament.sh
cli_tests += tests/cli/stats-aggregates.sh tests/cli/stats-mistakes.sh tests/cli/stats-ratings.sh
threaded_tests += tests/cli/stats-merge.sh
fuzz_targets += tests/fuzz/stats
EXTRA_DIST += tests/cli/stats-lib.sh
