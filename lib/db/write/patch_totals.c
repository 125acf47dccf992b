#include "db/write/patch_totals.h"

#include <stdlib.h>

#include "db/edits.h"
#include "db/postings.h"
#include "db/row_moves.h"
#include "db/row_scan.h"
#include "rules/zobrist.h"

/* Adds the game ID to FOUND, if it plays FOUND's move when it first reaches POS. */
static void count_if_played(pt_row_scan *rows, uint64_t id, const pt_position *pos,
                            pt_move_totals *found)
{
    pt_replay replay;
    if (!pt_row_scan_find(rows, id) || !pt_replay_start(&replay, &rows->row))
        return;
    pt_move move = pt_replay_next(&replay);
    for (; !pt_position_equal(&replay.pos, pos); move = pt_replay_next(&replay)) {
        if (move == PT_NO_MOVE)
            return;
        pt_play(&replay.pos, move);
    }
    pt_move_totals game = pt_totals_of_game(&rows->row, pos->turn, move);
    if (move == found->move)
        pt_move_totals_add(found, &game);
}

/* A least id and a latest year cannot be subtracted. So this reads the games of MOVE until it has
 * met the first one, and one from YEAR. That is usually soon: a year that is often needed is
 * common. */
static pt_move_totals find_extremes(pt_db *db, const pt_segment *segment, const pt_position *pos,
                                    pt_move move, uint32_t year)
{
    pt_move_totals found = {.move = move};
    pt_row_scan rows = {.db = db, .is_brief = true};
    pt_id_set edited = {0};
    if (pt_id_set_start(&edited, db, segment))
        pt_edits_find(db, segment, pt_edit_key(pt_key(pos)), &edited);
    for (uint64_t id = 0; (id = pt_id_set_next(&edited, id));)
        count_if_played(&rows, id, pos, &found);
    pt_postings postings = {.db = db, .segment = *segment};
    bool has_list = pt_postings_find(&postings, pt_key(pos));
    for (uint64_t id = 0; has_list && pt_postings_next_game(&postings, &id);) {
        if (found.games && found.first_id <= id && found.last_year >= year)
            break;
        count_if_played(&rows, id, pos, &found);
    }
    pt_postings_release(&postings);
    pt_row_scan_release(&rows);
    free(edited.words);
    return found;
}

static void subtract_game(pt_db *db, const pt_segment *segment, const pt_position *pos,
                          pt_move_totals *move, const pt_move_totals *game)
{
    move->games -= game->games;
    move->white -= game->white;
    move->draws -= game->draws;
    move->black -= game->black;
    move->rating_sum -= game->rating_sum;
    move->rated -= game->rated;
    uint32_t year = game->last_year == move->last_year ? game->last_year : 0;
    if (!move->games || (!year && game->first_id != move->first_id))
        return;
    pt_move_totals found = find_extremes(db, segment, pos, move->move, year);
    if (found.games)
        move->first_id = found.first_id;
    if (year)
        move->last_year = found.last_year;
}

/* Stored moves are in the order in which they were first played. Moves without a game come last. */
static int compare_first_ids(const void *a, const void *b)
{
    const pt_move_totals *left = a;
    const pt_move_totals *right = b;
    if (!left->games || !right->games)
        return !left->games - !right->games;
    return (left->first_id > right->first_id) - (left->first_id < right->first_id);
}

/* Puts AFTER in the place of BEFORE in the blob of totals with this ROWID. */
static void splice_totals(pt_db *db, uint64_t rowid, pt_text before, pt_text after)
{
    pt_buffer blob = {0};
    pt_statement *row = PT_SQL(db, "SELECT totals FROM pt_total WHERE id = ?", rowid);
    pt_text old = pt_sql_step(row) ? pt_sql_bytes(row, 0) : PT_TEXT("");
    const char *place = pt_text_find(old, before);
    if (place) {
        pt_buffer_add_text(&blob, pt_text_between(old.data, place));
        pt_buffer_add_text(&blob, after);
        pt_buffer_add_text(&blob, pt_text_between(place + before.size, old.data + old.size));
    }
    pt_sql_release(row);
    if (blob.failed)
        pt_db_no_memory(db);

    /* Totals that are not cached are counted from the games, so damaged ones can be dropped. */
    if (blob.size)
        pt_sql_insert_blob(db, "UPDATE pt_total SET totals = ?2 WHERE id = ?1", rowid,
                           pt_buffer_text(&blob));
    else
        pt_sql_run(PT_SQL(db, "DELETE FROM pt_total WHERE id = ?", rowid));
    pt_buffer_free(&blob);
}

void pt_patch_totals(pt_db *db, const pt_segment *segment, const pt_position *pos,
                     const pt_move_totals *game, bool adds)
{
    uint64_t key = pt_key(pos);
    pt_position_totals totals = {0};
    pt_buffer before = {0};
    pt_buffer after = {0};
    if (pt_cached_totals_find(db, segment, pos, key, &totals) && totals.count) {
        pt_packed_position packed;
        pt_position_pack(pos, &packed);
        pt_cached_totals_write(&before, segment, &packed, &totals);
        if (adds && !pt_position_totals_add(&totals, game))
            pt_db_no_memory(db);
        for (size_t i = 0; !adds && i < totals.count; i++)
            if (totals.moves[i].move == game->move)
                subtract_game(db, segment, pos, &totals.moves[i], game);
        qsort(totals.moves, totals.count, sizeof *totals.moves, compare_first_ids);
        totals.count -= !totals.moves[totals.count - 1].games;
        if (totals.count)
            pt_cached_totals_write(&after, segment, &packed, &totals);
        if (before.failed || after.failed)
            pt_db_no_memory(db);
        splice_totals(db, pt_segment_rowid(segment, pt_short_key(key, segment->key_bits)),
                      pt_buffer_text(&before), pt_buffer_text(&after));
    }
    pt_position_totals_free(&totals);
    pt_buffer_free(&before);
    pt_buffer_free(&after);
}
