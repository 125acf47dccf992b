/* Finds games in two steps. First the index gives candidates (candidates.h), and judges them as far
 * as it can. Then each is read only as far as the open questions need: not at all, its stored moves
 * (row_search.h), or the whole game. */
#include <stdlib.h>

#include "db/cached_totals.h"
#include "db/candidates.h"
#include "db/db.h"
#include "db/edits.h"
#include "db/row_scan.h"
#include "db/row_search.h"
#include "db/stored_format.h"
#include "db/variations.h"
#include "game/result.h"

/* A byte of RATING_BOUNDS is 0 if nothing is known. Otherwise the sum of the game's ratings is at
 * most (byte - 1) * RATING_UNIT. */
#define RATING_UNIT 24

struct pt_db_search {
    pt_db *db;
    pt_candidates candidates; /* also has the positions and the selection */
    uint64_t last_id;         /* games that are added after the search has started are left out */
    uint64_t generation;      /* of the database when the candidates started */
    bool needs_plies;
    uint64_t least_ratings; /* games with a lower sum of ratings may be skipped */

    /* The current game, and how far it has been read. */
    pt_candidate game;
    const pt_row *row; /* of BRIEF_ROWS or WHOLE_ROWS, or NULL */
    bool is_loaded, is_evaluated;

    pt_row_scan brief_rows, whole_rows;
    pt_row summary_row; /* has only the numbers that a summary gives */
    pt_loader loader;
    pt_evaluator evaluator;
    pt_walk walk;
};

static void restart_candidates(pt_db_search *s)
{
    s->generation = s->db->generation;
    pt_candidates_start(&s->candidates);
}

/* WANTED has the first members of the candidates. */
static pt_status start_search(pt_candidates wanted, pt_db_search **search, pt_error *error)
{
    pt_db *db = wanted.db;
    pt_db_search *s = malloc(sizeof *s);
    pt_status status = s ? pt_db_begin(db, error) : pt_fail_memory(error);
    *search = NULL;
    if (!s || status != PT_OK) {
        free(s);
        return status;
    }
    *s = (pt_db_search){.db = db,
                        .candidates = wanted,
                        .last_id = db->last_id,
                        .brief_rows = {.db = db, .is_brief = true},
                        .whole_rows = {.db = db}};
    if (wanted.selection && pt_selection_is_empty(wanted.selection)) {
        s->candidates.selection = NULL;
    } else if (wanted.selection) {
        pt_id_range ids = pt_selection_id_range(wanted.selection);
        s->game.id = ids.first - 1;
        s->last_id = PT_MIN(s->last_id, ids.last);
    }
    restart_candidates(s);
    *search = s;
    return PT_OK;
}

static pt_candidates candidates_for(pt_db *db, const pt_position *positions, size_t count,
                                    const pt_selection *selection)
{
    bool in_variations = selection && pt_selection_searches_variations(selection);
    return (pt_candidates){.db = db,
                           .positions = positions,
                           .position_count = count,
                           .lines = in_variations ? PT_ALL_LINES : PT_MAIN_LINES,
                           .selection = selection};
}

pt_status pt_db_search_any(pt_db *db, const pt_position *positions, size_t count,
                           const pt_selection *selection, pt_db_search **search, pt_error *error)
{
    pt_status status = start_search(candidates_for(db, positions, count, selection), search, error);
    if (*search)
        (*search)->needs_plies = true;
    return status;
}

pt_status pt_db_search_new(pt_db *db, const pt_position *pos, const pt_selection *selection,
                           pt_db_search **search, pt_error *error)
{
    return pt_db_search_any(db, pos, pos != NULL, selection, search, error);
}

void pt_db_search_skip_plies(pt_db_search *search)
{
    search->needs_plies = false;
}

void pt_db_search_skip_rated(pt_db_search *search, uint64_t ratings)
{
    pt_db *db = search->db;
    pt_buffer *bounds = &db->rating_bounds;
    search->least_ratings = ratings + 1;
    if (db->caches_ratings && !db->is_stale && !pt_db_has_summaries(db) &&
        bounds->size <= db->last_id)
        pt_buffer_add_repeated(bounds, 0, (size_t)db->last_id + 1 - bounds->size);
}

static uint64_t sum_of_ratings(const pt_row *row)
{
    return row->numbers[PT_ROW_WHITE_ELO] + row->numbers[PT_ROW_BLACK_ELO];
}

static void remember_ratings(const pt_db_search *s)
{
    uint64_t bound = (sum_of_ratings(s->row) + RATING_UNIT - 1) / RATING_UNIT + 1;
    s->db->rating_bounds.data[s->game.id] = (char)(bound <= UINT8_MAX ? bound : 0);
}

static bool is_rated_too_low(pt_db_search *s)
{
    const pt_buffer *bounds = &s->db->rating_bounds;
    pt_game_summary summary;
    if (pt_candidates_summary(&s->candidates, s->game.id, &summary))
        return (uint64_t)summary.values[PT_SUMMARY_WHITE_ELO] +
                   summary.values[PT_SUMMARY_BLACK_ELO] <
               s->least_ratings;
    uint64_t bound = s->game.id < bounds->size ? (uint8_t)bounds->data[s->game.id] : 0;
    return bound && (bound - 1) * RATING_UNIT < s->least_ratings;
}

static bool game_is_missing(const pt_db_search *s)
{
    return PT_DB_DAMAGED(s->db, "its index names the id %ju, which no game has",
                         (uintmax_t)s->game.id);
}

/* Sets the row of the current game, with all columns if IS_WHOLE. Returns false if the game was
 * deleted, or on an error. */
static bool read_row(pt_db_search *s, bool is_whole)
{
    if (s->row && (!is_whole || s->row == &s->whole_rows.row))
        return true;
    pt_row_scan *rows = is_whole ? &s->whole_rows : &s->brief_rows;
    if (!pt_row_scan_find(rows, s->game.id))
        return !pt_has_tombstone(s->db, s->game.id) && game_is_missing(s);
    s->row = &rows->row;
    if (s->game.id < s->db->rating_bounds.size)
        remember_ratings(s);
    return true;
}

/* Whether a game that reaches the position will probably be loaded too. Then one read of its whole
 * row is quicker than two reads. */
static bool expects_loading(const pt_db_search *s)
{
    return s->candidates.lines != PT_MAIN_LINES ||
           (s->game.rest == PT_UNDECIDED && s->game.board == PT_ACCEPTED);
}

static bool next_row(pt_db_search *s)
{
    uint64_t after = s->game.id;
    s->game = s->candidates.unjudged;
    s->game.id = after;
    pt_row_scan *rows = expects_loading(s) ? &s->whole_rows : &s->brief_rows;
    if (!pt_row_scan_seek(rows, after + 1))
        return false;
    s->row = &rows->row;
    s->game.id = s->row->numbers[PT_ROW_ID];
    return true;
}

static bool next_candidate(pt_db_search *s)
{
    s->row = NULL;
    s->is_loaded = s->is_evaluated = false;
    if (s->game.id >= s->last_id || !pt_db_ok(s->db))
        return false;
    if (s->candidates.source ? pt_candidates_next(&s->candidates, s->game.id, &s->game)
                             : next_row(s))
        return s->game.id <= s->last_id;
    s->game.id = s->last_id;
    return false;
}

static bool load(pt_db_search *s)
{
    if (s->is_loaded || !read_row(s, true))
        return s->is_loaded;
    pt_reader *reader = &s->loader.reader;
    pt_loader_open(&s->loader, s->row, s->db->name);
    s->is_loaded =
        pt_loader_need(&s->loader, PT_NEEDS_TAGS, s->db) &&
        (pt_evaluator_start(&s->evaluator, &reader->game, reader) || pt_db_no_memory(s->db));
    return s->is_loaded;
}

/* Runs the whole selection on the current game, which also sets the evaluator's side and hits. */
static bool evaluate(pt_db_search *s)
{
    if (!load(s))
        return false;
    s->is_evaluated = true;
    bool matches = pt_selection_matches(s->candidates.selection, &s->evaluator);
    pt_error error;
    return pt_db_set_status(s->db, pt_evaluator_status(&s->evaluator, &error), &error) &&
           pt_loader_need(&s->loader, PT_NEEDS_TAGS, s->db) && matches;
}

static bool is_selected(pt_db_search *s)
{
    pt_candidate *game = &s->game;
    if (game->board == PT_UNDECIDED) {
        if (!read_row(s, false))
            return false;
        game->board = pt_row_reaches_board(s->row, s->candidates.signature_filter.board);
    }
    pt_verdict verdict = PT_MIN(game->board, game->rest);
    if (verdict == PT_ACCEPTED || (verdict == PT_UNDECIDED && evaluate(s)))
        return true;
    pt_candidates_reject(&s->candidates, game->id);
    return false;
}

/* Returns the current game with its variations. Returns NULL if they are not searched or it has no
 * annotations, and on an error. */
static const pt_game *load_variations(pt_db_search *s)
{
    bool is_loaded = s->candidates.lines != PT_MAIN_LINES && read_row(s, true) &&
                     s->row->texts[PT_ROW_NOTES].size && load(s) &&
                     pt_loader_need(&s->loader, PT_NEEDS_VARIATIONS, s->db);
    return is_loaded ? &s->loader.reader.game : NULL;
}

/* Whether the current game reaches a wanted position. If so, this sets where in HIT. */
static bool reaches_position(pt_db_search *s, pt_db_hit *hit)
{
    const pt_candidates *c = &s->candidates;
    if (s->game.is_listed && !s->needs_plies) {
        hit->move = s->game.move;
        return true;
    }
    if (!read_row(s, expects_loading(s)))
        return false;
    pt_verdict verdict = pt_row_reaches_position(s->row, c->positions, c->position_count, hit);
    if (verdict == PT_UNDECIDED)
        return pt_db_fail(s->db, PT_ERR_FORMAT, "the moves of the game with id %ju are damaged",
                          (uintmax_t)s->game.id);
    if (verdict == PT_ACCEPTED)
        return true;
    const pt_game *game = load_variations(s);
    return game && (pt_variation_reaches(game, &s->walk, c->positions, c->position_count, hit) ||
                    (s->walk.failed && pt_db_no_memory(s->db)));
}

/* Finds the next game, but does not set the result and the ratings of HIT. */
static bool find_next(pt_db_search *s, pt_db_hit *hit)
{
    while (next_candidate(s)) {
        *hit = (pt_db_hit){.id = s->game.id};
        if (!(s->least_ratings && is_rated_too_low(s)) &&
            (!s->candidates.position_count || reaches_position(s, hit)) && is_selected(s))
            return true;
    }
    return false;
}

/* Returns a row with the id, the result, the ratings and the year of the game that was found.
 * Returns NULL on an error. */
static const pt_row *read_numbers(pt_db_search *s)
{
    pt_game_summary summary;
    if (s->row || !pt_candidates_summary(&s->candidates, s->game.id, &summary))
        return read_row(s, false) || game_is_missing(s) ? s->row : NULL;
    uint64_t *numbers = s->summary_row.numbers;
    numbers[PT_ROW_ID] = s->game.id;
    numbers[PT_ROW_RESULT] = pt_summary_result(&summary);
    numbers[PT_ROW_WHITE_ELO] = summary.values[PT_SUMMARY_WHITE_ELO];
    numbers[PT_ROW_BLACK_ELO] = summary.values[PT_SUMMARY_BLACK_ELO];
    numbers[PT_ROW_YEAR] = pt_date_unpack(summary.values[PT_SUMMARY_DATE]).year;
    return &s->summary_row;
}

pt_status pt_db_search_next(pt_db_search *search, pt_db_hit *hit, pt_error *error)
{
    /* While the search was paused, a writer may have rebuilt the segments. */
    if (search->generation != search->db->generation)
        restart_candidates(search);
    const pt_row *row = find_next(search, hit) ? read_numbers(search) : NULL;
    if (row) {
        hit->result = (pt_result)(row->numbers[PT_ROW_RESULT] & 3);
        hit->ratings = sum_of_ratings(row);
    }
    return row || !pt_db_ok(search->db) ? pt_db_take_status(search->db, error) : PT_END;
}

pt_status pt_db_search_game(pt_db_search *search, pt_needs needs, pt_game **game,
                            pt_evaluator **evaluator, pt_error *error)
{
    if (load(search) || game_is_missing(search)) {
        if (evaluator && search->candidates.selection && !search->is_evaluated)
            evaluate(search);
        pt_loader_need(&search->loader, needs, search->db);
    }
    *game = &search->loader.reader.game;
    if (evaluator)
        *evaluator = &search->evaluator;
    return pt_db_take_status(search->db, error);
}

pt_status pt_db_search_date(pt_db_search *search, pt_date *date, pt_error *error)
{
    pt_game_summary summary;
    if (pt_candidates_summary(&search->candidates, search->game.id, &summary))
        *date = pt_date_unpack(summary.values[PT_SUMMARY_DATE]);
    else if (load(search) || game_is_missing(search))
        *date = pt_game_date(&search->loader.reader.game);
    return pt_db_take_status(search->db, error);
}

void pt_db_search_pause(pt_db_search *search)
{
    search->row = NULL;
    pt_row_scan_release(&search->brief_rows);
    pt_row_scan_release(&search->whole_rows);
    pt_candidates_pause(&search->candidates);
}

void pt_db_search_free(pt_db_search *search)
{
    if (!search)
        return;
    pt_db_search_pause(search);
    pt_candidates_free(&search->candidates);
    pt_evaluator_free(&search->evaluator);
    pt_loader_free(&search->loader);
    pt_walk_free(&search->walk);
    pt_db_end(search->db);
    free(search);
}

/* Counts the current game, which has this RESULT, for the side that --player found in it. Returns
 * false if memory ran out. */
static bool add_side(pt_db_search *s, pt_result result, pt_move move, pt_position_totals *totals)
{
    unsigned sides = s->game.sides;
    pt_color side = sides >> PT_WHITE & 1 ? PT_WHITE : PT_BLACK;
    const pt_game *game = &(const pt_game){.result = result};

    /* Only the tags show an irregular result, and which of two matching names is closer. */
    if (s->is_evaluated || pt_popcount(sides) != 1 || result == PT_UNFINISHED) {
        if (!(s->is_evaluated || evaluate(s)) || !pt_evaluator_side(&s->evaluator, &side))
            return true;
        game = &s->loader.reader.game;
    }
    unsigned half_points[2];
    return !pt_game_half_points(game, half_points) ||
           pt_position_totals_add_side(totals, move, half_points[side]);
}

static bool add_main_line(pt_db_search *s, pt_move move, bool has_player,
                          pt_position_totals *totals)
{
    const pt_row *row = read_numbers(s);
    if (!row)
        return true;
    pt_move_totals game = pt_totals_of_game(row, s->candidates.positions->turn, move);
    return pt_position_totals_add(totals, &game) &&
           (!has_player || add_side(s, (pt_result)(row->numbers[PT_ROW_RESULT] & 3), move, totals));
}

/* Counts the current game for the moves that only its variations play. Returns false if memory ran
 * out. */
static bool add_variations(pt_db_search *s, const pt_db_hit *hit, pt_position_totals *totals)
{
    const pt_game *game = load_variations(s);
    if (!game)
        return true;
    pt_move_list list;
    pt_variation_moves(game, &s->walk, s->candidates.positions, &list);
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

pt_status pt_db_totals(pt_db *db, const pt_position *pos, const pt_selection *selection,
                       pt_position_totals *totals, pt_error *error)
{
    pt_candidates wanted = candidates_for(db, pos, 1, selection);
    if (wanted.lines == PT_MAIN_LINES && (!selection || pt_selection_is_empty(selection)))
        wanted.cached_totals = totals;
    pt_db_search *search = NULL;
    pt_status status = start_search(wanted, &search, error);
    if (!search)
        return status;
    bool has_player = selection && pt_selection_has(selection, PT_BY_PLAYER);
    for (pt_db_hit hit; find_next(search, &hit);)
        if ((!hit.is_in_variation && !add_main_line(search, hit.move, has_player, totals)) ||
            !add_variations(search, &hit, totals))
            pt_db_no_memory(db);
    pt_db_search_free(search);
    return pt_db_take_status(db, error);
}

static pt_status count_games(pt_candidates wanted, uint64_t *games, pt_error *error)
{
    pt_db_search *search = NULL;
    pt_status status = start_search(wanted, &search, error);
    if (!search)
        return status;
    bool counts_main_lines = wanted.lines != PT_ONLY_VARIATIONS;
    if (counts_main_lines)
        *games += pt_candidates_take_certain(&search->candidates);
    if (counts_main_lines || pt_db_has_full_index(wanted.db))
        for (pt_db_hit hit; find_next(search, &hit);)
            *games += counts_main_lines || hit.is_in_variation;
    pt_db_search_free(search);
    return pt_db_take_status(wanted.db, error);
}

pt_status pt_db_count(pt_db *db, const pt_position *positions, size_t count,
                      const pt_selection *selection, uint64_t *games, pt_error *error)
{
    return count_games(candidates_for(db, positions, count, selection), games, error);
}

pt_status pt_db_count_in_variations(pt_db *db, const pt_position *positions, size_t count,
                                    const pt_selection *selection, uint64_t *games, pt_error *error)
{
    pt_candidates wanted = candidates_for(db, positions, count, selection);
    wanted.lines = PT_ONLY_VARIATIONS;
    return count_games(wanted, games, error);
}
