#include "game/clock_units.h"

enum {
    MOST_HOURS = 3 * 60, /* "3:00" as it is parsed; no game starts with 3 hours on a clock */
    FIRST_PLIES = 4,     /* in which the clocks still show about the starting time */
    MANY_TIMES = 16,
    SHORTEST_IN_SECONDS = 30, /* only engines and servers play shorter games */
    LONG_INCREMENT = 10,      /* nobody adds this many seconds to a base of two minutes */
    SECONDS_A_DAY = 24 * 60 * 60
};

static bool has_unknown_unit(pt_time_form form)
{
    return form == PT_TIME_TWO_PART || form == PT_TIME_DGT;
}

/* The parser reads "1:30.25" as 90.25 seconds. This rereads it as 1 hour, 30 minutes, 25 seconds.
 */
static double with_hours(double parsed)
{
    return floor(parsed) * 60 + round((parsed - floor(parsed)) * 100);
}

/* What the clocks of a game, or its times spent, have in common. */
typedef struct summary {
    size_t ambiguous;   /* how many may begin with hours or with minutes */
    double highest;     /* of those, as parsed */
    double hours_sum;   /* of those, if they begin with hours */
    bool has_dgt;       /* one of them looks like a DGT clock's */
    bool shows_minutes; /* another time shows that this writer does not begin with hours */
} summary;

static void add_to_summary(summary *found, double time, pt_time_form form)
{
    if (isnan(time))
        return;
    if (!has_unknown_unit(form)) {
        found->shows_minutes = true;
        return;
    }
    found->ambiguous++;
    found->highest = fmax(found->highest, time);
    found->hours_sum += with_hours(time);
    found->has_dgt |= form == PT_TIME_DGT;
}

/* TOTAL is all the time that a player has, and BASE the time at the start; both may be NAN. */
static pt_leading_unit infer_clock_unit(const summary *clocks, double base, double total)
{
    double in_hours = with_hours(clocks->highest);
    if (!clocks->ambiguous || clocks->shows_minutes || in_hours > 2 * total)
        return PT_LEADING_MINUTES;
    if (!isnan(base))
        return in_hours >= base / 2 || clocks->has_dgt ? PT_LEADING_HOURS : PT_LEADING_UNKNOWN;
    if (clocks->highest >= MOST_HOURS - 10)
        return PT_LEADING_MINUTES;
    return clocks->has_dgt ? PT_LEADING_HOURS : PT_LEADING_UNKNOWN;
}

static pt_leading_unit infer_spent_unit(const summary *spent, pt_leading_unit clock_unit,
                                        double total)
{
    if (spent->shows_minutes || spent->hours_sum > 2 * total)
        return PT_LEADING_MINUTES;
    /* If they began with minutes, these times would add up to a sixtieth of the time allowed, which
     * is unlikely for many moves. It is also unlikely that many fractions all stay below .60. */
    if (clock_unit == PT_LEADING_HOURS ||
        (spent->ambiguous >= MANY_TIMES && (spent->has_dgt || !isnan(total))))
        return PT_LEADING_HOURS;
    return spent->has_dgt ? PT_LEADING_UNKNOWN : PT_LEADING_MINUTES;
}

static bool is_daily_game(const pt_game *game)
{
    pt_text tag = pt_game_tag(game, "TimeControl");
    uint64_t seconds = 0;
    return pt_text_take(&tag, "1/") && pt_text_to_unsigned(tag, &seconds) &&
           seconds >= SECONDS_A_DAY && pt_text_is_caseless(pt_game_tag(game, "Site"), "Chess.com");
}

pt_clock_style pt_clock_style_of(const pt_game *game, const pt_move_data *plies)
{
    pt_clock_style style = {.is_daily = is_daily_game(game)};
    size_t first = 0;
    while (first <= game->plies && !plies[first].clock_form && !plies[first].spent_form)
        first++;
    if (first > game->plies)
        return style;

    summary clocks = {0};
    summary spent = {0};
    for (size_t ply = 0; ply <= game->plies; ply++) {
        add_to_summary(&clocks, plies[ply].clock, plies[ply].clock_form);
        add_to_summary(&spent, plies[ply].spent, plies[ply].spent_form);
    }
    double base = NAN;
    double total = NAN;
    for (pt_color color = PT_WHITE; color <= PT_BLACK; color++) {
        pt_time_control control;
        /* If neither the tag nor clocks such as 1:58.25 show a unit, PGN's seconds are taken. */
        if (pt_time_control_of(game, color, &control) &&
            (pt_time_control_infer_unit(game, NULL, &control) ||
             (clocks.has_dgt && control.periods[0].time >= SHORTEST_IN_SECONDS))) {
            base = fmax(base, control.periods[0].time);
            total = fmax(total, pt_time_control_total(&control, game->plies / 2 + 1));
        }
    }
    style.clock = infer_clock_unit(&clocks, base, total);
    style.spent = infer_spent_unit(&spent, style.clock, total);
    return style;
}

static void apply_unit(pt_leading_unit unit, double *time, pt_time_form *form)
{
    if (has_unknown_unit(*form) && unit != PT_LEADING_MINUTES)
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
    /* Programs that run engine matches write seconds, as PGN requires. */
    return has_depths ? SECONDS : UNKNOWN;
}

static unit unit_by_tags(const pt_game *game, const pt_time_control *control)
{
    const pt_period *first = control->periods;
    if (pt_game_tag(game, "GameDuration").size) /* which cutechess and fastchess write */
        return SECONDS;
    /* Nobody plays with a base that is just a few increments, so 3+2 and 90+10 are minutes. */
    double per_move = first->increment + first->delay;
    if (per_move >= LONG_INCREMENT || (per_move >= 2 && per_move * 6 >= first->time))
        return MINUTES;
    if (first->time < SHORTEST_IN_SECONDS || first->moves > 1)
        return UNKNOWN;
    /* Clubs use no increment as short as 1 second, and 60+0 and its like are how servers write
     * their usual bullet games. But 45+5, 90+0 and 60 may be either unit. */
    bool is_bullet = (first->time == 30 || first->time == 60 || first->time == 120) &&
                     per_move <= 2 && pt_text_find(pt_game_tag(game, "TimeControl"), PT_TEXT("+"));
    return is_bullet || first->moves == 1 || (per_move > 0 && per_move < 2) ? SECONDS : UNKNOWN;
}

bool pt_time_control_infer_unit(const pt_game *game, const pt_move_data *plies,
                                pt_time_control *control)
{
    if (!control->may_be_minutes)
        return true;
    unit found = plies ? unit_by_moves(game, plies, control) : UNKNOWN;
    if (found == UNKNOWN)
        found = unit_by_tags(game, control);
    for (size_t i = 0; found == MINUTES && i < control->count; i++)
        control->periods[i].time *= 60;
    control->may_be_minutes = found == UNKNOWN;
    return found != UNKNOWN;
}
