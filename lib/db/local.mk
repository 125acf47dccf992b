# The database: reading it, then writing it.
libcore_a_SOURCES += lib/db/batches.c lib/db/block.c lib/db/db.c lib/db/journals.c lib/db/loader.c \
	lib/db/open.c lib/db/outlines.c lib/db/postings.c lib/db/ready.c lib/db/row.c \
	lib/db/row_moves.c lib/db/row_notes.c lib/db/row_tags.c lib/db/search.c lib/db/sql.c \
	lib/db/totals.c
libcore_a_SOURCES += lib/db/write/audit.c lib/db/write/builder.c lib/db/write/digest.c \
	lib/db/write/pile.c lib/db/write/prints.c lib/db/write/schema.c lib/db/write/segment.c \
	lib/db/write/sweep.c lib/db/write/census.c lib/db/write/transaction.c lib/db/write/tree.c \
	lib/db/write/draft.c lib/db/write/row_queue.c lib/db/write/upkeep.c lib/db/write/writer.c

bin_PROGRAMS += partie-index
partie_index_SOURCES = src/index.c
dist_man_MANS += man/partie-index.1 man/partie-db.5

unit_tests += tests/unit/db_answers tests/unit/db_safety
threaded_tests += tests/unit/db_answers
cli_tests += tests/cli/index.sh tests/cli/index-safety.sh
fuzz_targets += tests/fuzz/db_index tests/fuzz/db_row
