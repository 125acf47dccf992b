/* Finds games in two steps. First a candidate iterator gives ids, from the posting lists or from
 * the material signatures. Both can give false positives, so each candidate is then read and
 * checked. */
#include <stdlib.h>

#include "db/cached_totals.h"
#include "db/db.h"
#include "db/material_signature.h"
#include "db/postings.h"
#include "db/row_moves.h"
#include "db/stored_format.h"
#include "game/result.h"
#include "rules/zobrist.h"

/* A candidate iterator. It sets *ID to the next game that may match, or returns false at the end.
 */
typedef bool candidate_fn(pt_db_search *search, uint64_t *id);

struct pt_db_search {
    pt_db *db;
    const pt_position *positions; /* a game must reach one of them, if there are any */
    size_t position_count;
    uint64_t key; /* the Zobrist hash of the first position */
    const pt_selection *selection;
    pt_position_totals *cached_totals; /* if set, gets the totals that segments have cached */

    uint64_t last_id;    /* when the search started; later games are left out */
    uint64_t generation; /* of the database when the iterator started */
    candidate_fn *next_candidate;
    size_t next_segment;
    bool in_segment;
    pt_postings postings;
    pt_signature_scan signatures;
    pt_bitboard *bitmap; /* a bit for each id of the segment */
    size_t word_count, word_capacity, next_word;

    uint64_t id; /* of the last game that was read */
    pt_row_scan rows;
    bool is_loaded;
    pt_loader loader;
    pt_evaluator evaluator;
};

static bool enter_segment(pt_db_search *s)
{
    if (s->next_segment >= s->db->segment_count || !pt_db_ok(s->db))
        return false;
    s->postings.segment = s->db->segments[s->next_segment++];
    return true;
}

/* Iterates over the posting list of one position, segment by segment. A segment whose totals are
 * cached is counted as a whole, and gives no candidates. */
static bool next_by_position(pt_db_search *s, uint64_t *id)
{
    while (!(s->in_segment && pt_postings_next_game(&s->postings, id))) {
        if (!enter_segment(s))
            return false;
        s->in_segment =
            !(s->cached_totals && pt_cached_totals_find(s->db, &s->postings.segment, s->positions,
                                                        s->key, s->cached_totals)) &&
            pt_postings_find(&s->postings, s->key);
    }
    return true;
}

/* Sets the bitmap to the union of the posting lists of all positions, for the current segment. */
static bool fill_bitmap(pt_db_search *s)
{
    const pt_segment *segment = &s->postings.segment;
    size_t words = (pt_segment_span(segment) + 63) / 64;
    if (!PT_RESERVE(s->bitmap, s->word_capacity, words))
        return pt_db_no_memory(s->db);
    memset(s->bitmap, 0, words * sizeof *s->bitmap);
    s->word_count = words;
    s->next_word = 0;
    const pt_position *positions = s->positions;
    size_t count =
        s->position_count ? s->position_count : pt_selection_positions(s->selection, &positions);
    for (size_t i = 0; i < count; i++)
        if (pt_postings_find(&s->postings, pt_key(&positions[i])))
            for (uint64_t id = 0; pt_postings_next_game(&s->postings, &id);)
                s->bitmap[(id - segment->first_game) / 64] |=
                    pt_bit((id - segment->first_game) % 64);
    return pt_db_ok(s->db);
}

static bool next_by_any_position(pt_db_search *s, uint64_t *id)
{
    for (;;) {
        while (s->next_word < s->word_count && !s->bitmap[s->next_word])
            s->next_word++;
        if (s->next_word < s->word_count)
            break;
        if (!enter_segment(s) || !fill_bitmap(s))
            return false;
    }
    *id = s->postings.segment.first_game + 64 * s->next_word + pt_pop_lsb(&s->bitmap[s->next_word]);
    return true;
}

static bool next_by_signature(pt_db_search *s, uint64_t *id)
{
    for (uint64_t packed = 0; pt_signature_scan_next(&s->signatures, id, &packed);) {
        pt_material_signature signature;
        pt_signature_unpack(packed, &signature);
        if (pt_selection_allows_signature(s->selection, &signature))
            return true;
    }
    return false;
}

/* Returns NULL if every game is a candidate. */
static candidate_fn *choose_candidate_fn(const pt_db_search *s)
{
    const pt_position *positions = NULL;
    if (s->db->is_stale)
        return NULL;
    if (s->position_count == 1)
        return next_by_position;
    if (s->position_count || (s->selection && pt_selection_positions(s->selection, &positions)))
        return next_by_any_position;
    return s->selection && pt_selection_uses_signature(s->selection) ? next_by_signature : NULL;
}

/* Starts the iterator from the beginning. next_unseen_candidate skips the games that were already
 * read. */
static void restart_candidates(pt_db_search *s)
{
    s->generation = s->db->generation;
    s->next_candidate = choose_candidate_fn(s);
    s->next_segment = s->next_word = s->word_count = 0;
    s->in_segment = false;
}

pt_status pt_db_search_any(pt_db *db, const pt_position *positions, size_t count,
                           const pt_selection *selection, pt_db_search **search, pt_error *error)
{
    pt_db_search *s = malloc(sizeof *s);
    pt_status status = s ? pt_db_begin(db, error) : pt_fail_memory(error);
    *search = NULL;
    if (!s || status != PT_OK) {
        free(s);
        return status;
    }
    *s = (pt_db_search){
        .db = db, .positions = positions, .position_count = count, .last_id = db->last_id};
    s->postings.db = s->signatures.db = s->rows.db = db;
    s->key = count ? pt_key(positions) : 0;
    s->selection = selection && !pt_selection_is_empty(selection) ? selection : NULL;
    s->rows.is_brief = !s->selection;
    restart_candidates(s);
    *search = s;
    return PT_OK;
}

pt_status pt_db_search_new(pt_db *db, const pt_position *pos, const pt_selection *selection,
                           pt_db_search **search, pt_error *error)
{
    return pt_db_search_any(db, pos, pos != NULL, selection, search, error);
}

static bool seek_exactly(pt_row_scan *rows, uint64_t id)
{
    return (pt_row_scan_seek(rows, id) && rows->row.numbers[PT_ROW_ID] == id) ||
           PT_DB_DAMAGED(rows->db, "its index names the id %ju, which no game has", (uintmax_t)id);
}

void pt_db_cache_rejected(pt_db *db, const pt_selection *selection)
{
    db->cached_selection = selection;
    db->rejected.size = 0;
}

static bool was_rejected(const pt_db_search *s, uint64_t id)
{
    const pt_buffer *bits = &s->db->rejected;
    return id / 8 < bits->size && s->selection == s->db->cached_selection &&
           ((uint8_t)bits->data[id / 8] >> id % 8 & 1);
}

/* The cache only saves time, so running out of memory here is no error. */
static void cache_rejection(const pt_db_search *s)
{
    const size_t max_bytes = 32 << 20;
    pt_buffer *bits = &s->db->rejected;
    if (s->selection != s->db->cached_selection || s->id / 8 >= max_bytes || !pt_db_ok(s->db))
        return;
    size_t place = (size_t)(s->id / 8);
    if (place >= bits->size)
        pt_buffer_add_repeated(bits, 0, place + 1 - bits->size);
    if (place < bits->size)
        bits->data[place] = (char)(bits->data[place] | 1 << s->id % 8);
}

static bool next_unseen_candidate(pt_db_search *s, uint64_t *id)
{
    while (s->next_candidate(s, id))
        if (*id > s->id && !was_rejected(s, *id))
            return true;
    return false;
}

static bool read_next_row(pt_db_search *s)
{
    uint64_t id = 0;
    if (s->next_candidate ? !next_unseen_candidate(s, &id) || !seek_exactly(&s->rows, id)
                          : !pt_row_scan_seek(&s->rows, s->id + 1))
        return false;
    s->id = s->rows.row.numbers[PT_ROW_ID];
    s->is_loaded = false;
    return s->id <= s->last_id;
}

static bool moves_are_damaged(const pt_db_search *s)
{
    return pt_db_fail(s->db, PT_ERR_FORMAT, "the moves of the game with id %ju are damaged",
                      (uintmax_t)s->id);
}

static bool is_wanted(const pt_db_search *s, const pt_position *pos)
{
    for (size_t i = 0; i < s->position_count; i++)
        if (pt_occupied(pos) == pt_occupied(&s->positions[i]) &&
            pt_position_equal(pos, &s->positions[i]))
            return true;
    return false;
}

/* Replays the current game. If it reaches a wanted position, this sets the ply and the move of HIT.
 */
static bool reaches_position(const pt_db_search *s, pt_db_hit *hit)
{
    pt_replay replay;
    if (!pt_replay_start(&replay, &s->rows.row))
        return moves_are_damaged(s);
    for (hit->ply = 0;; hit->ply++) {
        hit->move = pt_replay_next(&replay);
        if (hit->move == PT_NO_MOVE && replay.rest.size)
            return moves_are_damaged(s);
        if (is_wanted(s, &replay.pos))
            return hit->move == PT_NO_MOVE || pt_is_legal(&replay.pos, hit->move) ||
                   moves_are_damaged(s);
        if (hit->move == PT_NO_MOVE)
            return false;
        pt_play(&replay.pos, hit->move);
    }
}

static bool load(pt_db_search *s, const pt_row *row)
{
    pt_reader *reader = &s->loader.reader;
    pt_loader_open(&s->loader, row, s->db->name);
    s->is_loaded =
        pt_loader_need(&s->loader, PT_NEEDS_TAGS, s->db) &&
        (pt_evaluator_start(&s->evaluator, &reader->game, reader) || pt_db_no_memory(s->db));
    return s->is_loaded;
}

static bool is_selected(pt_db_search *s)
{
    if (!load(s, &s->rows.row))
        return false;
    bool matches = pt_selection_matches(s->selection, &s->evaluator);
    pt_error error;
    return pt_db_set_status(s->db, pt_evaluator_status(&s->evaluator, &error), &error) &&
           pt_loader_need(&s->loader, PT_NEEDS_TAGS, s->db) && matches;
}

static bool find_next(pt_db_search *s, pt_db_hit *hit)
{
    while (pt_db_ok(s->db) && read_next_row(s)) {
        const uint64_t *numbers = s->rows.row.numbers;
        *hit = (pt_db_hit){.id = s->id,
                           .result = (pt_result)(numbers[PT_ROW_RESULT] & 3),
                           .ratings = numbers[PT_ROW_WHITE_ELO] + numbers[PT_ROW_BLACK_ELO]};
        if (s->position_count && !reaches_position(s, hit))
            continue;
        if (!s->selection || is_selected(s))
            return true;
        cache_rejection(s);
    }
    return false;
}

pt_status pt_db_search_next(pt_db_search *search, pt_db_hit *hit, pt_error *error)
{
    /* While the search was paused, a writer may have rebuilt the segments. */
    if (search->generation != search->db->generation)
        restart_candidates(search);
    bool found = find_next(search, hit);
    return found || !pt_db_ok(search->db) ? pt_db_take_status(search->db, error) : PT_END;
}

pt_status pt_db_search_game(pt_db_search *search, pt_needs needs, pt_game **game,
                            pt_evaluator **evaluator, pt_error *error)
{
    pt_row_scan whole = {.db = search->db};
    if (search->is_loaded || (seek_exactly(&whole, search->id) && load(search, &whole.row)))
        pt_loader_need(&search->loader, needs, search->db);
    pt_row_scan_release(&whole);
    *game = &search->loader.reader.game;
    if (evaluator)
        *evaluator = &search->evaluator;
    return pt_db_take_status(search->db, error);
}

void pt_db_search_pause(pt_db_search *search)
{
    pt_row_scan_release(&search->rows);
    pt_signature_scan_release(&search->signatures);
    search->signatures.from = search->id;
}

void pt_db_search_free(pt_db_search *search)
{
    if (!search)
        return;
    pt_postings_release(&search->postings);
    pt_signature_scan_release(&search->signatures);
    pt_row_scan_release(&search->rows);
    pt_evaluator_free(&search->evaluator);
    pt_loader_free(&search->loader);
    free(search->bitmap);
    pt_db_end(search->db);
    free(search);
}

/* Counts the current game for the side that --player found in it. Returns false if memory ran out.
 */
static bool add_side(const pt_db_search *s, pt_move move, pt_position_totals *totals)
{
    pt_color side = PT_WHITE;
    unsigned half_points[2];
    if (!s->selection || !pt_evaluator_side(&s->evaluator, &side) ||
        !pt_game_half_points(&s->loader.reader.game, half_points))
        return true;
    return pt_position_totals_add_side(totals, move, half_points[side]);
}

pt_status pt_db_totals(pt_db *db, const pt_position *pos, const pt_selection *selection,
                       pt_position_totals *totals, pt_error *error)
{
    pt_db_search *search = NULL;
    pt_status status = pt_db_search_any(db, pos, 1, selection, &search, error);
    if (!search)
        return status;
    search->cached_totals = search->selection ? NULL : totals;
    for (pt_db_hit hit; find_next(search, &hit);) {
        pt_move_totals game = pt_totals_of_game(&search->rows.row, pos->turn, hit.move);
        if (!pt_position_totals_add(totals, &game) || !add_side(search, hit.move, totals))
            pt_db_no_memory(db);
    }
    pt_db_search_free(search);
    return pt_db_take_status(db, error);
}
