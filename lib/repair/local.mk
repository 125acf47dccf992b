# Mending scanned and mistyped records.

libcore_a_SOURCES += lib/repair/annotate.c lib/repair/assemble.c lib/repair/costs.c \
	lib/repair/glyphs.c lib/repair/habits.c lib/repair/legible.c lib/repair/line.c \
	lib/repair/match.c lib/repair/numbering.c lib/repair/pages.c lib/repair/reading.c \
	lib/repair/repair.c lib/repair/search.c lib/repair/sense.c lib/repair/spellings.c \
	lib/repair/strict.c lib/repair/words.c

bin_PROGRAMS += partie-repair
partie_repair_SOURCES = src/repair.c
dist_man_MANS += man/partie-repair.1

cli_tests += tests/cli/repair.sh tests/cli/repair-damage.sh
fuzz_targets += tests/fuzz/repair
EXTRA_DIST += tests/cli/repair-damage.awk
