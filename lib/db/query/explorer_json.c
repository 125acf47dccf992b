#include "db/query/explorer_json.h"

#include <stdio.h>
#include <stdlib.h>

#include "db/query/move_table.h"
#include "format/table/json.h"
#include "game/date.h"
#include "notation/language.h"
#include "select/field.h"
#include "select/ratings.h"

enum {
    HISTORY_MONTHS = 10000 * 12 /* a date's year has at most four digits */
};

typedef struct month_results {
    uint64_t games[4]; /* for each pt_result */
} month_results;

typedef struct explorer {
    const pt_db_set *db_set;
    const pt_openings *openings;
    pt_explorer_options options;
    pt_position pos;
    pt_json json;
    pt_error *error;
    pt_top_games top, recent;
    month_results *history; /* from January of the year 0; NULL if it is not wanted */
    pt_evaluator evaluator;
} explorer;

/* In the explorer's format a game with no winner is a draw, so games that are unfinished or have an
 * irregular result are left out. */
static pt_status rank_game(void *context, pt_db_search *search, const pt_db_match *match,
                           pt_error *error)
{
    explorer *self = context;
    pt_db_search_skip_plies(search);
    if (match->hit.result == PT_UNFINISHED)
        return PT_OK;
    pt_top_games_offer_by_rating(&self->top, match);
    if (!self->recent.wanted && !self->history) {
        pt_top_games_skip_weaker(&self->top, search);
        return PT_OK;
    }
    pt_date date;
    pt_status status = pt_db_search_date(search, &date, error);
    if (status != PT_OK)
        return status;
    pt_top_games_offer_by_date(&self->recent, match, date);
    if (self->history && date.year && date.month && date.year < HISTORY_MONTHS / 12)
        self->history[date.year * 12 + date.month - 1].games[match->hit.result]++;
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

static void add_month(pt_json *json, unsigned year, unsigned month)
{
    char text[32];
    (void)snprintf(text, sizeof text, "%04u-%02u", year, month);
    pt_json_add(json, "month", pt_cell_string(year && month ? text : NULL));
}

/* Adds the value of the field "speed", which the filter of that name tests too. */
static pt_status add_speed(explorer *self, pt_game *game)
{
    const pt_field *field = pt_clock_game_fields;
    while (strcmp(field->name, "speed") != 0)
        field++;
    if (!pt_evaluator_start(&self->evaluator, game, NULL))
        return pt_fail_memory(self->error);
    pt_cell speed = field->value(&self->evaluator);
    bool is_ultrabullet = speed.kind == PT_CELL_TEXT && pt_text_is(speed.text, "ultrabullet");
    pt_json_add(&self->json, "speed", is_ultrabullet ? pt_cell_string("ultraBullet") : speed);
    return pt_evaluator_status(&self->evaluator, self->error);
}

/* Adds the members of a game's object. */
static pt_status add_game(explorer *self, const pt_db_match *match)
{
    static const char *const winners[] = {[PT_WHITE_WINS] = "white", [PT_BLACK_WINS] = "black"};
    pt_game *game = NULL;
    bool has_speed = self->options.is_online_form;
    pt_status status = pt_db_match_load(
        self->db_set, match, has_speed ? PT_NEEDS_COMMENTS : PT_NEEDS_TAGS, &game, self->error);
    if (status != PT_OK)
        return status;
    pt_json *json = &self->json;
    pt_date date = pt_game_date(game);
    char id[PT_MATCH_ID_SIZE];
    const pt_db_match named = {self->options.has_unique_ids ? match->db : 0, match->hit};
    pt_json_add(json, "id", pt_cell_text(pt_db_match_id(id, &named)));
    pt_json_add(json, "winner", pt_cell_string(winners[game->result]));
    add_player(json, game, PT_WHITE);
    add_player(json, game, PT_BLACK);
    pt_json_add(json, "year", pt_cell_nonzero(date.year));
    add_month(json, date.year, date.month);
    return has_speed ? add_speed(self, game) : PT_OK;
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

static pt_status add_top_games(explorer *self, const char *key, const pt_top_games *top)
{
    pt_json *json = &self->json;
    pt_status status = PT_OK;
    pt_json_begin_array(json, key);
    for (size_t i = 0; i < top->count && status == PT_OK; i++) {
        pt_json_begin_object(json, NULL);
        add_uci(json, top->games[i].match.hit.move);
        status = add_game(self, &top->games[i].match);
        pt_json_end_object(json);
    }
    pt_json_end_array(json);
    return status;
}

static void add_history(pt_json *json, const month_results *history)
{
    pt_json_begin_array(json, "history");
    for (unsigned month = 0; month < HISTORY_MONTHS; month++) {
        const uint64_t *games = history[month].games;
        const pt_move_totals totals = {
            .white = games[PT_WHITE_WINS], .draws = games[PT_DRAW], .black = games[PT_BLACK_WINS]};
        if (totals.white + totals.draws + totals.black == 0)
            continue;
        pt_json_begin_object(json, NULL);
        add_month(json, month / 12, month % 12 + 1);
        add_results(json, &totals);
        pt_json_end_object(json);
    }
    pt_json_end_array(json);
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
    if (status == PT_OK)
        status = add_top_games(self, "topGames", &self->top);
    if (status == PT_OK && self->options.is_online_form)
        status = add_top_games(self, "recentGames", &self->recent);
    if (self->history)
        add_history(json, self->history);
    add_opening(json, pt_opening_of(self->openings, line, NULL));
    pt_json_end_object(json);
    pt_json_end_line(json);
    return status;
}

pt_status pt_query_explorer(const pt_db_set *db_set, const pt_game *line,
                            const pt_openings *openings, pt_explorer_options options,
                            pt_position_totals *totals, pt_buffer *out, pt_error *error)
{
    explorer self = {.db_set = db_set,
                     .openings = openings,
                     .options = options,
                     .json.out = out,
                     .error = error,
                     .top.wanted = (size_t)PT_MIN(options.top_games, PT_MAX_TOP_GAMES),
                     .recent.wanted = (size_t)PT_MIN(options.recent_games, PT_MAX_TOP_GAMES)};
    pt_game_position(line, line->plies, &self.pos);
    pt_status status = pt_db_set_begin(db_set, error);
    if (status != PT_OK)
        return status;
    status = pt_query_moves(db_set, &self.pos, totals, error);
    pt_limit_moves(totals, options.min_games, options.max_moves);
    if (options.has_history && !(self.history = calloc(HISTORY_MONTHS, sizeof *self.history)))
        status = pt_fail_memory(error);
    if (status == PT_OK && (self.top.wanted || self.recent.wanted || self.history))
        status = pt_query_games(db_set, &self.pos, 1, rank_game, &self, error);
    if (status == PT_OK)
        status = add_answer(&self, line, totals);
    pt_db_set_end(db_set);
    pt_evaluator_free(&self.evaluator);
    free(self.history);
    return status;
}
