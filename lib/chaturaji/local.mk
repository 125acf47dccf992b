# The dice chess for four players: partie-chaturaji.

libcore_a_SOURCES += lib/chaturaji/diagram.c lib/chaturaji/legality.c lib/chaturaji/reader.c \
	lib/chaturaji/rules.c lib/chaturaji/writer.c
embedded += data/chaturaji.svg

bin_PROGRAMS += partie-chaturaji
partie_chaturaji_SOURCES = src/chaturaji.c
dist_man_MANS += man/partie-chaturaji.1
unit_tests += tests/unit/chaturaji
cli_tests += tests/cli/chaturaji.sh
fuzz_targets += tests/fuzz/chaturaji
