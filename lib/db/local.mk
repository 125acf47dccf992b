# The database: reading it, then writing it.
libcore_a_SOURCES += lib/db/cached_totals.c lib/db/connection.c lib/db/db.c lib/db/db_input.c \
	lib/db/game_row.c lib/db/material_signature.c \
	lib/db/db_file.c lib/db/posting_block.c lib/db/postings.c \
	lib/db/row_annotations.c lib/db/row_moves.c lib/db/row_scan.c \
	lib/db/row_tags.c lib/db/search.c lib/db/statement.c lib/db/stored_format.c \
	lib/db/totals.c
libcore_a_SOURCES += lib/db/write/aggregate.c lib/db/write/compact.c lib/db/write/encode_game.c \
	lib/db/write/fingerprints.c lib/db/write/insert_queue.c \
	lib/db/write/parallel_scan.c lib/db/write/posting_buckets.c \
	lib/db/write/schema.c lib/db/write/segment_builder.c \
	lib/db/write/segment_index.c lib/db/write/temp_file.c \
	lib/db/write/transaction.c lib/db/write/tree_view.c lib/db/write/verify.c \
	lib/db/write/writer.c

bin_PROGRAMS += partie-index
partie_index_SOURCES = src/index.c
dist_man_MANS += man/partie-index.1 man/partie-db.5

unit_tests += tests/unit/db_answers tests/unit/db_safety
threaded_tests += tests/unit/db_answers
cli_tests += tests/cli/index.sh tests/cli/index-safety.sh
fuzz_targets += tests/fuzz/db_index tests/fuzz/db_row
