#include "db/candidates.h"

#include <stdlib.h>

enum {
    /* A search of so many games in the index of tags costs as much as reading one game. */
    GAMES_PER_TAG_LOOKUP = 1024,
    /* Testing the ratings of so many ids costs as much as judging one candidate. */
    RATINGS_PER_CANDIDATE = 8
};

static void next_by_position(pt_candidates *c, uint64_t after, pt_candidate *game)
{
    game->id = pt_position_scan_next(&c->position_scan, after, &game->is_listed, &game->move);
}

static void next_by_signature(pt_candidates *c, uint64_t after, pt_candidate *game)
{
    game->id = pt_signature_filter_next(&c->signature_filter, &c->signatures, after, &game->board);
}

static void next_by_summary(pt_candidates *c, uint64_t after, pt_candidate *game)
{
    game->id =
        pt_block_scan_seek(&c->summaries, after + 1) ? PT_MAX(after + 1, c->summaries.first) : 0;
}

/* Returns the first id above AFTER that the tags allow, or 0. */
static uint64_t next_match(pt_candidates *c, uint64_t after)
{
    while (c->next_match <= after && c->match_segment < c->matches->count)
        if (!(c->next_match = pt_id_set_next(&c->matches->segments[c->match_segment].games, after)))
            c->match_segment++;
    return c->next_match > after ? c->next_match : 0;
}

static void next_by_tags(pt_candidates *c, uint64_t after, pt_candidate *game)
{
    game->id = c->matches ? next_match(c, after) : 0;
}

static bool is_cached(const pt_candidates *c)
{
    return c->selection == c->db->cached_selection;
}

static void use_tag_index(pt_candidates *c)
{
    pt_db *db = c->db;
    if (!c->lacks_matches)
        return;
    c->lacks_matches = false;
    if (is_cached(c) && !db->cached_matches)
        db->cached_matches = calloc(1, sizeof *db->cached_matches);
    pt_tag_matches *matches =
        is_cached(c) && db->cached_matches ? db->cached_matches : &c->own_matches;
    if (matches->segments || pt_tag_matches_find(matches, db, c->selection))
        c->matches = matches;
}

static void start_filters(pt_candidates *c)
{
    pt_db *db = c->db;
    const pt_selection *selection = c->selection;
    c->signature_filter.board = pt_selection_board(selection);
    c->signature_filter.is_format_2 = db->format < 3;
    c->unjudged.board = c->signature_filter.board ? PT_UNDECIDED : PT_ACCEPTED;
    c->lacks_matches = pt_tag_index_helps(db, selection);
    pt_summary_filter *filter = pt_summary_filter_new(selection);
    if (!filter) {
        pt_db_no_memory(db);
        return;
    }
    bool is_empty = pt_summary_filter_is_empty(filter);
    if (!pt_summary_filter_has_the_rest(filter) || (!is_empty && !pt_db_has_summaries(db)) ||
        (pt_selection_has_names(selection) && !c->lacks_matches))
        c->unjudged.rest = PT_UNDECIDED;
    if (!is_empty && pt_db_has_summaries(db))
        c->summary_filter = filter;
    else
        pt_summary_filter_free(filter);
}

static void choose_source(pt_candidates *c)
{
    pt_position_scan *scan = &c->position_scan;
    *scan = (pt_position_scan){.db = c->db,
                               .positions = c->positions,
                               .position_count = c->position_count,
                               .lines = c->lines,
                               .cached_totals = c->cached_totals};
    if (!scan->position_count && c->selection)
        scan->position_count = pt_selection_positions(c->selection, &scan->positions);
    if (scan->position_count && (pt_db_has_full_index(c->db) || c->lines == PT_MAIN_LINES))
        c->source = next_by_position;
    else if (c->signature_filter.board)
        c->source = next_by_signature;
    else if (c->lacks_matches)
        c->source = next_by_tags;
    else if (c->summary_filter)
        c->source = next_by_summary;
}

void pt_candidates_start(pt_candidates *c)
{
    pt_candidates_free(c);
    *c = (pt_candidates){.db = c->db,
                         .positions = c->positions,
                         .position_count = c->position_count,
                         .lines = c->lines,
                         .selection = c->selection,
                         .cached_totals = c->cached_totals,
                         .unjudged = {.board = PT_ACCEPTED, .rest = PT_ACCEPTED},
                         .signatures = {.db = c->db, .table = PT_SIGNATURES},
                         .summaries = {.db = c->db, .table = PT_SUMMARIES}};
    if (c->selection)
        start_filters(c);
    if (!c->db->is_stale)
        choose_source(c);
    if (c->db->cached_matches && is_cached(c))
        use_tag_index(c);
}

/* Returns a bit for ID and for up to 63 ids after it, which is set if that game was rejected. */
static uint64_t cached_rejections(const pt_candidates *c, uint64_t id)
{
    const pt_buffer *bits = &c->db->rejected;
    uint64_t place = id / 64 * 8;
    return place < bits->size && is_cached(c) ? pt_load_le64(bits->data + place) >> id % 64 : 0;
}

/* The cache only saves time, so running out of memory here is no error. */
static void cache_rejection(const pt_candidates *c, uint64_t id)
{
    const size_t max_bytes = 32 << 20;
    pt_buffer *bits = &c->db->rejected;
    if (!is_cached(c) || id / 8 >= max_bytes)
        return;
    size_t place = (size_t)(id / 64 * 8);
    if (place >= bits->size)
        pt_buffer_add_repeated(bits, 0, place + 8 - bits->size);
    if (place < bits->size)
        pt_store_le64(bits->data + place, pt_load_le64(bits->data + place) | pt_bit(id % 64));
}

static pt_verdict judge_tags(pt_candidates *c, pt_candidate *game)
{
    /* Reading the many games of a listed position would cost more than searching the tags. */
    if (game->is_listed && c->lacks_matches)
        use_tag_index(c);
    if (!c->matches)
        return c->lacks_matches ? PT_UNDECIDED : PT_ACCEPTED;
    if (next_match(c, game->id - 1) != game->id)
        return PT_REJECTED;
    return pt_tag_matches_judge(c->matches, c->match_segment, game->id, &game->sides);
}

/* An id between two blocks has no game. */
static pt_verdict judge_summary(pt_candidates *c, uint64_t id)
{
    pt_game_summary summary;
    return pt_candidates_summary(c, id, &summary)
               ? pt_summary_filter_judge(c->summary_filter, &summary)
               : PT_REJECTED;
}

static pt_verdict judge_signature(pt_candidates *c, uint64_t id)
{
    return pt_block_scan_find(&c->signatures, id)
               ? pt_signature_filter_judge(&c->signature_filter,
                                           pt_block_scan_signature(&c->signatures, id))
               : PT_REJECTED;
}

/* Sets the verdicts of GAME. Returns false if one is PT_REJECTED. */
static bool judge(pt_candidates *c, pt_candidate *game)
{
    pt_verdict tags = judge_tags(c, game);
    if (tags == PT_REJECTED || (cached_rejections(c, game->id) & 1))
        return false;
    pt_verdict summary = c->summary_filter ? judge_summary(c, game->id) : PT_ACCEPTED;
    if (summary == PT_REJECTED) {
        if (game->is_listed)
            cache_rejection(c, game->id);
        return false;
    }
    game->rest = PT_MIN(game->rest, PT_MIN(tags, summary));
    if (c->signature_filter.board && c->source != next_by_signature)
        game->board = judge_signature(c, game->id);
    return game->board != PT_REJECTED;
}

/* Returns the last id of the run after ID whose ratings are rejected, within the current block. */
static uint64_t end_of_rejected_ratings(const pt_candidates *c, uint64_t id)
{
    const pt_summary_block *block = &c->summaries.summaries;
    const pt_packed_column white = block->columns[PT_SUMMARY_WHITE_ELO];
    const pt_packed_column black = block->columns[PT_SUMMARY_BLACK_ELO];
    size_t next = (size_t)(id + 1 - c->summaries.first);
    while (next < block->count &&
           pt_summary_filter_rejects_ratings(c->summary_filter, pt_packed_column_get(&white, next),
                                             pt_packed_column_get(&black, next)))
        next++;
    return c->summaries.first + next - 1;
}

/* ID was rejected, and was the first candidate above AFTER. Returns an id up to which all others
 * are known to be rejected too. Games often come in the order of their dates, so a whole block may
 * have a date that is not wanted. */
static uint64_t end_of_rejected(pt_candidates *c, uint64_t after, uint64_t id)
{
    const pt_block_scan *scan = &c->summaries;
    const pt_packed_column *dates = &scan->summaries.columns[PT_SUMMARY_DATE];
    uint64_t cached_end = id + pt_lsb(~cached_rejections(c, id + 1) | pt_bit(63));
    if (!c->summary_filter || id < scan->first || cached_end >= scan->end)
        return cached_end;
    if (dates->width == 0 && pt_summary_filter_rejects_date(c->summary_filter, dates->least))
        return scan->end - 1;
    bool is_dense = id - after < RATINGS_PER_CANDIDATE / 2;
    return is_dense ? end_of_rejected_ratings(c, cached_end) : cached_end;
}

bool pt_candidates_next(pt_candidates *c, uint64_t after, pt_candidate *game)
{
    if (c->source == next_by_tags)
        use_tag_index(c);
    for (; pt_db_ok(c->db); after = end_of_rejected(c, after, game->id)) {
        /* This is a leapfrog join: the source skips to the next id that the tags allow. */
        uint64_t least = c->matches ? next_match(c, after) : after + 1;
        if (!least)
            return false;
        *game = c->unjudged;
        c->source(c, least - 1, game);
        if (!game->id)
            return false;
        if (!c->selection || judge(c, game))
            return pt_db_ok(c->db);
    }
    return false;
}

/* For a rare position, reading its games is faster than searching the index of tags. So that index
 * is searched only when the rejected games have cost as much. */
void pt_candidates_reject(pt_candidates *c, uint64_t id)
{
    if (!pt_db_ok(c->db))
        return;
    cache_rejection(c, id);
    if (c->source && c->rejections++ == c->db->games / GAMES_PER_TAG_LOOKUP)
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
    c->lacks_matches = false;
    c->matches = &c->own_matches;
    c->source = next_by_tags;
    return pt_tag_matches_take_certain(&c->own_matches, c->db, needs_start);
}

void pt_candidates_pause(pt_candidates *c)
{
    pt_block_scan_release(&c->signatures);
    pt_block_scan_release(&c->summaries);
}

void pt_candidates_free(pt_candidates *c)
{
    pt_candidates_pause(c);
    pt_position_scan_free(&c->position_scan);
    pt_tag_matches_free(&c->own_matches);
    pt_summary_filter_free(c->summary_filter);
    free(c->signature_filter.side_verdicts);
}
