#include "game/clock_units.h"

enum {
    MOST_HOURS = 3 * 60, /* as a parsed time: no clock shows 3:00 for hours */
    FIRST_PLIES = 4,     /* in which the clocks still show about the starting time */
    MANY_TIMES = 16,
    SHORTEST_IN_SECONDS = 30, /* only engines and servers play shorter games */
    DAY = 24 * 60 * 60
};

static bool has_open_unit(pt_time_form form)
{
    return form == PT_TIME_TWO_PART || form == PT_TIME_DGT;
}

/* The seconds of a PARSED time, if it begins with hours. */
static double with_hours(double parsed)
{
    return floor(parsed) * 60 + round((parsed - floor(parsed)) * 100);
}

/* What the clocks of a game, or its times spent, have in common. */
typedef struct survey {
    size_t open;        /* how many have an open unit */
    double highest;     /* of those, as parsed */
    double hours_sum;   /* of those, if they begin with hours */
    bool has_dgt;       /* one of them looks like a DGT clock's */
    bool shows_minutes; /* another time shows that this writer does not begin with hours */
} survey;

static void add_to_survey(survey *found, double time, pt_time_form form)
{
    if (isnan(time))
        return;
    if (!has_open_unit(form)) {
        found->shows_minutes = true;
        return;
    }
    found->open++;
    found->highest = fmax(found->highest, time);
    found->hours_sum += with_hours(time);
    found->has_dgt |= form == PT_TIME_DGT;
}

/* TOTAL is all the time that a player has, and BASE the time at the start; both may be NAN. */
static pt_leading_unit judge_clocks(const survey *clocks, double base, double total)
{
    double in_hours = with_hours(clocks->highest);
    if (!clocks->open || clocks->shows_minutes || in_hours > 2 * total)
        return PT_LEADING_MINUTES;
    if (!isnan(base))
        return in_hours >= base / 2 || clocks->has_dgt ? PT_LEADING_HOURS : PT_LEADING_UNKNOWN;
    if (clocks->highest >= MOST_HOURS - 10)
        return PT_LEADING_MINUTES;
    return clocks->has_dgt ? PT_LEADING_HOURS : PT_LEADING_UNKNOWN;
}

static pt_leading_unit judge_spent(const survey *spent, pt_leading_unit clock_unit, double total)
{
    if (spent->shows_minutes || spent->hours_sum > 2 * total)
        return PT_LEADING_MINUTES;
    /* Many moves that would together take under a minute of each hour are no real game. Nor do
     * many fractions all stay below .60 by chance. */
    if (clock_unit == PT_LEADING_HOURS ||
        (spent->open >= MANY_TIMES && (spent->has_dgt || !isnan(total))))
        return PT_LEADING_HOURS;
    return spent->has_dgt ? PT_LEADING_UNKNOWN : PT_LEADING_MINUTES;
}

static bool is_daily_game(const pt_game *game)
{
    pt_text tag = pt_game_tag(game, "TimeControl");
    uint64_t seconds = 0;
    return pt_text_take(&tag, "1/") && pt_text_to_unsigned(tag, &seconds) && seconds >= DAY &&
           pt_text_is_caseless(pt_game_tag(game, "Site"), "Chess.com");
}

pt_clock_style pt_clock_style_of(const pt_game *game, const pt_move_data *plies)
{
    pt_clock_style style = {.is_daily = is_daily_game(game)};
    size_t first = 0;
    while (first <= game->plies && !plies[first].clock_form && !plies[first].spent_form)
        first++;
    if (first > game->plies)
        return style;

    survey clocks = {0};
    survey spent = {0};
    for (size_t ply = 0; ply <= game->plies; ply++) {
        add_to_survey(&clocks, plies[ply].clock, plies[ply].clock_form);
        add_to_survey(&spent, plies[ply].spent, plies[ply].spent_form);
    }
    double base = NAN;
    double total = NAN;
    for (pt_color color = PT_WHITE; color <= PT_BLACK; color++) {
        pt_time_control control;
        if (pt_time_control_of(game, color, &control) &&
            pt_time_control_infer_unit(game, NULL, &control)) {
            base = fmax(base, control.periods[0].time);
            total = fmax(total, pt_time_control_total(&control, game->plies / 2 + 1));
        }
    }
    style.clock = judge_clocks(&clocks, base, total);
    style.spent = judge_spent(&spent, style.clock, total);
    return style;
}

static void apply_unit(pt_leading_unit unit, double *time, pt_time_form *form)
{
    if (has_open_unit(*form) && unit != PT_LEADING_MINUTES)
        *time = unit == PT_LEADING_HOURS ? with_hours(*time) : NAN;
    *form = PT_TIME_CERTAIN;
}

void pt_clock_style_apply(const pt_clock_style *style, pt_move_data *data)
{
    apply_unit(style->clock, &data->clock, &data->clock_form);
    apply_unit(style->spent, &data->spent, &data->spent_form);
    if (style->is_daily && !isnan(data->clock)) {
        data->spent = isnan(data->spent) ? round(data->clock * 10) : data->spent;
        data->clock = NAN;
    }
}

typedef enum unit {
    SECONDS,
    MINUTES,
    UNKNOWN
} unit;

static unit unit_by_moves(const pt_game *game, const pt_move_data *plies,
                          const pt_time_control *control)
{
    double base = control->periods[0].time;
    double spent = 0;
    bool has_depths = false;
    for (size_t ply = 1; ply <= game->plies; ply++) {
        double clock = plies[ply].clock;
        /* This is the most that a clock could show, twice over, if the unit were seconds. */
        double most = 2 * pt_time_control_total(control, game->start.move_number + ply / 2);
        if (ply <= FIRST_PLIES && game->start.move_number == 1 && !isnan(clock))
            return clock > base * 60 / 2 ? MINUTES : clock <= most ? SECONDS : UNKNOWN;
        spent += isnan(plies[ply].spent) ? 0 : plies[ply].spent;
        if (clock > most || spent > 2 * most)
            return MINUTES;
        has_depths |= !isnan(plies[ply].depth) && !isnan(plies[ply].spent);
    }
    /* Match programs keep to the standard. */
    return has_depths ? SECONDS : UNKNOWN;
}

static unit unit_by_tags(const pt_game *game, const pt_time_control *control)
{
    const pt_period *first = control->periods;
    if (pt_game_tag(game, "GameDuration").size) /* which cutechess and fastchess write */
        return SECONDS;
    /* Nobody at a board plays with a base that is just a few increments: 90+30, 15+10, 3+2. */
    double per_move = first->increment + first->delay;
    if (per_move >= 2 && per_move * 6 >= first->time)
        return MINUTES;
    return first->time < SHORTEST_IN_SECONDS || first->moves > 1 ? UNKNOWN : SECONDS;
}

bool pt_time_control_infer_unit(const pt_game *game, const pt_move_data *plies,
                                pt_time_control *control)
{
    if (!control->may_be_minutes)
        return true;
    unit found = plies ? unit_by_moves(game, plies, control) : UNKNOWN;
    if (found == UNKNOWN)
        found = unit_by_tags(game, control);
    if (found == MINUTES)
        pt_time_control_use_minutes(control);
    control->may_be_minutes = found == UNKNOWN;
    return found != UNKNOWN;
}
