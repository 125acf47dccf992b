#include "select/clock_fields.h"

#include "game/time_spent.h"
#include "select/eval_state.h"

void pt_clock_cache_reset(pt_clock_cache *cache)
{
    cache->is_read = cache->has_spent = false;
}

void pt_clock_cache_free(pt_clock_cache *cache)
{
    pt_game_data_free(&cache->data);
    *cache = (pt_clock_cache){0};
}

/* The data of the game, whose comments have been read. NULL if memory ran out. */
static const pt_game_data *game_data(pt_eval_state *scope)
{
    pt_clock_cache *cache = &scope->main_line.clocks;
    if (!cache->is_read) {
        cache->is_read = pt_game_data_read(&cache->data, scope->game);
        scope->failed |= !cache->is_read;
    }
    return cache->is_read ? &cache->data : NULL;
}

/* Reads the comments only for a time control that may be in minutes, so that a search by speed
 * stays a search of the tags. */
static bool time_control(pt_eval_state *scope, pt_color color, pt_time_control *control)
{
    if (!pt_time_control_of(scope->game, color, control))
        return false;
    if (!control->may_be_minutes)
        return true;
    const pt_game_data *data = pt_eval_need(scope, PT_NEEDS_COMMENTS) ? game_data(scope) : NULL;
    return pt_time_control_infer_unit(scope->game, data ? data->plies : NULL, control);
}

/* The time controls of White and Black. False unless both are known. */
static bool time_controls(pt_eval_state *scope, pt_time_control controls[2])
{
    if (!time_control(scope, PT_WHITE, &controls[PT_WHITE]))
        return false;
    controls[PT_BLACK] = controls[PT_WHITE];
    return !pt_game_has_time_odds(scope->game) ||
           time_control(scope, PT_BLACK, &controls[PT_BLACK]);
}

static pt_cell number_cell(double value)
{
    return isnan(value) ? pt_cell_missing() : pt_cell_trimmed(value, 3);
}

static pt_cell field_base(pt_eval_state *scope)
{
    pt_time_control of[2];
    bool is_shared = time_controls(scope, of) && of[0].periods->time == of[1].periods->time;
    return number_cell(is_shared ? of[0].periods->time : NAN);
}

static pt_cell field_increment(pt_eval_state *scope)
{
    /* An increment is in seconds whatever the unit of the base is. */
    pt_time_control of[2];
    bool is_shared = pt_time_control_of(scope->game, PT_WHITE, &of[0]) &&
                     pt_time_control_of(scope->game, PT_BLACK, &of[1]) &&
                     of[0].periods->increment == of[1].periods->increment;
    return number_cell(is_shared ? of[0].periods->increment : NAN);
}

static pt_cell field_speed(pt_eval_state *scope)
{
    pt_time_control of[2];
    if (time_controls(scope, of)) {
        const char *speed = pt_time_control_speed(&of[0]);
        return pt_cell_string(speed == pt_time_control_speed(&of[1]) ? speed : NULL);
    }
    /* Lichess gives its correspondence games no time control. */
    bool is_by_post = pt_text_is(pt_game_tag(scope->game, "TimeControl"), "-") &&
                      pt_text_find(pt_game_tag(scope->game, "Event"), PT_TEXT("orrespondence"));
    return pt_cell_string(is_by_post ? "correspondence" : NULL);
}

/* A variation's own comments are read in the style of the game. The moves that lead to it have the
 * data of the main line. */
static pt_move_data variation_data(pt_eval_state *scope, const pt_game_data *data)
{
    const pt_game *line = scope->line->game;
    size_t ply = scope->ply;
    pt_move_data move = PT_NO_MOVE_DATA;
    size_t cursor = 0;
    for (const pt_annotation *note; (note = pt_eval_next_annotation(scope, ply, &cursor));)
        if (note->kind == PT_ANNOTATION_COMMENT)
            pt_move_data_parse(note->text, &move);
    pt_game_data_convert(data, pt_game_mover(line, ply), &move);
    if (ply > scope->game->plies ||
        (ply && memcmp(line->moves, scope->game->moves, ply * sizeof *line->moves) != 0))
        return move;
    pt_move_data shared = data->plies[ply];
    if (move.score_form != PT_SCORE_NONE) {
        shared.eval = move.eval;
        shared.mate = move.mate;
        shared.depth = move.depth;
    }
    return shared;
}

static pt_move_data move_data(pt_eval_state *scope)
{
    const pt_game_data *data = game_data(scope);
    if (!data || scope->ply > scope->line->game->plies)
        return PT_NO_MOVE_DATA;
    return scope->line == &scope->main_line ? data->plies[scope->ply] : variation_data(scope, data);
}

static pt_cell field_clock(pt_eval_state *scope)
{
    return number_cell(move_data(scope).clock);
}

static pt_cell field_spent(pt_eval_state *scope)
{
    pt_clock_cache *cache = &scope->main_line.clocks;
    if (!cache->has_spent && game_data(scope)) {
        if (scope->game->annotation_count)
            pt_time_spent_fill(scope->game, cache->data.plies);
        cache->has_spent = true;
    }
    return number_cell(scope->ply ? move_data(scope).spent : NAN);
}

static pt_cell field_eval(pt_eval_state *scope)
{
    return number_cell(move_data(scope).eval);
}

static pt_cell field_eval_mate(pt_eval_state *scope)
{
    return number_cell(move_data(scope).mate);
}

static pt_cell field_depth(pt_eval_state *scope)
{
    return number_cell(move_data(scope).depth);
}

#define TAGS PT_NEEDS_TAGS
#define NOTES PT_NEEDS_COMMENTS, PT_DEPENDS_ON_PLY

/* clang-format off */
const pt_field pt_clock_game_fields[] = {
    {"base",           PT_NUMBER,  TAGS,  PT_DEPENDS_ON_TIME_CONTROL, field_base,           "seconds on the clock at the start", NULL},
    {"increment",      PT_NUMBER,  TAGS,  0,              field_increment,      "seconds added for each move", NULL},
    {"speed",          PT_STRING,  TAGS,  PT_DEPENDS_ON_TIME_CONTROL, field_speed,          "the class of the time control", pt_speed_names},
    {0},
};

const pt_field pt_clock_ply_fields[] = {
    {"clock",            PT_NUMBER,  NOTES, field_clock,            "the mover's seconds left", NULL},
    {"spent",            PT_NUMBER,  NOTES, field_spent,            "seconds spent on the move", NULL},
    {"eval",             PT_NUMBER,  NOTES, field_eval,             "the evaluation in pawns, for White", NULL},
    {"eval_mate",        PT_NUMBER,  NOTES, field_eval_mate,        "moves to mate; negative if Black gives it", NULL},
    {"depth",            PT_NUMBER,  NOTES, field_depth,            "the depth of that evaluation", NULL},
    {0},
};
/* clang-format on */
