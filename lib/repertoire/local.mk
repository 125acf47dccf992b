# Opening repertoires: partie-repertoire.

libcore_a_SOURCES += lib/repertoire/graph.c lib/repertoire/connect.c lib/repertoire/gaps.c \
	lib/repertoire/deviation.c lib/repertoire/findings.c lib/repertoire/cards.c
libcli_a_SOURCES += src/common/repertoire_file.c

bin_PROGRAMS += partie-repertoire
partie_repertoire_SOURCES = src/repertoire/main.c src/repertoire/gaps_deviations.c \
	src/repertoire/check_cards.c
dist_man_MANS += man/partie-repertoire.1
cli_tests += tests/cli/repertoire.sh
threaded_tests += tests/cli/repertoire.sh
EXTRA_DIST += tests/cli/repertoire_model.py
