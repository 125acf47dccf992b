#include "db/write/writer.h"

#include <stdlib.h>

#include "base/hash_map.h"
#include "db/row_scan.h"
#include "db/write/compact.h"
#include "db/write/game_table.h"
#include "db/write/reindex.h"
#include "db/write/segment_builder.h"
#include "db/write/transaction.h"
#include "db/write/verify.h"

enum {
    GAMES_BETWEEN_FLUSHES = 1 << 15,
    PREFETCHED_GAMES = 16
};

/* A part of an array of ids. */
typedef struct id_range {
    size_t first, end;
} id_range;

struct pt_db_writer {
    pt_db *db;
    pt_db_options options;
    pt_transaction transaction;
    pt_db_changes changes;

    bool is_adding;
    uint64_t first_new_id;
    pt_builder builder;
    pt_game scratch[2];

    /* For anonymous games: the ids of earlier runs that have a fingerprint, and match nothing yet.
     */
    pt_map unmatched; /* fingerprint -> id_range */
    uint64_t *unmatched_ids;
    size_t unmatched_count, unmatched_capacity;
};

/* Returns the writer's status without clearing it. If the file was replaced, that error is reported
 * in place of any that it caused. */
static pt_status report_status(pt_db_writer *writer, pt_error *error)
{
    if (!pt_db_ok(writer->db) && !pt_transaction_check_file(&writer->transaction) && error)
        *error = writer->db->error;
    return writer->db->status;
}

pt_status pt_db_writer_open(const char *path, bool may_create, const pt_db_options *options,
                            pt_db_writer **writer, pt_error *error)
{
    pt_db_writer *self = calloc(1, sizeof *self);
    if (!self || !(self->db = pt_db_new(path))) {
        free(self);
        *writer = NULL;
        return pt_fail_memory(error);
    }
    self->unmatched = PT_MAP_OF(id_range);
    self->options = *options;
    self->options.memory = PT_MAX(options->memory, PT_DB_MIN_MEMORY);
    pt_transaction_begin(&self->transaction, self->db, may_create, options);
    pt_sql_value(self->db, "PRAGMA cache_size = -4096");
    pt_status status = report_status(self, error);
    if (status != PT_OK)
        pt_db_writer_close(self);
    *writer = status == PT_OK ? self : NULL;
    return status;
}

const char *pt_db_writer_temp_path(const pt_db_writer *writer)
{
    return writer->transaction.temp_file.fd >= 0 ? writer->transaction.temp_file.path.data : NULL;
}

/* Reads the state of the database, and rebuilds the index if it is stale. */
static bool refresh(pt_db_writer *writer)
{
    pt_db *db = writer->db;
    return pt_db_refresh(db) && (!db->is_stale || pt_rebuild_index(db, &writer->options));
}

static void start_adding(pt_db_writer *writer)
{
    refresh(writer);
    writer->is_adding = true;
    writer->first_new_id = writer->db->last_id + 1;
    writer->builder = (pt_builder){.db = writer->db,
                                   .options = &writer->options,
                                   .tree = writer->db->games ? PT_TREE_EXTEND : PT_TREE_REBUILD,
                                   .finds_duplicates = !writer->options.keep_duplicates};
}

/* Writes the segment of the games added so far, and merges segments if it is time. */
static bool end_adding(pt_db_writer *writer)
{
    pt_db *db = writer->db;
    bool has_added = writer->is_adding && db->last_id >= writer->first_new_id;
    writer->is_adding = false;
    if (has_added) {
        pt_undo_log_clear(db);
        pt_undo_log_add_new(db, writer->first_new_id, db->last_id);
    }
    if (has_added && pt_builder_end(&writer->builder) && writer->builder.tree == PT_TREE_EXTEND)
        pt_merge_segments(db, &writer->options);
    return pt_db_ok(db);
}

/* Whether the stored game ID equals ROW. That game may still be waiting in the insert queue. */
static bool is_stored_as(pt_db_writer *writer, const pt_row *row, uint64_t id)
{
    if (id > writer->db->last_id - writer->builder.rows.count)
        pt_insert_queue_flush(&writer->builder.rows, writer->db);
    pt_row_scan rows = {.db = writer->db};
    bool is_same =
        pt_row_scan_find(&rows, id) && pt_rows_are_same_game(row, &rows.row, writer->scratch);
    pt_row_scan_release(&rows);
    if (writer->scratch[0].failed || writer->scratch[1].failed)
        pt_db_no_memory(writer->db);
    return is_same;
}

static bool note_earlier_game(void *context, uint64_t id)
{
    pt_db_writer *writer = context;
    if (!PT_RESERVE(writer->unmatched_ids, writer->unmatched_capacity, writer->unmatched_count + 1))
        pt_db_no_memory(writer->db);
    else if (id < writer->first_new_id)
        writer->unmatched_ids[writer->unmatched_count++] = id;
    return !pt_db_ok(writer->db);
}

/* Returns the unmatched ids for FINGERPRINT, or NULL if it never had any. */
static id_range *find_unmatched(pt_db_writer *writer, uint64_t fingerprint)
{
    pt_text key = {(const char *)&fingerprint, sizeof fingerprint};
    id_range *ids = pt_map_find(&writer->unmatched, key);
    if (ids)
        return ids;
    size_t first = writer->unmatched_count;
    pt_builder_find(&writer->builder, fingerprint, note_earlier_game, writer);
    if (writer->unmatched_count == first)
        return NULL;
    if ((ids = pt_map_insert(&writer->unmatched, key, NULL)))
        *ids = (id_range){first, writer->unmatched_count};
    else
        pt_db_no_memory(writer->db);
    return ids;
}

/* This is the duplicate test for anonymous games: those with no player, site or round. Two equal
 * ones may be different games, such as short games of an engine against itself. So they are
 * compared only with games of earlier runs, and each of those matches only once. A first run keeps
 * all of them, and repeating the run adds nothing. */
static bool duplicates_earlier_run(pt_db_writer *writer, const pt_encoded_game *game)
{
    id_range *range = writer->first_new_id > 1 ? find_unmatched(writer, game->fingerprint) : NULL;
    uint64_t *ids = writer->unmatched_ids;
    for (size_t i = range ? range->first : 0; range && i < range->end; i++)
        if (is_stored_as(writer, &game->row, ids[i])) {
            ids[i] = ids[range->first++];
            return true;
        }
    return false;
}

typedef struct new_game {
    pt_db_writer *writer;
    const pt_row *row;
} new_game;

static bool equals_new_game(void *context, uint64_t id)
{
    const new_game *game = context;
    return is_stored_as(game->writer, game->row, id);
}

/* Fingerprints find the candidates, and each is compared in full. */
static bool is_duplicate(pt_db_writer *writer, const pt_encoded_game *game)
{
    if (game->is_anonymous)
        return duplicates_earlier_run(writer, game);
    return pt_builder_find(&writer->builder, game->fingerprint, equals_new_game,
                           &(new_game){writer, &game->row});
}

static void add_unless_duplicate(pt_db_writer *writer, pt_encoded_game *game)
{
    if (!writer->options.keep_duplicates && is_duplicate(writer, game)) {
        writer->changes.skipped++;
        return;
    }
    game->row.numbers[PT_ROW_ID] = ++writer->db->last_id;
    pt_insert_queue_add(&writer->builder.rows, writer->db, &game->row, &game->hashes);
    pt_builder_add(&writer->builder, game);
    if (++writer->changes.added % GAMES_BETWEEN_FLUSHES == 0)
        pt_transaction_start_writeback(&writer->transaction);
}

pt_status pt_db_writer_add(pt_db_writer *writer, pt_text encoded, pt_error *error)
{
    if (pt_db_ok(writer->db) && !writer->is_adding)
        start_adding(writer);
    pt_encoded_game games[PREFETCHED_GAMES];
    for (pt_cursor bytes = pt_cursor_of(encoded); bytes.rest.size && pt_db_ok(writer->db);) {
        size_t count = 0;
        for (; count < PREFETCHED_GAMES && bytes.rest.size; count++) {
            pt_encoded_game_read(&bytes, &games[count]);
            pt_builder_prefetch(&writer->builder, &games[count], PT_PREFETCH_SLOT);
        }
        for (size_t i = 0; i < count; i++)
            pt_builder_prefetch(&writer->builder, &games[i], PT_PREFETCH_ENTRY);
        for (size_t i = 0; i < count && pt_db_ok(writer->db); i++)
            add_unless_duplicate(writer, &games[i]);
    }
    return report_status(writer, error);
}

/* A stale index is rebuilt only after the edit, which may remove a damaged game that prevents it.
 */
static bool start_edit(pt_db_writer *writer)
{
    return end_adding(writer) && pt_db_refresh(writer->db);
}

static void finish_edit(pt_db_writer *writer)
{
    pt_undo_log_count(writer->db, &writer->changes);
    if (!writer->options.is_dry_run)
        pt_reindex_edits(writer->db, &writer->options);
}

pt_status pt_db_writer_delete(pt_db_writer *writer, const pt_selection *selection, pt_error *error)
{
    if (start_edit(writer) && pt_delete_games(writer->db, selection))
        finish_edit(writer);
    return report_status(writer, error);
}

pt_status pt_db_writer_replace(pt_db_writer *writer, uint64_t id, pt_text encoded, pt_error *error)
{
    pt_encoded_game game;
    pt_cursor bytes = pt_cursor_of(encoded);
    pt_encoded_game_read(&bytes, &game);
    game.row.numbers[PT_ROW_ID] = id;
    if (start_edit(writer) && pt_replace_game(writer->db, &game.row))
        finish_edit(writer);
    return report_status(writer, error);
}

pt_status pt_db_writer_rename(pt_db_writer *writer, pt_rename_fn *new_name, void *context,
                              pt_error *error)
{
    if (start_edit(writer) && pt_rename_players(writer->db, new_name, context))
        finish_edit(writer);
    return report_status(writer, error);
}

pt_status pt_db_writer_undo(pt_db_writer *writer, pt_error *error)
{
    if (start_edit(writer) && pt_undo_log_swap(writer->db))
        finish_edit(writer);
    return report_status(writer, error);
}

pt_status pt_db_writer_forget(pt_db_writer *writer, pt_error *error)
{
    if (end_adding(writer))
        pt_undo_log_clear(writer->db);
    return report_status(writer, error);
}

pt_status pt_db_writer_optimize(pt_db_writer *writer, pt_error *error)
{
    if (end_adding(writer) && pt_pack_games(writer->db))
        pt_rebuild_index(writer->db, &writer->options);
    return report_status(writer, error);
}

pt_status pt_db_writer_prepare(pt_db_writer *writer, bool verifies, pt_error *error)
{
    pt_error cause;
    if (end_adding(writer) && refresh(writer) && verifies)
        pt_db_set_status(writer->db, pt_db_verify(writer->db, &writer->options, &cause), &cause);
    return report_status(writer, error);
}

pt_status pt_db_writer_preview(pt_db_writer *writer, pt_change_visitor *visit, void *context,
                               pt_db_changes *changes, pt_error *error)
{
    *changes = writer->changes;
    if (end_adding(writer) && (changes->added || changes->deleted || changes->changed))
        pt_undo_log_visit(writer->db, visit, context);
    changes->games = pt_sql_value(writer->db, "SELECT count(*) FROM pt_game WHERE id > 0");
    return report_status(writer, error);
}

pt_status pt_db_writer_commit(pt_db_writer *writer, pt_db_changes *changes, pt_error *error)
{
    if (end_adding(writer) && refresh(writer))
        pt_transaction_commit(&writer->transaction);
    *changes = writer->changes;
    changes->games = writer->db->games;
    return report_status(writer, error);
}

pt_status pt_db_writer_vacuum(pt_db_writer *writer, pt_error *error)
{
    if (writer->transaction.is_in_place)
        pt_sql_value(writer->db, "VACUUM");
    return report_status(writer, error);
}

void pt_db_writer_close(pt_db_writer *writer)
{
    if (!writer)
        return;
    pt_builder_free(&writer->builder);
    pt_game_free(&writer->scratch[0]);
    pt_game_free(&writer->scratch[1]);
    pt_map_free(&writer->unmatched);
    free(writer->unmatched_ids);
    pt_transaction_end(&writer->transaction);
    free(writer);
}
