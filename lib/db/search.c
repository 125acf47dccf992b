/* Finds games in two steps. First the index gives candidates (candidates.h). They include false
 * positives, so each is then read and checked. */
#include <stdlib.h>

#include "db/cached_totals.h"
#include "db/candidates.h"
#include "db/db.h"
#include "db/edits.h"
#include "db/row_moves.h"
#include "db/stored_format.h"
#include "db/variations.h"
#include "game/result.h"
#include "select/index_conditions.h"

/* A byte of RATING_BOUNDS is 0 if nothing is known. Otherwise the sum of the game's ratings is at
 * most (byte - 1) * RATING_UNIT. */
#define RATING_UNIT 24

struct pt_db_search {
    pt_db *db;
    const pt_position *positions; /* a game must reach one of them, if there are any */
    size_t position_count;
    const pt_selection *selection;

    uint64_t last_id;    /* games that are added after the search has started are left out */
    uint64_t generation; /* of the database when the candidates started */
    pt_candidates candidates;
    uint64_t skipped_bound; /* games with such a byte of RATING_BOUNDS, or less, are skipped */

    uint64_t id; /* of the last game that was read */
    pt_row_scan rows;
    bool is_loaded;
    pt_loader loader;
    pt_evaluator evaluator;
    pt_walk walk;
};

static void restart_candidates(pt_db_search *s)
{
    s->generation = s->db->generation;
    pt_candidates_start(&s->candidates);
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
    if (selection && !pt_selection_is_empty(selection)) {
        pt_id_range ids = pt_selection_id_range(selection);
        s->selection = selection;
        s->id = ids.first - 1;
        s->last_id = PT_MIN(s->last_id, ids.last);
    }
    bool in_variations = selection && pt_selection_searches_variations(selection);
    s->candidates = (pt_candidates){.db = db,
                                    .positions = positions,
                                    .position_count = count,
                                    .in_variations = in_variations,
                                    .selection = s->selection};
    s->rows = (pt_row_scan){.db = db, .is_brief = !s->selection && !in_variations};
    restart_candidates(s);
    *search = s;
    return PT_OK;
}

pt_status pt_db_search_new(pt_db *db, const pt_position *pos, const pt_selection *selection,
                           pt_db_search **search, pt_error *error)
{
    return pt_db_search_any(db, pos, pos != NULL, selection, search, error);
}

static bool game_is_missing(const pt_db_search *s)
{
    return PT_DB_DAMAGED(s->db, "its index names the id %ju, which no game has", (uintmax_t)s->id);
}

void pt_db_search_skip_rated(pt_db_search *search, uint64_t ratings)
{
    pt_db *db = search->db;
    pt_buffer *bounds = &db->rating_bounds;
    if (!db->caches_ratings || db->is_stale)
        return;
    if (bounds->size <= db->last_id)
        pt_buffer_add_repeated(bounds, 0, (size_t)db->last_id + 1 - bounds->size);
    search->skipped_bound = bounds->failed ? 0 : ratings / RATING_UNIT + 1;
}

static void remember_ratings(const pt_db_search *s, uint64_t ratings)
{
    uint64_t bound = (ratings + RATING_UNIT - 1) / RATING_UNIT + 1;
    s->db->rating_bounds.data[s->id] = (char)(bound <= UINT8_MAX ? bound : 0);
}

static bool is_rated_too_low(const pt_db_search *s)
{
    uint8_t bound = (uint8_t)s->db->rating_bounds.data[s->id];
    return bound && bound <= s->skipped_bound;
}

static bool read_next_row(pt_db_search *s)
{
    s->is_loaded = false;
    if (!s->candidates.next) {
        if (!pt_row_scan_seek(&s->rows, s->id + 1))
            return false;
        s->id = s->rows.row.numbers[PT_ROW_ID];
        return s->id <= s->last_id;
    }
    for (uint64_t id = 0; pt_candidates_next(&s->candidates, s->id, &id) && id <= s->last_id;) {
        s->id = id;
        if (s->skipped_bound && is_rated_too_low(s))
            continue;
        if (pt_row_scan_find(&s->rows, id))
            return true;
        if (!pt_has_tombstone(s->db, id))
            return game_is_missing(s);
    }
    return false;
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
    if (!s->is_loaded && !load(s, &s->rows.row))
        return false;
    bool matches = pt_selection_matches(s->selection, &s->evaluator);
    pt_error error;
    return pt_db_set_status(s->db, pt_evaluator_status(&s->evaluator, &error), &error) &&
           pt_loader_need(&s->loader, PT_NEEDS_TAGS, s->db) && matches;
}

/* Returns the current game with its variations. Returns NULL if they are not searched or it has no
 * annotations, and on an error. */
static const pt_game *load_variations(pt_db_search *s)
{
    bool is_loaded = s->candidates.in_variations && s->rows.row.texts[PT_ROW_NOTES].size &&
                     (s->is_loaded || load(s, &s->rows.row)) &&
                     pt_loader_need(&s->loader, PT_NEEDS_VARIATIONS, s->db);
    return is_loaded ? &s->loader.reader.game : NULL;
}

static bool variation_reaches_position(pt_db_search *s, pt_db_hit *hit)
{
    const pt_game *game = load_variations(s);
    return game && (pt_variation_reaches(game, &s->walk, s->positions, s->position_count, hit) ||
                    (s->walk.failed && pt_db_no_memory(s->db)));
}

static bool find_next(pt_db_search *s, pt_db_hit *hit)
{
    while (pt_db_ok(s->db) && read_next_row(s)) {
        const uint64_t *numbers = s->rows.row.numbers;
        *hit = (pt_db_hit){.id = s->id,
                           .result = (pt_result)(numbers[PT_ROW_RESULT] & 3),
                           .ratings = numbers[PT_ROW_WHITE_ELO] + numbers[PT_ROW_BLACK_ELO]};
        if (s->skipped_bound)
            remember_ratings(s, hit->ratings);
        if (s->position_count && !reaches_position(s, hit) && !variation_reaches_position(s, hit))
            continue;
        if (!s->selection || is_selected(s))
            return true;
        pt_candidates_reject(&s->candidates, s->id);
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
    if (search->is_loaded || ((pt_row_scan_find(&whole, search->id) || game_is_missing(search)) &&
                              load(search, &whole.row)))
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
    pt_candidates_pause(&search->candidates, search->id);
}

void pt_db_search_free(pt_db_search *search)
{
    if (!search)
        return;
    pt_candidates_free(&search->candidates);
    pt_row_scan_release(&search->rows);
    pt_evaluator_free(&search->evaluator);
    pt_loader_free(&search->loader);
    pt_walk_free(&search->walk);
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

/* Counts the current game for the moves that only its variations play. Returns false if memory ran
 * out. */
static bool add_variations(pt_db_search *s, const pt_db_hit *hit, pt_position_totals *totals)
{
    const pt_game *game = load_variations(s);
    if (!game)
        return true;
    pt_move_list list;
    pt_variation_moves(game, &s->walk, s->positions, &list);
    pt_move_totals all = totals->all;
    pt_move_totals one = {.games = 1, .first_id = hit->id};
    for (size_t i = 0; i < list.count; i++) {
        one.move = list.moves[i];
        if ((hit->is_in_variation || one.move != hit->move) &&
            !pt_position_totals_add(totals, &one))
            return false;
    }
    totals->all = all;
    if (hit->is_in_variation)
        pt_move_totals_add(&totals->all, &one);
    return !s->walk.failed;
}

static bool add_main_line(const pt_db_search *s, pt_move move, pt_position_totals *totals)
{
    pt_move_totals game = pt_totals_of_game(&s->rows.row, s->positions->turn, move);
    return pt_position_totals_add(totals, &game) && add_side(s, move, totals);
}

pt_status pt_db_totals(pt_db *db, const pt_position *pos, const pt_selection *selection,
                       pt_position_totals *totals, pt_error *error)
{
    pt_db_search *search = NULL;
    pt_status status = pt_db_search_any(db, pos, 1, selection, &search, error);
    if (!search)
        return status;
    if (!search->selection && !search->candidates.in_variations)
        search->candidates.cached_totals = totals;
    for (pt_db_hit hit; find_next(search, &hit);)
        if ((!hit.is_in_variation && !add_main_line(search, hit.move, totals)) ||
            !add_variations(search, &hit, totals))
            pt_db_no_memory(db);
    pt_db_search_free(search);
    return pt_db_take_status(db, error);
}

pt_status pt_db_count(pt_db *db, const pt_position *positions, size_t count,
                      const pt_selection *selection, uint64_t *games, pt_error *error)
{
    pt_db_search *search = NULL;
    pt_status status = pt_db_search_any(db, positions, count, selection, &search, error);
    if (!search)
        return status;
    *games += pt_candidates_take_certain(&search->candidates);
    for (pt_db_hit hit; find_next(search, &hit);)
        ++*games;
    pt_db_search_free(search);
    return pt_db_take_status(db, error);
}

pt_status pt_db_count_in_variations(pt_db *db, const pt_position *positions, size_t count,
                                    const pt_selection *selection, uint64_t *games, pt_error *error)
{
    pt_db_search *search = NULL;
    pt_status status = pt_db_search_any(db, positions, count, selection, &search, error);
    if (!search)
        return status;
    search->candidates.in_variations = true;
    search->candidates.skips_main_lines = true;
    search->rows.is_brief = false;
    restart_candidates(search);
    for (pt_db_hit hit; pt_db_has_full_index(db) && find_next(search, &hit);)
        *games += hit.is_in_variation;
    pt_db_search_free(search);
    return pt_db_take_status(db, error);
}
