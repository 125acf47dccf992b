#include "db/position_scan.h"

#include <stdlib.h>

#include "db/cached_totals.h"
#include "db/edits.h"
#include "db/variations.h"
#include "rules/zobrist.h"

static void add_key_to_set(pt_position_scan *scan, uint64_t key)
{
    if (!scan->listed && pt_postings_find(&scan->postings, key))
        for (uint64_t id = 0; pt_postings_next_game(&scan->postings, &id);)
            pt_id_set_add(&scan->set, id);
    pt_edits_find(scan->db, &scan->postings.segment, pt_edit_key(key), &scan->set);
}

static void fill_set(pt_position_scan *scan)
{
    for (size_t i = 0; i < scan->position_count; i++) {
        uint64_t key = pt_key(&scan->positions[i]);
        if (scan->lines != PT_ONLY_VARIATIONS)
            add_key_to_set(scan, key);
        if (scan->lines != PT_MAIN_LINES)
            add_key_to_set(scan, pt_variation_key(key));
    }
    scan->next_in_set = pt_id_set_next(&scan->set, 0);
}

/* A segment whose totals are cached is counted as a whole, and gives no ids. A single posting list
 * is read as it is needed, and several are joined in a set. */
static void enter_segment(pt_position_scan *scan, const pt_segment *segment)
{
    pt_db *db = scan->db;
    uint64_t key = pt_key(scan->positions);
    bool has_one_key = scan->position_count == 1 && scan->lines == PT_MAIN_LINES;
    scan->postings.db = db;
    scan->postings.segment = *segment;
    if (scan->cached_totals &&
        pt_cached_totals_find(db, segment, scan->positions, key, scan->cached_totals))
        return;
    if (has_one_key && !scan->cached_totals)
        scan->listed = pt_listed_games_open(db, segment, scan->positions, key);
    if (has_one_key && !segment->edits)
        scan->reads_postings = !scan->listed && pt_postings_find(&scan->postings, key);
    else if (pt_id_set_start(&scan->set, db, segment))
        fill_set(scan);
}

static void leave_segment(pt_position_scan *scan)
{
    pt_listed_games_free(scan->listed);
    scan->listed = NULL;
    scan->reads_postings = false;
}

static uint64_t next_in_segment(pt_position_scan *scan, uint64_t after, bool *is_listed,
                                pt_move *move)
{
    for (uint64_t id = 0; scan->reads_postings && pt_postings_next_game(&scan->postings, &id);)
        if (id > after)
            return id;
    if (scan->next_in_set && scan->next_in_set <= after)
        scan->next_in_set = pt_id_set_next(&scan->set, after);
    uint64_t id = scan->listed ? pt_listed_games_next(scan->listed, after, move) : 0;
    *is_listed = id && (!scan->next_in_set || id < scan->next_in_set);
    return *is_listed ? id : scan->next_in_set;
}

uint64_t pt_position_scan_next(pt_position_scan *scan, uint64_t after, bool *is_listed,
                               pt_move *move)
{
    const pt_db *db = scan->db;
    *is_listed = false;
    for (;;) {
        uint64_t id = next_in_segment(scan, after, is_listed, move);
        if (id || scan->next_segment >= db->segment_count || !pt_db_ok(db))
            return id;
        const pt_segment *segment = &db->segments[scan->next_segment++];
        leave_segment(scan);
        if (segment->last_game > after)
            enter_segment(scan, segment);
    }
}

void pt_position_scan_free(pt_position_scan *scan)
{
    leave_segment(scan);
    pt_postings_release(&scan->postings);
    free(scan->set.words);
    *scan = (pt_position_scan){0};
}
