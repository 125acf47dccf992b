# Finding the spellings of one player: partie names, --names and --spelling.

libcore_a_SOURCES += \
	lib/curate/names/aliases.c \
	lib/curate/names/career.c \
	lib/curate/names/compare_names.c \
	lib/curate/names/name_table.c \
	lib/curate/names/person_name.c \
	lib/curate/names/persons.c \
	lib/curate/names/player_list.c \
	lib/curate/names/spelling_file.c \
	lib/select/name_prefilter.c \
	lib/select/transliteration.c \
	lib/select/wanted_name.c

bin_PROGRAMS += partie-names
partie_names_SOURCES = src/names.c
dist_man_MANS += man/partie-names.1

cli_tests += tests/cli/names.sh
threaded_tests += tests/cli/names.sh
