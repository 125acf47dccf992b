/* The fields about time and evaluations. Their values come from the TimeControl tag and from the
 * comments; lib/game parses those. */
#include "game/time_spent.h"
#include "select/evaluator.h"
#include "select/field.h"

/* The data of the game, whose comments have been read. NULL if memory ran out. */
static const pt_game_data *game_data(pt_evaluator *eval)
{
    if (!eval->has_clocks) {
        eval->has_clocks = pt_game_data_read(&eval->clocks, eval->game);
        eval->failed |= !eval->has_clocks;
    }
    return eval->has_clocks ? &eval->clocks : NULL;
}

/* Reads the comments only for a time control that may be in minutes, so that a search by speed
 * stays a search of the tags. */
static bool time_control(pt_evaluator *eval, pt_color color, pt_time_control *control)
{
    if (!pt_time_control_of(eval->game, color, control))
        return false;
    if (!control->may_be_minutes)
        return true;
    const pt_game_data *data = pt_eval_need(eval, PT_NEEDS_COMMENTS) ? game_data(eval) : NULL;
    return pt_time_control_infer_unit(eval->game, data ? data->plies : NULL, control);
}

/* The time controls of White and Black. False unless both are known. */
static bool time_controls(pt_evaluator *eval, pt_time_control controls[2])
{
    if (!time_control(eval, PT_WHITE, &controls[PT_WHITE]))
        return false;
    controls[PT_BLACK] = controls[PT_WHITE];
    return !pt_game_has_time_odds(eval->game) || time_control(eval, PT_BLACK, &controls[PT_BLACK]);
}

static pt_cell number_cell(double value)
{
    return isnan(value) ? pt_cell_missing() : pt_cell_trimmed(value, 3);
}

static pt_cell field_base(pt_evaluator *eval)
{
    pt_time_control of[2];
    bool is_shared = time_controls(eval, of) && of[0].periods->time == of[1].periods->time;
    return number_cell(is_shared ? of[0].periods->time : NAN);
}

static pt_cell field_increment(pt_evaluator *eval)
{
    /* An increment is in seconds whatever the unit of the base is. */
    pt_time_control of[2];
    bool is_shared = pt_time_control_of(eval->game, PT_WHITE, &of[0]) &&
                     pt_time_control_of(eval->game, PT_BLACK, &of[1]) &&
                     of[0].periods->increment == of[1].periods->increment;
    return number_cell(is_shared ? of[0].periods->increment : NAN);
}

static pt_cell field_speed(pt_evaluator *eval)
{
    pt_time_control of[2];
    if (time_controls(eval, of)) {
        const char *speed = pt_time_control_speed(&of[0]);
        return pt_cell_string(speed == pt_time_control_speed(&of[1]) ? speed : NULL);
    }
    /* Lichess gives its correspondence games no time control. */
    bool is_by_post = pt_text_is(pt_game_tag(eval->game, "TimeControl"), "-") &&
                      pt_text_find(pt_game_tag(eval->game, "Event"), PT_TEXT("orrespondence"));
    return pt_cell_string(is_by_post ? "correspondence" : NULL);
}

/* A variation's own comments are read in the style of the game. The moves that lead to it have the
 * data of the main line. */
static pt_move_data variation_data(pt_evaluator *eval, const pt_game_data *data)
{
    const pt_game *line = eval->line->game;
    size_t ply = eval->ply;
    pt_move_data move = PT_NO_MOVE_DATA;
    size_t cursor = 0;
    for (const pt_annotation *note; (note = pt_eval_next_annotation(eval, ply, &cursor));)
        if (note->kind == PT_ANNOTATION_COMMENT)
            pt_move_data_parse(note->text, &move);
    pt_game_data_convert(data, pt_game_mover(line, ply), &move);
    if (ply > eval->game->plies ||
        (ply && memcmp(line->moves, eval->game->moves, ply * sizeof *line->moves) != 0))
        return move;
    pt_move_data shared = data->plies[ply];
    if (move.score_form != PT_SCORE_NONE) {
        shared.eval = move.eval;
        shared.mate = move.mate;
        shared.depth = move.depth;
    }
    return shared;
}

static pt_move_data move_data(pt_evaluator *eval)
{
    const pt_game_data *data = game_data(eval);
    if (!data || eval->ply > eval->line->game->plies)
        return PT_NO_MOVE_DATA;
    return eval->line == &eval->main_line ? data->plies[eval->ply] : variation_data(eval, data);
}

static pt_cell field_clock(pt_evaluator *eval)
{
    return number_cell(move_data(eval).clock);
}

static pt_cell field_spent(pt_evaluator *eval)
{
    if (!eval->has_spent && game_data(eval)) {
        if (eval->game->annotation_count)
            pt_time_spent_fill(eval->game, eval->clocks.plies);
        eval->has_spent = true;
    }
    return number_cell(eval->ply ? move_data(eval).spent : NAN);
}

static pt_cell field_eval(pt_evaluator *eval)
{
    return number_cell(move_data(eval).eval);
}

static pt_cell field_eval_mate(pt_evaluator *eval)
{
    return number_cell(move_data(eval).mate);
}

static pt_cell field_depth(pt_evaluator *eval)
{
    return number_cell(move_data(eval).depth);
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
