#include "stats/editions.h"

#include <stdlib.h>

/* In days. The summer break between two seasons is longer than the first, and no break within one
 * season is longer than the second. */
enum {
    SHORT_BREAK = 90,
    LONG_BREAK = 180,
    DAYS_IN_YEAR = 365
};

#define UNASSIGNED UINT32_MAX

static uint32_t date_order(pt_date date)
{
    return date.year << 16 | date.month << 8 | date.day;
}

/* Leap days are ignored, since only the length of long breaks matters. DATE has a month. */
static unsigned day_number(pt_date date)
{
    static const unsigned before[] = {0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334};
    return date.year * DAYS_IN_YEAR + before[date.month - 1] + date.day;
}

/* The pairings from START to END of an event, which have one date. */
typedef struct day {
    size_t start, end;
    pt_date date;
    uint32_t lowest_round, highest_round; /* of the known ones; 0 if there are none */
} day;

static day day_at(const pt_event *event, size_t start)
{
    day found = {start, start, .date = event->pairings[start].date};
    for (; found.end < event->count &&
           date_order(event->pairings[found.end].date) == date_order(found.date);
         found.end++) {
        found.highest_round = event->pairings[found.end].round;
        if (!found.lowest_round)
            found.lowest_round = found.highest_round;
    }
    return found;
}

/* What the days of one edition have shown so far. */
typedef struct history {
    pt_map highest_rounds; /* of each player */
    pt_map appearances;    /* a set of players, each with a round */
    uint32_t lowest_round, highest_round;
    unsigned year; /* of the latest day */
    bool failed;
} history;

#define KEY_OF(value) ((pt_text){(const char *)&(value), sizeof(value)})

/* NULL if PLAYER has not played yet. */
static const uint32_t *highest_round_of(const history *past, uint32_t player)
{
    return pt_map_find(&past->highest_rounds, KEY_OF(player));
}

/* Whether PLAYER has played in ROUND and gone on to a later one. In a knockout, several days in a
 * row have the same round. */
static bool has_completed(const history *past, uint32_t player, uint32_t round)
{
    const uint32_t appearance[] = {player, round};
    const uint32_t *highest = highest_round_of(past, player);
    return round && highest && *highest > round &&
           pt_map_find(&past->appearances, KEY_OF(appearance));
}

static void add_appearance(history *past, uint32_t player, uint32_t round)
{
    const uint32_t appearance[] = {player, round};
    uint32_t *highest = pt_map_insert(&past->highest_rounds, KEY_OF(player), NULL);
    if (highest && pt_map_insert(&past->appearances, KEY_OF(appearance), NULL))
        *highest = PT_MAX(*highest, round);
    else
        past->failed = true;
}

static void add_day(history *past, const pt_event *event, day next)
{
    for (size_t i = next.start; i < next.end; i++)
        for (pt_color color = PT_WHITE; color <= PT_BLACK; color++)
            if (event->pairings[i].players[color] != PT_NO_PLAYER)
                add_appearance(past, event->pairings[i].players[color], event->pairings[i].round);
    if (next.lowest_round && (!past->lowest_round || next.lowest_round < past->lowest_round))
        past->lowest_round = next.lowest_round;
    past->year = next.date.year;
    past->highest_round = PT_MAX(past->highest_round, next.highest_round);
}

static void forget(history *past)
{
    pt_map_free(&past->highest_rounds);
    pt_map_free(&past->appearances);
    past->lowest_round = past->highest_round = 0;
}

/* Whether most games of NEXT have a player who has already completed that round. A postponed game
 * has none, and one mistyped round is outvoted by the other games of its day. */
static bool repeats_rounds(const history *past, const pt_event *event, day next)
{
    size_t repeats = 0;
    for (size_t i = next.start; i < next.end; i++) {
        const pt_pairing *pairing = &event->pairings[i];
        repeats += has_completed(past, pairing->players[PT_WHITE], pairing->round) ||
                   has_completed(past, pairing->players[PT_BLACK], pairing->round);
    }
    return 2 * repeats > next.end - next.start;
}

/* Whether all players of NEXT are in the edition already. */
static bool has_entrants(const history *past, const pt_event *event, day next)
{
    for (size_t i = next.start; i < next.end; i++)
        for (pt_color color = PT_WHITE; color <= PT_BLACK; color++)
            if (event->pairings[i].players[color] != PT_NO_PLAYER &&
                !highest_round_of(past, event->pairings[i].players[color]))
                return false;
    return true;
}

/* Whether NEXT is the edition's following round. */
static bool resumes(const history *past, const pt_event *event, day next)
{
    return past->highest_round && next.lowest_round == past->highest_round + 1 &&
           has_entrants(past, event, next);
}

/* GAP is the number of days since the edition's last game. */
static bool begins_edition(const history *past, const pt_event *event, day next, unsigned gap)
{
    if (gap > LONG_BREAK) {
        /* A league may rest over the summer, and an archive may have few of its games. */
        bool goes_on = past->highest_round && next.lowest_round > past->highest_round &&
                       next.date.year == past->year;
        return !goes_on && !resumes(past, event, next);
    }
    if (!next.lowest_round || next.lowest_round >= past->highest_round ||
        next.lowest_round > past->lowest_round)
        return false;
    return repeats_rounds(past, event, next) ||
           (gap > SHORT_BREAK && !has_entrants(past, event, next));
}

/* The end of the edition that begins with the pairing START, which has a month. */
static size_t end_of_edition(history *past, const pt_event *event, size_t start)
{
    unsigned first = day_number(event->pairings[start].date);
    unsigned last = first;
    unsigned longest_gap = 0;
    size_t after_longest_gap = start;
    forget(past);
    for (size_t at = start; at < event->count;) {
        day next = day_at(event, at);
        at = next.end;
        if (!next.date.month)
            continue;
        unsigned gap = PT_MAX(day_number(next.date), last) - last;
        if (begins_edition(past, event, next, gap))
            return next.start;
        if (gap >= longest_gap) {
            longest_gap = gap;
            after_longest_gap = next.start;
        }
        last += gap;
        /* Without rounds to go by, an edition lasts less than a year. */
        if (past->lowest_round == past->highest_round &&
            next.highest_round <= past->highest_round && last - first >= DAYS_IN_YEAR)
            return after_longest_gap;
        add_day(past, event, next);
    }
    return event->count;
}

static bool add_edition(pt_editions *editions, pt_date first)
{
    if (!PT_RESERVE(editions->items, editions->capacity, editions->count + 1))
        return false;
    editions->items[editions->count++] = (pt_edition){.first = first, .last = first};
    return true;
}

static bool assign_full_dates(history *past, pt_event *event, pt_editions *editions)
{
    for (size_t i = 0, end = 0; i < event->count; i++) {
        pt_pairing *pairing = &event->pairings[i];
        if (!pairing->date.month)
            continue;
        if (i >= end) {
            end = end_of_edition(past, event, i);
            if (!add_edition(editions, pairing->date))
                return false;
        }
        pairing->edition = (uint32_t)editions->count - 1;
        editions->items[pairing->edition].last = pairing->date;
    }
    return true;
}

/* The only one among the first COUNT editions that has games in this year, or UNASSIGNED. */
static uint32_t only_edition_in(const pt_editions *editions, size_t count, unsigned year)
{
    uint32_t found = UNASSIGNED;
    for (uint32_t i = 0; i < count; i++) {
        if (year < editions->items[i].first.year || year > editions->items[i].last.year)
            continue;
        if (found != UNASSIGNED)
            return UNASSIGNED;
        found = i;
    }
    return found;
}

static void assign_day(pt_event *event, day games, uint32_t edition)
{
    for (size_t i = games.start; i < games.end; i++)
        event->pairings[i].edition = edition;
}

/* For the games of which only the year is known. */
static bool assign_years(history *past, pt_event *event, pt_editions *editions)
{
    size_t fully_dated = editions->count;
    forget(past);
    for (size_t at = 0; at < event->count;) {
        day next = day_at(event, at);
        at = next.end;
        if (!next.date.year || next.date.month)
            continue;
        uint32_t edition = only_edition_in(editions, fully_dated, next.date.year);
        if (edition == UNASSIGNED) {
            bool is_over_new_year =
                resumes(past, event, next) &&
                editions->items[editions->count - 1].last.year + 1 == next.date.year;
            if (!is_over_new_year) {
                forget(past);
                if (!add_edition(editions, next.date))
                    return false;
            }
            edition = (uint32_t)editions->count - 1;
            editions->items[edition].last = next.date;
            add_day(past, event, next);
        }
        assign_day(event, next, edition);
    }
    return true;
}

static bool assign_undated(pt_event *event, pt_editions *editions)
{
    day undated = day_at(event, 0);
    if (undated.date.year)
        return true;
    if (editions->count != 1 && !add_edition(editions, undated.date))
        return false;
    assign_day(event, undated, (uint32_t)editions->count - 1);
    return true;
}

static int compare_pairings(const void *left, const void *right)
{
    uint32_t a = ((const pt_pairing *)left)->edition;
    uint32_t b = ((const pt_pairing *)right)->edition;
    return (a > b) - (a < b);
}

static int compare_editions(const void *left, const void *right)
{
    uint32_t a = date_order(((const pt_edition *)left)->first);
    uint32_t b = date_order(((const pt_edition *)right)->first);
    return (a > b) - (a < b);
}

bool pt_find_editions(pt_event *event, pt_editions *editions)
{
    history past = {.highest_rounds = PT_MAP_OF(uint32_t)};
    editions->count = 0;
    bool enough = assign_full_dates(&past, event, editions) &&
                  assign_years(&past, event, editions) && assign_undated(event, editions);
    forget(&past);
    if (!enough || past.failed)
        return false;
    if (editions->count > 1)
        qsort(event->pairings, event->count, sizeof(pt_pairing), compare_pairings);
    for (size_t i = 0; i < event->count; i++) {
        pt_edition *edition = &editions->items[event->pairings[i].edition];
        if (!edition->count++)
            edition->start = i;
    }
    qsort(editions->items, editions->count, sizeof(pt_edition), compare_editions);
    return true;
}

void pt_label_edition(pt_buffer *out, const pt_editions *editions, size_t index)
{
    if (editions->count == 1)
        return;
    const pt_edition *edition = &editions->items[index];
    pt_date first = edition->first;
    bool shares_year = (index > 0 && edition[-1].first.year == first.year) ||
                       (index + 1 < editions->count && edition[1].first.year == first.year);
    pt_buffer_add_string(out, out->size ? " (" : "(");
    if (!first.year)
        pt_buffer_add_string(out, "no date");
    else if (shares_year && first.day)
        pt_buffer_printf(out, "%u-%02u-%02u", first.year, first.month, first.day);
    else if (shares_year && first.month)
        pt_buffer_printf(out, "%u-%02u", first.year, first.month);
    else if (edition->last.year != first.year)
        pt_buffer_printf(out, "%u/%u", first.year, edition->last.year);
    else
        pt_buffer_printf(out, "%u", first.year);
    pt_buffer_add_char(out, ')');
}

void pt_editions_free(pt_editions *editions)
{
    free(editions->items);
    *editions = (pt_editions){0};
}
