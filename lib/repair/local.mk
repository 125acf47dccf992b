# Repairing scanned and mistyped records.

libcore_a_SOURCES += lib/repair/mark_changes.c lib/repair/build_game.c lib/repair/edit_costs.c \
	lib/repair/glyphs.c lib/repair/style.c lib/repair/overruled.c lib/repair/search_line.c \
	lib/repair/edit_distance.c lib/repair/damaged_format.c lib/repair/best_path.c \
	lib/repair/repair.c lib/repair/beam_search.c lib/repair/spellings.c

bin_PROGRAMS += partie-repair
partie_repair_SOURCES = src/repair.c
dist_man_MANS += man/partie-repair.1

cli_tests += tests/cli/repair.sh tests/cli/repair-damage.sh
fuzz_targets += tests/fuzz/repair
EXTRA_DIST += tests/cli/repair-damage.awk
