# Tools that clean and order collections: uniq, sort, split and tag.

libcore_a_SOURCES += lib/curate/dedup_fields.c lib/curate/dedup_groups.c lib/curate/merge_duplicates.c \
	lib/curate/name_map.c lib/curate/serialized_game.c lib/curate/part_name.c lib/curate/split_output.c \
	lib/curate/edit_tags.c lib/curate/fuzzy_name.c lib/curate/split.c lib/curate/normalize_tags.c \
	lib/curate/dedup_key.c lib/curate/uniq.c

bin_PROGRAMS += partie-sort partie-split partie-tag partie-uniq
partie_sort_SOURCES = src/sort.c
partie_split_SOURCES = src/split.c
partie_tag_SOURCES = src/tag.c
partie_uniq_SOURCES = src/uniq.c
dist_man_MANS += man/partie-sort.1 man/partie-split.1 man/partie-tag.1 man/partie-uniq.1

cli_tests += tests/cli/spilling.sh
cli_tests += tests/cli/sort.sh tests/cli/split.sh tests/cli/tag.sh tests/cli/uniq.sh
threaded_tests += tests/cli/spilling.sh tests/cli/split.sh
EXTRA_DIST += tests/cli/curate-lib.sh

# The driver for many machines.
bin_SCRIPTS = partie-spark
partie-spark: src/spark.py Makefile
	$(AM_V_GEN)sed 's/@''VERSION@/$(VERSION)/' $(srcdir)/src/spark.py >$@.tmp && \
	    chmod +x $@.tmp && mv $@.tmp $@
CLEANFILES += partie-spark
EXTRA_DIST += src/spark.py
dist_man_MANS += man/partie-spark.1
cli_tests += tests/cli/spark.sh tests/cli/spark-cluster.sh

include lib/curate/names/local.mk
