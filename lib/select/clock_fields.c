/* The fields about time and evaluations. Their values come from the TimeControl tag and from the
 * comments; lib/game parses those. */
#include "select/clock_fields.h"

#include "game/move_quality.h"
#include "game/setup_tags.h"
#include "game/time_spent.h"
#include "select/field.h"

const pt_game_data *pt_evaluator_game_data(pt_evaluator *eval)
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
    const pt_game_data *data =
        pt_eval_need(eval, PT_NEEDS_COMMENTS) ? pt_evaluator_game_data(eval) : NULL;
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
static pt_move_data variation_data(pt_evaluator *eval, const pt_game_data *data, size_t ply)
{
    const pt_game *line = eval->line->game;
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

static pt_move_data move_data(pt_evaluator *eval, size_t ply)
{
    const pt_game_data *data = pt_evaluator_game_data(eval);
    if (!data || ply > eval->line->game->plies)
        return PT_NO_MOVE_DATA;
    return eval->line == &eval->main_line ? data->plies[ply] : variation_data(eval, data, ply);
}

static pt_cell field_clock(pt_evaluator *eval)
{
    return number_cell(move_data(eval, eval->ply).clock);
}

static pt_cell field_spent(pt_evaluator *eval)
{
    if (!eval->has_spent && pt_evaluator_game_data(eval)) {
        if (eval->game->annotation_count)
            pt_time_spent_fill(eval->game, eval->clocks.plies);
        eval->has_spent = true;
    }
    return number_cell(eval->ply ? move_data(eval, eval->ply).spent : NAN);
}

static pt_cell field_eval(pt_evaluator *eval)
{
    return number_cell(move_data(eval, eval->ply).eval);
}

static pt_cell field_eval_mate(pt_evaluator *eval)
{
    return number_cell(move_data(eval, eval->ply).mate);
}

static pt_cell field_depth(pt_evaluator *eval)
{
    return number_cell(move_data(eval, eval->ply).depth);
}

/* Files do not evaluate the usual starting position, but the first move is judged from it. */
static double judged_centipawns(const pt_game *line, size_t ply, const pt_move_data *data)
{
    double centipawns = pt_centipawns_of(data, pt_game_mover(line, ply));
    return !ply && isnan(centipawns) && !pt_game_has_setup(line) ? PT_START_CENTIPAWNS : centipawns;
}

const double *pt_evaluator_centipawns(pt_evaluator *eval)
{
    const pt_game *game = eval->game;
    const pt_game_data *data = pt_evaluator_game_data(eval);
    double *centipawns =
        data ? pt_arena_alloc(&eval->temporaries, (game->plies + 1) * sizeof *centipawns) : NULL;
    for (size_t ply = 0; centipawns && ply <= game->plies; ply++)
        centipawns[ply] = judged_centipawns(game, ply, &data->plies[ply]);
    return centipawns;
}

/* The evaluations around the current move. */
typedef struct eval_change {
    double before, after;
    pt_color mover;
} eval_change;

static eval_change current_change(pt_evaluator *eval)
{
    const pt_game *line = eval->line->game;
    size_t ply = eval->ply;
    if (!ply)
        return (eval_change){NAN, NAN, PT_WHITE};
    pt_move_data before = move_data(eval, ply - 1);
    pt_move_data after = move_data(eval, ply);
    return (eval_change){judged_centipawns(line, ply - 1, &before),
                         judged_centipawns(line, ply, &after), pt_game_mover(line, ply)};
}

/* An expression sees the same rounded number that a table shows. */
static pt_cell tenths_cell(double value)
{
    return pt_cell_trimmed(round(10 * value) / 10, 1);
}

static pt_cell field_win_chance(pt_evaluator *eval)
{
    pt_move_data data = move_data(eval, eval->ply);
    pt_color mover = pt_game_mover(eval->line->game, eval->ply);
    return tenths_cell(pt_win_chance(pt_centipawns_of(&data, mover)));
}

static pt_cell field_loss(pt_evaluator *eval)
{
    eval_change change = current_change(eval);
    return tenths_cell(pt_centipawn_loss(change.before, change.after, change.mover));
}

static pt_cell field_accuracy(pt_evaluator *eval)
{
    eval_change change = current_change(eval);
    return tenths_cell(pt_move_accuracy(change.before, change.after, change.mover));
}

static const char *const judgement_words[] = {"inaccuracy", "mistake", "blunder", NULL};

static pt_cell field_judgement(pt_evaluator *eval)
{
    eval_change change = current_change(eval);
    pt_judgement judgement = pt_judge_move(change.before, change.after, change.mover);
    return pt_cell_string(judgement ? judgement_words[judgement - PT_INACCURACY] : NULL);
}

static pt_cell over_moves_of(pt_evaluator *eval, pt_color player,
                             double (*measure)(const double *, size_t, pt_color, pt_color))
{
    const pt_game *game = eval->game;
    const double *centipawns = pt_evaluator_centipawns(eval);
    return tenths_cell(centipawns ? measure(centipawns, game->plies, pt_game_mover(game, 1), player)
                                  : NAN);
}

static pt_cell field_white_accuracy(pt_evaluator *eval)
{
    return over_moves_of(eval, PT_WHITE, pt_game_accuracy);
}

static pt_cell field_black_accuracy(pt_evaluator *eval)
{
    return over_moves_of(eval, PT_BLACK, pt_game_accuracy);
}

static pt_cell field_white_loss(pt_evaluator *eval)
{
    return over_moves_of(eval, PT_WHITE, pt_mean_centipawn_loss);
}

static pt_cell field_black_loss(pt_evaluator *eval)
{
    return over_moves_of(eval, PT_BLACK, pt_mean_centipawn_loss);
}

#define TAGS PT_NEEDS_TAGS
#define NOTES PT_NEEDS_COMMENTS, PT_DEPENDS_ON_PLY

/* clang-format off */
const pt_field pt_clock_game_fields[] = {
    {"base",           PT_NUMBER,  TAGS,  PT_DEPENDS_ON_TIME_CONTROL, field_base,           "seconds on the clock at the start", NULL},
    {"increment",      PT_NUMBER,  TAGS,  0,              field_increment,      "seconds added for each move", NULL},
    {"speed",          PT_STRING,  TAGS,  PT_DEPENDS_ON_TIME_CONTROL, field_speed,          "the class of the time control", pt_speed_names},
    {"white_accuracy", PT_NUMBER,  PT_NEEDS_COMMENTS, 0,  field_white_accuracy, "White's accuracy in percent, from the evaluations", NULL},
    {"black_accuracy", PT_NUMBER,  PT_NEEDS_COMMENTS, 0,  field_black_accuracy, "Black's accuracy in percent", NULL},
    {"white_loss",     PT_NUMBER,  PT_NEEDS_COMMENTS, 0,  field_white_loss,     "White's average loss for a move, in centipawns", NULL},
    {"black_loss",     PT_NUMBER,  PT_NEEDS_COMMENTS, 0,  field_black_loss,     "Black's average loss for a move, in centipawns", NULL},
    {0},
};

const pt_field pt_clock_ply_fields[] = {
    {"clock",            PT_NUMBER,  NOTES, field_clock,            "the mover's seconds left", NULL},
    {"spent",            PT_NUMBER,  NOTES, field_spent,            "seconds spent on the move", NULL},
    {"eval",             PT_NUMBER,  NOTES, field_eval,             "the evaluation in pawns, for White", NULL},
    {"eval_mate",        PT_NUMBER,  NOTES, field_eval_mate,        "moves to mate; negative if Black gives it", NULL},
    {"depth",            PT_NUMBER,  NOTES, field_depth,            "the depth of that evaluation", NULL},
    {"win_chance",       PT_NUMBER,  NOTES, field_win_chance,       "White's chance in percent, from the evaluation", NULL},
    {"loss",             PT_NUMBER,  NOTES, field_loss,             "the centipawns that the mover lost by the move", NULL},
    {"accuracy",         PT_NUMBER,  NOTES, field_accuracy,         "the accuracy of the move, in percent", NULL},
    {"judgement",        PT_STRING,  NOTES, field_judgement,        "how bad the move is, by Lichess's rules", judgement_words},
    {0},
};
/* clang-format on */
