#include "db/query/explorer_json.h"

#include <stdio.h>

#include "db/query/move_table.h"
#include "format/table/json.h"
#include "game/date.h"
#include "notation/language.h"
#include "select/ratings.h"

typedef struct explorer {
    const pt_db_set *db_set;
    const pt_openings *openings;
    pt_position pos;
    pt_json json;
    pt_error *error;
    pt_db_match
        top[PT_MAX_TOP_GAMES + 1]; /* highest rated first; the extra one simplifies insertion */
    size_t top_count, top_wanted;
} explorer;

/* Keeps the highest rated games, by insertion. In the explorer's format a game with no winner is a
 * draw, so games that are unfinished or have an irregular result are left out. */
static pt_status rank_game(void *context, pt_db_search *search, const pt_db_match *match,
                           pt_error *error)
{
    (void)search;
    (void)error;
    explorer *self = context;
    if (match->hit.result == PT_UNFINISHED)
        return PT_OK;
    size_t place = self->top_count;
    for (; place && self->top[place - 1].hit.ratings < match->hit.ratings; place--)
        self->top[place] = self->top[place - 1];
    self->top[place] = *match;
    self->top_count += self->top_count < self->top_wanted;
    return PT_OK;
}

/* Finds the only game that plays MOVE. The totals give its id, but not which database holds it. */
static pt_status find_only_game(const explorer *self, const pt_move_totals *move,
                                pt_db_match *match)
{
    const pt_db_set *db_set = self->db_set;
    pt_position_totals part = {0};
    pt_status status = PT_OK;
    *match = (pt_db_match){.hit.id = move->first_id};
    for (; status == PT_OK && match->db + 1 < db_set->count; match->db++) {
        const pt_db_set one = {&db_set->dbs[match->db], 1, db_set->selection};
        status = pt_query_moves(&one, &self->pos, &part, self->error);
        size_t i = 0;
        while (i < part.count && part.moves[i].move != move->move)
            i++;
        if (i < part.count)
            break;
    }
    pt_position_totals_free(&part);
    return status;
}

/* The explorer writes castling as king takes rook (e1h1) in every variant, as UCI does for
 * Chess960. */
static void add_uci(pt_json *json, pt_move move)
{
    char uci[PT_MOVE_SIZE];
    pt_cell text = pt_cell_text(pt_text_between(uci, pt_uci_format(uci, move, PT_CHESS960)));
    pt_json_add(json, "uci", move == PT_NO_MOVE ? pt_cell_missing() : text);
}

static void add_results(pt_json *json, const pt_move_totals *totals)
{
    pt_json_add(json, "white", pt_cell_count(totals->white));
    pt_json_add(json, "draws", pt_cell_count(totals->draws));
    pt_json_add(json, "black", pt_cell_count(totals->black));
}

static void add_opening(pt_json *json, const pt_opening *opening)
{
    if (!opening) {
        pt_json_add(json, "opening", pt_cell_missing());
        return;
    }
    pt_json_begin_object(json, "opening");
    pt_json_add(json, "eco", pt_cell_text(opening->eco));
    pt_json_add(json, "name", pt_cell_text(opening->name));
    pt_json_end_object(json);
}

static void add_player(pt_json *json, const pt_game *game, pt_color color)
{
    unsigned rating = pt_game_rating(game, color);
    pt_text name = pt_game_tag(game, pt_player_tag(color));
    pt_json_begin_object(json, pt_color_words[color]);
    pt_json_add(json, "name", pt_cell_text(name.size ? name : PT_TEXT("?")));
    pt_json_add(json, "rating", pt_cell_nonzero(rating));
    pt_json_end_object(json);
}

/* Adds the members of a game's object. */
static pt_status add_game(explorer *self, const pt_db_match *match)
{
    static const char *const winners[] = {[PT_WHITE_WINS] = "white", [PT_BLACK_WINS] = "black"};
    pt_game *game = NULL;
    pt_status status = pt_db_match_load(self->db_set, match, PT_NEEDS_TAGS, &game, self->error);
    if (status != PT_OK)
        return status;
    pt_json *json = &self->json;
    pt_date date = pt_game_date(game);
    char text[32];
    pt_json_add(json, "id", pt_cell_text(pt_text_between(text, pt_write_unsigned(text, game->id))));
    pt_json_add(json, "winner", pt_cell_string(winners[game->result]));
    add_player(json, game, PT_WHITE);
    add_player(json, game, PT_BLACK);
    pt_json_add(json, "year", pt_cell_nonzero(date.year));
    (void)snprintf(text, sizeof text, "%04u-%02u", date.year, date.month);
    pt_json_add(json, "month", pt_cell_string(date.year && date.month ? text : NULL));
    return PT_OK;
}

static pt_status add_move(explorer *self, const pt_move_totals *move)
{
    pt_json *json = &self->json;
    pt_position after = self->pos;
    char san[PT_MOVE_SIZE];
    char *end = pt_move_format_and_play(san, &after, move->move, &(const pt_style){0});
    pt_json_begin_object(json, NULL);
    add_uci(json, move->move);
    pt_json_add(json, "san", pt_cell_text(pt_text_between(san, end)));
    pt_json_add(json, "averageRating", pt_totals_rating(move));
    add_results(json, move);
    pt_status status = PT_OK;
    if (move->games == 1 && move->white + move->draws + move->black == 1) {
        pt_db_match match;
        pt_json_begin_object(json, "game");
        if ((status = find_only_game(self, move, &match)) == PT_OK)
            status = add_game(self, &match);
        pt_json_end_object(json);
    } else {
        pt_json_add(json, "game", pt_cell_missing());
    }
    add_opening(json, pt_opening_at(self->openings, &after));
    pt_json_end_object(json);
    return status;
}

static pt_status add_answer(explorer *self, const pt_game *line, const pt_position_totals *totals)
{
    pt_json *json = &self->json;
    pt_status status = PT_OK;
    pt_json_begin_object(json, NULL);
    add_results(json, &totals->all);
    pt_json_begin_array(json, "moves");
    for (size_t i = 0; i < totals->count && status == PT_OK; i++)
        status = add_move(self, &totals->moves[i]);
    pt_json_end_array(json);
    pt_json_begin_array(json, "topGames");
    for (size_t i = 0; i < self->top_count && status == PT_OK; i++) {
        pt_json_begin_object(json, NULL);
        add_uci(json, self->top[i].hit.move);
        status = add_game(self, &self->top[i]);
        pt_json_end_object(json);
    }
    pt_json_end_array(json);
    add_opening(json, pt_opening_of(self->openings, line, NULL));
    pt_json_end_object(json);
    pt_json_end_line(json);
    return status;
}

pt_status pt_query_explorer(const pt_db_set *db_set, const pt_game *line,
                            const pt_openings *openings, pt_explorer_limits limits,
                            pt_position_totals *totals, pt_buffer *out, pt_error *error)
{
    explorer self = {.db_set = db_set,
                     .openings = openings,
                     .json.out = out,
                     .error = error,
                     .top_wanted = (size_t)PT_MIN(limits.top_games, PT_MAX_TOP_GAMES)};
    pt_game_position(line, line->plies, &self.pos);
    pt_status status = pt_db_set_begin(db_set, error);
    if (status != PT_OK)
        return status;
    status = pt_query_moves(db_set, &self.pos, totals, error);
    pt_limit_moves(totals, limits.min_games, UINT64_MAX);
    if (status == PT_OK && self.top_wanted)
        status = pt_query_games(db_set, &self.pos, 1, rank_game, &self, error);
    if (status == PT_OK)
        status = add_answer(&self, line, totals);
    pt_db_set_end(db_set);
    return status;
}
