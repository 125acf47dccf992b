# Printed records, and PGN in other languages and notations.

libcore_a_SOURCES += \
	lib/format/printed/candidates.c \
	lib/format/printed/closing.c \
	lib/format/printed/dialects.c \
	lib/format/printed/faults.c \
	lib/format/printed/heading.c \
	lib/format/printed/leftovers.c \
	lib/format/printed/notes.c \
	lib/format/printed/page.c \
	lib/format/printed/pairing.c \
	lib/format/printed/players.c \
	lib/format/printed/read.c \
	lib/format/printed/recognise.c \
	lib/format/printed/runs.c \
	lib/format/printed/scan.c \
	lib/format/printed/solve.c \
	lib/format/printed/split.c \
	lib/format/printed/starts.c

dist_man_MANS += man/partie-notation.7
unit_tests += tests/unit/notations
cli_tests += tests/cli/languages.sh tests/cli/printed.sh tests/cli/printed-layouts.sh
EXTRA_DIST += tests/cli/printed-layouts.awk
fuzz_targets += tests/fuzz/printed
