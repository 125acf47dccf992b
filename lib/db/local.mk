# The database: reading it, then writing it.
libcore_a_SOURCES += \
	lib/db/cached_totals.c lib/db/candidates.c lib/db/comment_template.c lib/db/connection.c \
	lib/db/count_players.c lib/db/db.c lib/db/db_file.c lib/db/db_input.c lib/db/dictionary.c \
	lib/db/edits.c lib/db/game_row.c lib/db/id_set.c lib/db/listed_games.c \
	lib/db/material_signature.c lib/db/move_lists.c lib/db/position_scan.c \
	lib/db/posting_block.c lib/db/posting_block_v2.c lib/db/postings.c lib/db/reader_pool.c \
	lib/db/row_annotations.c lib/db/row_moves.c lib/db/row_scan.c lib/db/row_search.c \
	lib/db/row_tags.c lib/db/search.c lib/db/signature_filter.c lib/db/statement.c \
	lib/db/stored_format.c lib/db/summaries.c lib/db/tag_index.c lib/db/totals.c \
	lib/db/variations.c
libcore_a_SOURCES += \
	lib/db/write/aggregate.c lib/db/write/cache_totals.c lib/db/write/compact.c \
	lib/db/write/edit_games.c lib/db/write/encode_game.c lib/db/write/encode_moves.c \
	lib/db/write/encode_moves_avx2.c lib/db/write/fingerprints.c lib/db/write/game_table.c \
	lib/db/write/insert_queue.c lib/db/write/main_lines.c lib/db/write/map_reduce.c \
	lib/db/write/parallel_scan.c lib/db/write/patch_totals.c lib/db/write/posting_builder.c \
	lib/db/write/reindex.c lib/db/write/schema.c lib/db/write/segment_builder.c \
	lib/db/write/summary_builder.c lib/db/write/tag_builder.c lib/db/write/temp_file.c \
	lib/db/write/transaction.c lib/db/write/tree_view.c lib/db/write/undo_log.c \
	lib/db/write/verify.c lib/db/write/verify_totals.c lib/db/write/writer.c

libcli_a_SOURCES += src/common/name_maps.c

bin_PROGRAMS += partie-index
partie_index_SOURCES = src/index.c
dist_man_MANS += man/partie-index.1 man/partie-db.5

unit_tests += tests/unit/db_answers tests/unit/db_edits tests/unit/db_filters tests/unit/db_safety \
	tests/unit/db_index tests/unit/db_rows
threaded_tests += tests/unit/db_answers tests/unit/db_index
cli_tests += tests/cli/index.sh tests/cli/index-edits.sh tests/cli/index-safety.sh \
	tests/cli/index-storage.sh
fuzz_targets += tests/fuzz/db_index tests/fuzz/db_row
