# partie-stats: the tally, the reports, and their views for terminals and browsers.

libcore_a_SOURCES += \
	lib/stats/balances.c \
	lib/stats/chart.c \
	lib/stats/crosstable.c \
	lib/stats/editions.c \
	lib/stats/elo.c \
	lib/stats/endings.c \
	lib/stats/groups.c \
	lib/stats/match.c \
	lib/stats/page.c \
	lib/stats/pairings.c \
	lib/stats/phases.c \
	lib/stats/players.c \
	lib/stats/printer.c \
	lib/stats/rows.c \
	lib/stats/saved.c \
	lib/stats/scoring.c \
	lib/stats/sheet.c \
	lib/stats/spans.c \
	lib/stats/squares.c \
	lib/stats/standings.c \
	lib/stats/stats.c \
	lib/stats/summary.c \
	lib/stats/tally.c \
	lib/stats/terminal.c \
	lib/stats/tiebreaks.c

embedded += data/stats.css data/stats.html

bin_PROGRAMS += partie-stats
partie_stats_SOURCES = src/stats/main.c src/stats/settings.c src/stats/topic.c
dist_man_MANS += man/partie-stats.1

unit_tests += tests/unit/stats
cli_tests += tests/cli/stats.sh tests/cli/stats-merge.sh tests/cli/stats-page.sh \
	tests/cli/stats-scoring.sh tests/cli/stats-tournament.sh
threaded_tests += tests/cli/stats-merge.sh
fuzz_targets += tests/fuzz/stats
EXTRA_DIST += tests/cli/stats-lib.sh
