#include "select/clock_fields.h"

#include "select/scope.h"
#include "select/tags.h"

void pt_clock_cache_reset(pt_clock_cache *cache)
{
    for (size_t i = 0; i < PT_COUNT(cache->recent); i++)
        cache->recent[i].tenant = 0;
}

void pt_clock_cache_free(pt_clock_cache *cache)
{
    *cache = (pt_clock_cache){0};
}

static pt_cell field_base(pt_scope *scope)
{
    pt_time_control control;
    bool known = pt_time_control_parse(pt_game_tag(scope->game, "TimeControl"), &control);
    return known ? pt_cell_trimmed(control.base, 3) : pt_cell_missing();
}

static pt_cell field_increment(pt_scope *scope)
{
    pt_time_control control;
    bool known = pt_time_control_parse(pt_game_tag(scope->game, "TimeControl"), &control);
    return known ? pt_cell_trimmed(control.increment, 3) : pt_cell_missing();
}

static pt_cell field_speed(pt_scope *scope)
{
    return pt_cell_string(pt_game_speed(scope->game));
}

static pt_remarks remarks_at(pt_scope *scope, size_t ply)
{
    pt_track *track = scope->track;
    struct pt_ply_remarks *recent = &track->clocks.recent[ply % PT_COUNT(track->clocks.recent)];
    if (recent->tenant == ply + 1)
        return recent->remarks;
    *recent = (struct pt_ply_remarks){.tenant = ply + 1};
    pt_color mover = (pt_color)((track->game->start.turn + ply + 1) % 2);
    size_t cursor = 0;
    for (const pt_note *note; (note = pt_scope_note(scope, ply, &cursor));)
        if (note->kind == PT_NOTE_COMMENT)
            pt_remarks_read(note->text, mover, &recent->remarks);
    return recent->remarks;
}

static pt_cell remark(bool known, double value)
{
    return known ? pt_cell_trimmed(value, 3) : pt_cell_missing();
}

static pt_cell field_clock(pt_scope *scope)
{
    pt_remarks remarks = remarks_at(scope, scope->ply);
    return remark(remarks.has_clock, remarks.clock);
}

static pt_cell field_spent(pt_scope *scope)
{
    if (!scope->ply)
        return pt_cell_missing();
    pt_remarks now = remarks_at(scope, scope->ply);
    pt_remarks earlier = scope->ply > 2 ? remarks_at(scope, scope->ply - 2) : (pt_remarks){0};
    pt_time_control control = {0};
    bool timed = pt_time_control_parse(pt_game_tag(scope->game, "TimeControl"), &control);
    double spent = 0;
    bool known =
        pt_time_spent(&now, scope->ply > 2 ? &earlier : NULL, timed ? &control : NULL, &spent);
    return remark(known, spent);
}

static pt_cell field_eval(pt_scope *scope)
{
    pt_remarks remarks = remarks_at(scope, scope->ply);
    return remark(remarks.has_eval, remarks.eval);
}

static pt_cell field_eval_mate(pt_scope *scope)
{
    pt_remarks remarks = remarks_at(scope, scope->ply);
    return remark(remarks.has_mate, remarks.mate);
}

static pt_cell field_depth(pt_scope *scope)
{
    pt_remarks remarks = remarks_at(scope, scope->ply);
    return remark(remarks.has_depth, remarks.depth);
}

#define TAGS PT_NEEDS_TAGS
#define NOTES PT_NEEDS_COMMENTS, PT_OF_PLY

/* clang-format off */
const pt_field pt_clock_game_fields[] = {
    {"base",           PT_NUMBER,  TAGS,  0,              field_base,           "seconds on the clock at the start", NULL},
    {"increment",      PT_NUMBER,  TAGS,  0,              field_increment,      "seconds added for each move", NULL},
    {"speed",          PT_STRING,  TAGS,  0,              field_speed,          "the class of the time control", pt_speed_names},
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
