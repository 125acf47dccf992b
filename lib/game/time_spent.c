#include "game/time_spent.h"

#include "game/clock_units.h"

enum {
    ROUNDING = 1,            /* seconds by which rounded clocks may be off */
    HIGHEST_INCREMENT = 120, /* a clock that rises by more has entered a new period */
    MANY_MOVES = 10,         /* among this many moves, at least one is quicker than an increment */
    FIDE_INCREMENT = 30,
    BERSERK_INCREMENTS = 40 /* Lichess does not halve a base of fewer increments */
};

/* One player's time control, and a summary of how that player's clock changes. */
typedef struct side {
    const pt_game *game;
    pt_move_data *plies;
    size_t first_ply;
    bool has_control;
    pt_time_control control;
    bool is_on_lichess;
    size_t steps;             /* how often two of its clocks follow each other */
    size_t rises;             /* how often the second is higher, but not by a period */
    double highest_rise;      /* of those */
    size_t unexplained_rises; /* how often by more than the increment */
} side;

static uint64_t number_of(const side *s, size_t ply)
{
    return s->game->start.move_number + (ply - 1 + s->game->start.turn) / 2;
}

/* How much the clock rose with the move at PLY; NAN if a clock is missing. */
static double rise_at(const side *s, size_t ply)
{
    return ply > 2 ? s->plies[ply].clock - s->plies[ply - 2].clock : NAN;
}

static const pt_period *period_of(const side *s, uint64_t number)
{
    uint64_t last = 0;
    return pt_time_control_period(&s->control, number, &last);
}

static side summarize_side(const pt_game *game, pt_move_data *plies, pt_color color)
{
    side s = {.game = game,
              .plies = plies,
              .first_ply = color == game->start.turn ? 1 : 2,
              .is_on_lichess = pt_game_is_from_lichess(game)};
    s.has_control = pt_time_control_of(game, color, &s.control) &&
                    pt_time_control_infer_unit(game, plies, &s.control);
    if (!s.has_control)
        s.control = (pt_time_control){.count = 1};
    for (size_t ply = s.first_ply + 2; ply <= game->plies; ply += 2) {
        double rise = rise_at(&s, ply);
        s.steps += isnan(rise) ? 0 : 1;
        if (rise > 0 && rise <= HIGHEST_INCREMENT) {
            const pt_period *period = period_of(&s, number_of(&s, ply));
            s.rises++;
            s.highest_rise = fmax(s.highest_rise, rise);
            s.unexplained_rises += !period->moves && rise > period->increment + ROUNDING;
        }
    }
    return s;
}

/* A player who goes berserk in a Lichess arena gives up the increment, and mostly half of the base.
 * Changes the control if this one did. False if that cannot be told. */
static bool allow_for_berserk(side *s)
{
    pt_period *period = s->control.periods;
    if (!s->has_control || s->first_ply > s->game->plies || period->time == 0)
        return true;
    bool is_halved = fabs(s->plies[s->first_ply].clock - period->time / 2) <= 0.5;
    if (is_halved && (s->is_on_lichess || !s->rises)) {
        *period = (pt_period){.time = s->plies[s->first_ply].clock};
        return true;
    }
    if (!s->is_on_lichess || s->rises || period->time >= BERSERK_INCREMENTS * period->increment)
        return true;
    pt_text event = pt_game_tag(s->game, "Event");
    if (!pt_text_find(event, PT_TEXT("ournament")) && !pt_text_find(event, PT_TEXT("rena")))
        return true;
    period->increment = 0;
    return s->steps >= MANY_MOVES;
}

/* Finds FIDE's increment of 30 seconds in a game with no time control. A clock rises by the
 * increment less the time spent. So if the clocks often rise, sometimes by over 25 seconds and
 * never by over 30, no other increment in use fits. Shorter increments are too close together to
 * tell apart. */
static bool has_fide_increment(const side sides[2])
{
    double highest = fmax(sides[0].highest_rise, sides[1].highest_rise);
    return !sides[0].has_control && !sides[1].has_control &&
           sides[0].rises + sides[1].rises >= MANY_MOVES && highest > FIDE_INCREMENT - 5 &&
           highest <= FIDE_INCREMENT;
}

/* Whether the increments that S and its OPPONENT got are known. */
static bool knows_increment(const side *s, const side *opponent)
{
    if (!s->has_control)
        return s->control.periods[0].increment > 0 ||
               (!s->rises && !opponent->rises && s->steps + opponent->steps >= MANY_MOVES);
    /* A few rises may be recording errors, and on Lichess time that the opponent gave. Many
     * show that the tag lacks the increment. */
    size_t unexplained = s->unexplained_rises + opponent->unexplained_rises;
    bool is_tag_wrong =
        !s->is_on_lichess && unexplained >= 2 && 4 * unexplained > s->rises + opponent->rises;
    return !is_tag_wrong && !s->control.is_hourglass && s->control.periods[0].moves != 1;
}

static double first_move_time(const side *s, const side *opponent)
{
    const pt_period *period = s->control.periods;
    double clock = s->plies[s->first_ply].clock;
    if (!s->has_control || s->game->start.move_number != 1 || isnan(clock))
        return NAN;
    /* Servers start the clocks after the first move. Lichess gives a base of 0 a few seconds. */
    if (clock == period->time || (s->is_on_lichess && period->time == 0))
        return 0;
    /* FIDE's clocks add an increment before the first move, as well as after it. */
    double had = period->time + period->increment;
    double other =
        opponent->first_ply <= s->game->plies ? s->plies[opponent->first_ply].clock : NAN;
    if (clock > had || (other > had && opponent->control.periods[0].time == period->time))
        had += period->increment;
    /* A player who seems to have used much more started with less, as in an Armageddon game. */
    return had - clock <= period->time / 6 + 2 * period->increment ? had - clock : NAN;
}

/* Clocks add the time of the next period after move LAST, or with the move after it, or only when
 * the first period's time runs out. Returns the number of the move at which the clock rose, or 0.
 */
static uint64_t find_new_period(const side *s, uint64_t last)
{
    uint64_t next_last = 0;
    const pt_period *next = pt_time_control_period(&s->control, last + 1, &next_last);
    double increment = fmax(next->increment, period_of(s, last)->increment);
    uint64_t first = number_of(s, s->first_ply);
    uint64_t number = PT_MAX(last, first);
    for (size_t ply = s->first_ply + 2 * (number - first);
         ply <= s->game->plies && (!next_last || number < next_last); ply += 2, number++)
        if (rise_at(s, ply) > increment + PT_MIN(ROUNDING, next->time / 10))
            return number;
    return 0;
}

/* The end of the period that was passed last. */
typedef struct period_end {
    uint64_t last;  /* the number of its last move */
    uint64_t added; /* that of the move that got the next period's time; 0 if that is not known */
} period_end;

/* All that was added to the clock with the move at PLY, or NAN. */
static double time_added(const side *s, const side *opponent, size_t ply, period_end *end)
{
    uint64_t number = number_of(s, ply);
    /* With no time control, it is not known whether a new period starts at move 40 or 60. */
    if (!s->has_control && s->control.periods[0].increment > 0 &&
        (number == 40 || number == 41 || number == 60 || number == 61))
        return NAN;
    uint64_t last = 0;
    const pt_period *period = pt_time_control_period(&s->control, number, &last);
    if (number == last) {
        *end = (period_end){last, find_new_period(s, last)};
        /* A long think hides the rise, but both players have the same clock. */
        if (!end->added && find_new_period(opponent, last) == last)
            end->added = last;
    }
    if (!end->last || (end->added ? number != end->added : number > end->last + 1))
        return period->increment;
    const pt_period *next = period_of(s, end->last + 1);
    bool is_known = end->added && next->increment == period_of(s, end->last)->increment;
    return is_known ? next->increment + next->time : NAN;
}

/* Lichess adds no increment after a move that ends the game. Returns what the last move got. */
static double last_increment_on_lichess(const side *s, double increment)
{
    const pt_game *game = s->game;
    if (increment == 0 || rise_at(s, game->plies) > 0)
        return increment;
    pt_position last;
    pt_game_position(game, game->plies, &last);
    if (pt_position_ending(&last) != PT_ONGOING)
        return 0;
    /* A draw may have come with the move, by repetition, or have been agreed after it. */
    return game->result == PT_DRAW ? NAN : increment;
}

static double later_move_time(const side *s, const side *opponent, size_t ply, period_end *end)
{
    double added = time_added(s, opponent, ply, end);
    if (ply == s->game->plies && s->is_on_lichess)
        added = last_increment_on_lichess(s, added);
    return added - rise_at(s, ply);
}

static void fill_side(const side *s, const side *opponent)
{
    period_end end = {0};
    for (size_t ply = s->first_ply; ply <= s->game->plies; ply += 2) {
        double used = ply == s->first_ply ? first_move_time(s, opponent)
                                          : later_move_time(s, opponent, ply, &end);
        /* A move that is quicker than the delay leaves no trace on the clock. */
        double delay = period_of(s, number_of(s, ply))->delay;
        if (delay > 0)
            used = used > 0 ? used + delay : NAN;
        if (isnan(s->plies[ply].spent) && used >= -ROUNDING)
            s->plies[ply].spent = used > 0 ? round(used * 1000) / 1000 : 0;
    }
}

void pt_time_spent_fill(const pt_game *game, pt_move_data *plies)
{
    side sides[2] = {summarize_side(game, plies, PT_WHITE), summarize_side(game, plies, PT_BLACK)};
    if (has_fide_increment(sides))
        sides[0].control.periods[0].increment = sides[1].control.periods[0].increment =
            FIDE_INCREMENT;
    for (size_t i = 0; i < 2; i++)
        if (allow_for_berserk(&sides[i]) && knows_increment(&sides[i], &sides[!i]))
            fill_side(&sides[i], &sides[!i]);
}
