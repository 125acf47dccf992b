#include "db/candidates.h"

#include <stdlib.h>

#include "db/cached_totals.h"
#include "db/edits.h"
#include "db/variations.h"
#include "rules/zobrist.h"
#include "select/index_conditions.h"

enum {
    GAMES_PER_TAG_LOOKUP =
        1024 /* a search of their indexed tags costs as much as reading one game */
};

static void add_list_to_set(pt_candidates *c, uint64_t key)
{
    if (pt_postings_find(&c->postings, key))
        for (uint64_t id = 0; pt_postings_next_game(&c->postings, &id);)
            pt_id_set_add(&c->set, id);
    pt_edits_find(c->db, &c->postings.segment, pt_edit_key(key), &c->set);
}

static size_t wanted_positions(const pt_candidates *c, const pt_position **positions)
{
    *positions = c->positions;
    return c->position_count || !c->selection ? c->position_count
                                              : pt_selection_positions(c->selection, positions);
}

/* A segment whose totals are cached is counted as a whole, and gives no candidates. A single
 * posting list is read as it is needed, and several are joined in a set. */
static void enter_segment(pt_candidates *c)
{
    const pt_segment *segment = &c->db->segments[c->next_segment++];
    const pt_position *positions = NULL;
    size_t count = wanted_positions(c, &positions);
    uint64_t key = pt_key(positions);
    c->postings.segment = *segment;
    c->in_list = false;
    c->set.word_count = 0;
    if (c->cached_totals && pt_cached_totals_find(c->db, segment, positions, key, c->cached_totals))
        return;
    if (count == 1 && !c->in_variations && !segment->edits) {
        c->in_list = pt_postings_find(&c->postings, key);
    } else if (pt_id_set_start(&c->set, c->db, segment)) {
        for (size_t i = 0; i < count; i++) {
            key = pt_key(&positions[i]);
            if (!c->skips_main_lines)
                add_list_to_set(c, key);
            if (c->in_variations)
                add_list_to_set(c, pt_variation_key(key));
        }
    }
}

static bool next_by_position(pt_candidates *c, uint64_t after, uint64_t *id)
{
    for (;; enter_segment(c)) {
        while (c->in_list && pt_postings_next_game(&c->postings, id))
            if (*id > after)
                return true;
        if ((*id = pt_id_set_next(&c->set, after)))
            return true;
        if (c->next_segment >= c->db->segment_count || !pt_db_ok(c->db))
            return false;
    }
}

static bool next_by_signature(pt_candidates *c, uint64_t after, uint64_t *id)
{
    pt_verdict verdict = PT_UNDECIDED;
    *id = pt_signature_filter_next(&c->signature_filter, &c->signatures, after, &verdict);
    return *id > after;
}

static bool next_by_tags(pt_candidates *c, uint64_t after, uint64_t *id)
{
    while (c->next_match <= after && c->match_segment < c->matches->count)
        if (!(c->next_match = pt_id_set_next(&c->matches->sets[c->match_segment], after)))
            c->match_segment++;
    *id = c->next_match;
    return *id > after;
}

static bool is_cached(const pt_candidates *c)
{
    return c->selection == c->db->cached_selection;
}

static void use_tag_index(pt_candidates *c)
{
    pt_db *db = c->db;
    if (!c->selection || !pt_tag_index_helps(db, c->selection))
        return;
    if (is_cached(c) && !db->cached_matches)
        db->cached_matches = calloc(1, sizeof *db->cached_matches);
    pt_tag_matches *matches =
        is_cached(c) && db->cached_matches ? db->cached_matches : &c->own_matches;
    if (matches->sets || pt_tag_matches_find(matches, db, c->selection))
        c->matches = matches;
}

void pt_candidates_start(pt_candidates *c)
{
    const pt_db *db = c->db;
    c->postings.db = c->signatures.db = c->db;
    c->signature_filter.is_format_2 = db->format < 3;
    c->next_segment = c->match_segment = c->set.word_count = 0;
    c->next_match = c->rejections = 0;
    c->in_list = false;
    c->matches = NULL;
    c->next = NULL;
    pt_tag_matches_free(&c->own_matches);
    if (db->is_stale)
        return;
    const pt_position *positions = NULL;
    if (wanted_positions(c, &positions) && (pt_db_has_full_index(db) || !c->in_variations))
        c->next = next_by_position;
    else if (c->selection && (c->signature_filter.board = pt_selection_board(c->selection)))
        c->next = next_by_signature;
    else if (c->selection && pt_tag_index_helps(db, c->selection))
        c->next = next_by_tags;
    if (db->cached_matches && is_cached(c))
        use_tag_index(c);
}

static bool was_rejected(const pt_candidates *c, uint64_t id)
{
    const pt_buffer *bits = &c->db->rejected;
    return id / 8 < bits->size && is_cached(c) && ((uint8_t)bits->data[id / 8] >> id % 8 & 1);
}

bool pt_candidates_next(pt_candidates *c, uint64_t after, uint64_t *id)
{
    if (c->next == next_by_tags && !c->matches)
        use_tag_index(c);

    /* This is a leapfrog join: the source skips to the next id that the tags allow. */
    for (uint64_t match = 0; pt_db_ok(c->db); after = *id) {
        if (c->matches && !next_by_tags(c, after, &match))
            return false;
        if (!c->next(c, c->matches ? match - 1 : after, id))
            return false;
        if ((!c->matches || (next_by_tags(c, *id - 1, &match) && match == *id)) &&
            !was_rejected(c, *id))
            return true;
    }
    return false;
}

/* The cache only saves time, so running out of memory here is no error. */
static void cache_rejection(const pt_candidates *c, uint64_t id)
{
    const size_t max_bytes = 32 << 20;
    pt_buffer *bits = &c->db->rejected;
    if (!is_cached(c) || id / 8 >= max_bytes)
        return;
    size_t place = (size_t)(id / 8);
    if (place >= bits->size)
        pt_buffer_add_repeated(bits, 0, place + 1 - bits->size);
    if (place < bits->size)
        bits->data[place] = (char)(bits->data[place] | 1 << id % 8);
}

/* For a rare position, reading its games is faster than searching the index of tags. So that index
 * is searched only when the rejected games have cost as much. */
void pt_candidates_reject(pt_candidates *c, uint64_t id)
{
    if (!pt_db_ok(c->db))
        return;
    cache_rejection(c, id);
    if (c->next && !c->matches && c->rejections++ == c->db->games / GAMES_PER_TAG_LOOKUP)
        use_tag_index(c);
}

uint64_t pt_candidates_take_certain(pt_candidates *c)
{
    pt_position start;
    pt_position_start(&start, PT_CHESS);
    bool needs_start = c->position_count == 1 && pt_position_equal(c->positions, &start);
    if ((c->position_count && !needs_start) || !c->selection ||
        !pt_selection_is_by_names(c->selection) || !pt_tag_index_helps(c->db, c->selection) ||
        !pt_tag_matches_find(&c->own_matches, c->db, c->selection))
        return 0;
    c->matches = &c->own_matches;
    c->next = next_by_tags;
    return pt_tag_matches_take_certain(&c->own_matches, c->db, needs_start);
}

void pt_candidates_pause(pt_candidates *c, uint64_t after)
{
    pt_block_scan_release(&c->signatures);
    (void)after;
}

void pt_candidates_free(pt_candidates *c)
{
    pt_postings_release(&c->postings);
    pt_block_scan_release(&c->signatures);
    pt_tag_matches_free(&c->own_matches);
    free(c->signature_filter.side_verdicts);
    free(c->set.words);
}
