/* The answers that hold games: one game by its id, the list of a position's games, and their
 * download as PGN. */
#include <stdio.h>

#include "db/query/top_games.h"
#include "format/json.h"
#include "format/pgn/write.h"
#include "format/table/json.h"
#include "game/result.h"
#include "select/ratings.h"
#include "serve/handlers.h"

enum {
    GAMES_PER_LIST = 20,
    DOWNLOAD_PART_SIZE = 1 << 20
};

static pt_status load_requested_game(const pt_handler_context *context, pt_game **game,
                                     pt_error *error)
{
    pt_db_match match;
    pt_status status = PT_END;
    if (pt_db_match_id_parse(&context->db_set, context->id, &match))
        status =
            pt_db_load(context->db_set.dbs[match.db], match.hit.id, PT_NEEDS_TREE, game, error);
    return status == PT_END ? pt_fail(error, PT_END, "there is no game with this id") : status;
}

static pt_status add_pgn(pt_buffer *out, const pt_game *game, pt_error *error)
{
    pt_walk walk = {0};
    pt_pgn_write(out, game, NULL, &walk);
    pt_status status = walk.failed || out->failed ? pt_fail_memory(error) : PT_OK;
    pt_walk_free(&walk);
    return status;
}

pt_status pt_serve_game_pgn(pt_handler_context *context, pt_error *error)
{
    pt_game *game = NULL;
    pt_status status = load_requested_game(context, &game, error);
    return status == PT_OK ? add_pgn(context->out, game, error) : status;
}

pt_status pt_serve_game_json(pt_handler_context *context, pt_error *error)
{
    pt_game *game = NULL;
    pt_status status = load_requested_game(context, &game, error);
    if (status != PT_OK)
        return status;
    pt_walk walk = {0};
    pt_json json = {.out = context->out};
    pt_json_begin_object(&json, NULL);
    pt_add_start_members(&json, &game->start);
    pt_json_key(&json, PT_TEXT("game"));
    pt_game_json_write(context->out, game, NULL, &walk);
    pt_json_end_object(&json);
    status = walk.failed ? pt_fail_memory(error) : PT_OK;
    pt_walk_free(&walk);
    return status;
}

static pt_status offer_by_rating(void *top, pt_db_search *search, const pt_db_match *match,
                                 pt_error *error)
{
    (void)error;
    pt_db_search_skip_plies(search);
    pt_top_games_offer_by_rating(top, match);
    pt_top_games_skip_weaker(top, search);
    return PT_OK;
}

static pt_status offer_by_date(void *top, pt_db_search *search, const pt_db_match *match,
                               pt_error *error)
{
    pt_date date;
    pt_db_search_skip_plies(search);
    pt_status status = pt_db_search_date(search, &date, error);
    if (status == PT_OK)
        pt_top_games_offer_by_date(top, match, date);
    return status;
}

/* Returns the ply at which GAME first reaches WANTED. */
static size_t first_ply_at(const pt_game *game, const pt_position *wanted)
{
    pt_position pos = game->start;
    size_t ply = 0;
    while (ply < game->plies && !pt_position_equal(&pos, wanted))
        pt_play(&pos, game->moves[ply++]);
    return ply;
}

static pt_status add_list_entry(const pt_handler_context *context, pt_json *json,
                                const pt_db_match *match, pt_error *error)
{
    pt_game *game = NULL;
    pt_status status = pt_db_match_load(&context->db_set, match, PT_NEEDS_MOVES, &game, error);
    if (status != PT_OK)
        return status;
    char id[PT_MATCH_ID_SIZE];
    pt_json_begin_object(json, NULL);
    pt_json_add(json, "id", pt_cell_text(pt_db_match_id(id, match)));
    pt_json_add(json, "ply", pt_cell_count(first_ply_at(game, context->targets.positions.items)));
    pt_json_add(json, "white", pt_cell_text(pt_game_tag(game, "White")));
    pt_json_add(json, "black", pt_cell_text(pt_game_tag(game, "Black")));
    pt_json_add(json, "whiteElo", pt_cell_nonzero(pt_game_rating(game, PT_WHITE)));
    pt_json_add(json, "blackElo", pt_cell_nonzero(pt_game_rating(game, PT_BLACK)));
    pt_json_add(json, "result", pt_cell_string(pt_game_result_text(game)));
    pt_json_add(json, "event", pt_cell_text(pt_game_tag(game, "Event")));
    pt_json_add(json, "year", pt_cell_nonzero(pt_game_date(game).year));
    pt_json_end_object(json);
    return PT_OK;
}

/* "next" is the parameter "below" that gives the rest of the list. It is text, because JavaScript's
 * numbers have too few bits. */
pt_status pt_serve_game_list(pt_handler_context *context, pt_error *error)
{
    static const char *const orders[] = {"rating", "date", NULL};
    size_t by_date = 0;
    pt_top_games top = {.wanted = GAMES_PER_LIST + 1};
    pt_status status =
        pt_request_choice(context->request, PT_PARAMETER_SORT, orders, &by_date, error);
    if (status == PT_OK)
        status = pt_request_number(context->request, PT_PARAMETER_BELOW, &top.below, error);
    if (status == PT_OK)
        status = pt_query_games(&context->db_set, context->targets.positions.items, 1,
                                by_date ? offer_by_date : offer_by_rating, &top, error);
    pt_json json = {.out = context->out};
    pt_json_begin_object(&json, NULL);
    pt_json_begin_array(&json, "games");
    for (size_t i = 0; i < PT_MIN(top.count, GAMES_PER_LIST) && status == PT_OK; i++)
        status = add_list_entry(context, &json, &top.games[i].match, error);
    pt_json_end_array(&json);
    char next[32];
    (void)snprintf(next, sizeof next, "%ju", (uintmax_t)top.games[GAMES_PER_LIST - 1].rank);
    pt_json_add(&json, "next", pt_cell_string(top.count > GAMES_PER_LIST ? next : NULL));
    pt_json_end_object(&json);
    return status;
}

static pt_status add_to_download(void *context, pt_db_search *search, const pt_db_match *match,
                                 pt_error *error)
{
    pt_response *response = context;
    pt_game *game = NULL;
    pt_status status = pt_db_search_game(search, PT_NEEDS_TREE, &game, NULL, error);
    if (status == PT_OK)
        status = add_pgn(&response->body, game, error);
    response->last_sent.hit = match->hit;
    return status == PT_OK && response->body.size >= DOWNLOAD_PART_SIZE ? PT_END : status;
}

/* A part holds games of one database. */
pt_status pt_serve_download(pt_handler_context *context, pt_error *error)
{
    pt_response *response = context->response;
    pt_db_match *last = &response->last_sent;
    char unsent[32];
    (void)snprintf(unsent, sizeof unsent, "id > %ju", (uintmax_t)last->hit.id);
    pt_status status =
        pt_selection_add(context->selection, PT_BY_EXPRESSION, pt_text_of(unsent), error);
    const pt_db_set one = {&context->db_set.dbs[last->db], 1, context->selection};
    if (status == PT_OK)
        status = pt_query_games(&one, context->targets.positions.items, 1, add_to_download,
                                response, error);
    if (response->body.size < DOWNLOAD_PART_SIZE)
        *last = (pt_db_match){.db = last->db + 1};
    response->has_more = last->db < context->db_set.count;
    return status;
}
