#include "db/write/reindex.h"

#include "db/edits.h"
#include "db/stored_format.h"
#include "db/variations.h"
#include "db/write/compact.h"
#include "db/write/patch_totals.h"
#include "db/write/segment_builder.h"
#include "db/write/tree_view.h"
#include "db/write/undo_log.h"

enum {
    GAMES_PER_EDIT = 128, /* building the index of so many games costs as much as one correction */
    MIN_EDITS = 16        /* so many corrections cost less than starting to build a segment */
};

typedef struct reindexer {
    pt_db *db;
    const pt_db_options *options;
    uint64_t first, last;      /* the range of ids that is being updated */
    const pt_segment *segment; /* the one to correct; NULL if the range gets a new one */
    bool needs_rebuild;        /* a game is damaged, or its numbers disagree with its tags */

    pt_loader loader;
    pt_buffer encoded, keys;
    pt_map seen; /* the positions of the current game */
} reindexer;

/* A step for the version of a game from before the edit, or with IS_NEW for the present one. */
typedef void version_step(reindexer *r, const pt_row *row, const pt_game *game, bool is_new);

static uint64_t max_edits(uint64_t games)
{
    return MIN_EDITS + games / GAMES_PER_EDIT;
}

static uint64_t count_touched(pt_db *db, uint64_t first, uint64_t last)
{
    return pt_sql_run(PT_SQL(db,
                             "SELECT sum(min(last_game, ?2) - max(first_game, ?1) + 1) "
                             "FROM pt_run WHERE first_game <= ?2 AND last_game >= ?1",
                             first, last));
}

static void run_step(reindexer *r, version_step *step, bool is_new)
{
    pt_row_scan rows = {.db = r->db};
    rows.statement = PT_SQL(
        r->db,
        is_new ? "SELECT " PT_ROW_COLUMNS " FROM " PT_TOUCHED_GAMES " WHERE +id BETWEEN ? AND ?"
               : "SELECT " PT_ROW_COLUMNS " FROM pt_undo WHERE id BETWEEN ? AND ?",
        r->first, r->last);
    pt_reader *reader = &r->loader.reader;
    while (!r->needs_rebuild && pt_row_scan_next(&rows)) {
        pt_row row = rows.row;
        pt_loader_open(&r->loader, &row, "");
        r->needs_rebuild = !pt_reader_need(reader, PT_NEEDS_VARIATIONS) ||
                           pt_reader_failed(reader) || pt_row_refresh_numbers(&row, &reader->game);
        if (!r->needs_rebuild)
            step(r, &row, &reader->game, is_new);
    }
    pt_row_scan_release(&rows);
}

static void update_edit_key(pt_db *db, uint64_t key, uint64_t id, bool is_new)
{
    pt_sql_run(PT_SQL(db,
                      is_new ? "INSERT OR IGNORE INTO pt_edit VALUES (?, ?)"
                             : "DELETE FROM pt_edit WHERE key = ? AND game = ?",
                      key, id));
}

static void update_entries(reindexer *r, const pt_row *row, const pt_game *game, bool is_new)
{
    if (!r->segment)
        return;
    pt_db *db = r->db;
    uint64_t id = row->numbers[PT_ROW_ID];
    r->encoded.size = r->keys.size = 0;
    pt_db_encode_stored(&r->encoded, game, row);
    pt_add_position_keys(&r->keys, game, true);
    if (r->encoded.failed || r->keys.failed) {
        pt_db_no_memory(db);
        return;
    }
    pt_encoded_game encoded;
    pt_cursor bytes = pt_cursor_of(pt_buffer_text(&r->encoded));
    pt_encoded_game_read(&bytes, &encoded);
    if (!pt_summaries_set(db, id, is_new ? &encoded : NULL)) {
        r->segment = NULL;
        return;
    }
    update_edit_key(db, pt_edit_fingerprint_key(encoded.fingerprint), id, is_new);
    for (size_t at = 0; at < r->keys.size; at += 8)
        update_edit_key(db, pt_edit_key(pt_load_le64(r->keys.data + at)), id, is_new);
    bool had_tombstone = pt_has_tombstone(db, id);
    if (!had_tombstone)
        pt_sql_run(PT_SQL(db, "INSERT INTO pt_edit VALUES (?, ?)", PT_TOMBSTONE, id));
    pt_sql_run(PT_SQL(db,
                      "UPDATE pt_segment SET games = games + ?1, plies = plies + ?1 * ?2, "
                      "edits = edits + ?3 WHERE id = ?4",
                      is_new ? 1 : (uint64_t)-1, game->plies, !had_tombstone, r->segment->id));
}

/* A game counts once in each position, for the move that it played there first. */
static void update_totals(reindexer *r, const pt_row *row, const pt_game *game, bool is_new)
{
    pt_map_clear(&r->seen);
    pt_position pos = game->start;
    for (size_t ply = 0; ply <= game->plies && pt_db_ok(r->db); ply++) {
        pt_move move = ply < game->plies ? game->moves[ply] : PT_NO_MOVE;
        pt_move_totals totals = pt_totals_of_game(row, pos.turn, move);
        pt_whole_position packed;
        bool is_first = false;
        if (!pt_map_insert(&r->seen, pt_position_pack_whole(&pos, &packed), &is_first))
            pt_db_no_memory(r->db);
        if (is_first)
            pt_tree_view_patch(r->db, &pos, &totals, is_new);
        if (is_first && r->segment)
            pt_patch_totals(r->db, r->segment, &pos, &totals, is_new);
        if (move != PT_NO_MOVE)
            pt_play(&pos, move);
    }
}

/* Updates the ids from FIRST to LAST. They are the range of SEGMENT, or if that is NULL, of none.
 */
static void reindex_range(reindexer *r, uint64_t first, uint64_t last, const pt_segment *segment)
{
    uint64_t touched = first <= last ? count_touched(r->db, first, last) : 0;
    if (!touched)
        return;
    pt_segment corrected = segment ? *segment : (pt_segment){0};
    corrected.edits += touched;
    r->first = first;
    r->last = last;
    r->segment = segment && corrected.edits <= max_edits(segment->games) ? &corrected : NULL;
    run_step(r, update_entries, false);
    run_step(r, update_entries, true);
    run_step(r, update_totals, false);
    run_step(r, update_totals, true);
    if (!r->segment && !r->needs_rebuild)
        pt_rebuild_range(r->db, r->options, first, last);
    r->segment = NULL;
}

bool pt_reindex_edits(pt_db *db, const pt_db_options *options)
{
    pt_sql_value(db, "UPDATE pt_state SET edits = edits + 1");
    reindexer r = {.db = db, .options = options};
    r.needs_rebuild = db->is_stale || count_touched(db, 1, db->last_id) > max_edits(db->games);

    /* This goes backwards, because a rebuild may remove or add segments, which shifts the later
     * ones. A restored game may lie between two segments. */
    uint64_t last = db->last_id;
    for (size_t i = db->segment_count; i-- > 0 && !r.needs_rebuild && pt_db_ok(db);) {
        pt_segment segment = db->segments[i];
        reindex_range(&r, segment.last_game + 1, last, NULL);
        reindex_range(&r, segment.first_game, segment.last_game, &segment);
        last = segment.first_game - 1;
    }
    reindex_range(&r, 1, last, NULL);
    pt_loader_free(&r.loader);
    pt_buffer_free(&r.encoded);
    pt_buffer_free(&r.keys);
    pt_map_free(&r.seen);
    return r.needs_rebuild ? pt_rebuild_index(db, options) : pt_update_state(db);
}
