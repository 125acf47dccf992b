/* There are three steps. The games are divided by the towns that host a tournament of their own.
 * The games of each host are cut wherever their dates and rounds suggest a new tournament. Then
 * neighbouring parts are joined again if the cut was caused by a wrong date or a long pause. */
#include "stats/editions.h"

#include <stdlib.h>

#include "select/field.h"

/* In days. The summer break between two seasons is longer than SHORT_BREAK, and a break within one
 * season is not longer than LONG_BREAK. */
enum {
    REST_DAY_BREAK = 2,
    SHORT_BREAK = 90,
    LONG_BREAK = 180,
    DAYS_IN_YEAR = 365
};

/* Leap days are ignored, since only the length of breaks matters. */
static unsigned day_number(pt_date date)
{
    static const unsigned before[] = {0, 0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334};
    return date.year * DAYS_IN_YEAR + before[date.month] + date.day;
}

/* What the games of one edition have shown so far. */
typedef struct edition_history {
    pt_pairing *pairings;  /* of the event */
    pt_map highest_rounds; /* from a player to the highest round that the player has played */
    pt_map opponents;      /* from a player and a round to the opponent in that round */
    uint32_t lowest_round, highest_round; /* of the known rounds; 0 if there are none */
    bool failed;
} edition_history;

static void add_to_history(edition_history *past, size_t start, size_t end)
{
    for (const pt_pairing *at = past->pairings + start; at < past->pairings + end; at++) {
        for (pt_color color = PT_WHITE; color <= PT_BLACK; color++) {
            const uint32_t appearance[] = {at->players[color], at->round};
            if (appearance[0] == PT_NO_PLAYER)
                continue;
            uint32_t *highest =
                pt_map_insert(&past->highest_rounds, PT_KEY_OF(appearance[0]), NULL);
            uint32_t *opponent = pt_map_insert(&past->opponents, PT_KEY_OF(appearance), NULL);
            if ((past->failed |= !highest || !opponent))
                return;
            *highest = PT_MAX(*highest, at->round);
            *opponent = at->players[pt_opponent(color)];
        }
        if (at->round && (!past->lowest_round || at->round < past->lowest_round))
            past->lowest_round = at->round;
        past->highest_round = PT_MAX(past->highest_round, at->round);
    }
}

static void clear_history(edition_history *past)
{
    pt_map_free(&past->highest_rounds);
    pt_map_free(&past->opponents);
    past->lowest_round = past->highest_round = 0;
}

/* How many of some pairings stand in each relation to a history. */
typedef struct overlap {
    size_t known;     /* both players are in the history */
    size_t repeated;  /* a player already has a game in that round */
    size_t restarted; /* that player has also played a later round */
    size_t rematches; /* those of RESTARTED in which the same two players met in that round */
    size_t fitting;   /* both players are known, the round is known, and neither has played it */
} overlap;

static overlap compare_with_history(const edition_history *past, size_t start, size_t end)
{
    overlap found = {0};
    for (const pt_pairing *at = past->pairings + start; at < past->pairings + end; at++) {
        bool known = true, repeated = false, restarted = false, rematch = false;
        for (pt_color color = PT_WHITE; color <= PT_BLACK; color++) {
            const uint32_t appearance[] = {at->players[color], at->round};
            const uint32_t *highest = pt_map_find(&past->highest_rounds, PT_KEY_OF(appearance[0]));
            const uint32_t *opponent = pt_map_find(&past->opponents, PT_KEY_OF(appearance));
            known &= highest || appearance[0] == PT_NO_PLAYER;
            if (!at->round || !highest || !opponent)
                continue;
            repeated = true;
            restarted |= *highest > at->round;
            rematch |= *opponent == at->players[pt_opponent(color)];
        }
        found.known += known;
        found.repeated += repeated;
        found.restarted += restarted;
        found.rematches += restarted && rematch;
        found.fitting += known && at->round && !repeated;
    }
    return found;
}

/* The end of the pairings from START on that have the same date. */
static size_t end_of_day(const pt_pairing *pairings, size_t start, size_t limit)
{
    size_t end = start;
    while (end < limit && pt_date_key(pairings[end].date) == pt_date_key(pairings[start].date))
        end++;
    return end;
}

/* Whether the pairings from START to END, which are one day, begin a new edition. GAP is the number
 * of days since the last game, which was played in LAST_YEAR. */
static bool begins_edition(const edition_history *past, size_t start, size_t end, unsigned gap,
                           unsigned last_year)
{
    uint32_t round = 0;
    for (size_t i = start; i < end && !round; i++)
        round = past->pairings[i].round;
    /* A league may rest over the summer, and an archive may have only a few of its games. */
    if (gap > LONG_BREAK)
        return !past->highest_round || round <= past->highest_round ||
               past->pairings[start].date.year != last_year;
    if (!round || round >= past->highest_round || round > past->lowest_round)
        return false;
    /* A postponed game restarts nothing, and one mistyped round is outvoted by the other games of
     * its day. The play-off games of a knockout go back to the round of their match. */
    overlap found = compare_with_history(past, start, end);
    size_t restarted = found.restarted - (gap <= REST_DAY_BREAK ? found.rematches : 0);
    return 2 * restarted > end - start || (gap > SHORT_BREAK && found.known < end - start);
}

/* The end of the edition that begins with pairing START, whose date has a month. */
static size_t end_of_edition(edition_history *past, size_t start, size_t limit)
{
    const pt_pairing *pairings = past->pairings;
    pt_date last = pairings[start].date;
    unsigned longest_gap = 0;
    size_t after_longest_gap = start;
    clear_history(past);
    for (size_t at = start, end = 0; at < limit; at = end) {
        end = end_of_day(pairings, at, limit);
        if (!pairings[at].date.month)
            continue;
        unsigned today = PT_MAX(day_number(pairings[at].date), day_number(last));
        unsigned gap = today - day_number(last);
        if (begins_edition(past, at, end, gap, last.year))
            return at;
        if (gap >= longest_gap) {
            longest_gap = gap;
            after_longest_gap = at;
        }
        /* If the rounds tell nothing, an edition is assumed to last less than a year. */
        if (past->lowest_round == past->highest_round &&
            pairings[end - 1].round <= past->highest_round &&
            today >= day_number(pairings[start].date) + DAYS_IN_YEAR)
            return after_longest_gap;
        last = pairings[at].date;
        add_to_history(past, at, end);
    }
    return limit;
}

/* Sets the FIRST_DAY of the pairings from START to LIMIT, which are in the order of their dates. */
static void cut_by_dates(edition_history *past, size_t start, size_t limit)
{
    pt_pairing *pairings = past->pairings;
    for (size_t i = start, first = start, end = start; i < limit; i++) {
        if (pairings[i].date.month && i >= end)
            end = end_of_edition(past, first = i, limit);
        pairings[i].first_day = pairings[pairings[i].date.month ? first : i].date;
    }
    /* Games with only a year come just before the other games of that year, and games with no date
     * come before all. They join those other games if these are all one edition. The loop goes
     * backwards so that the games with no date see the final editions. */
    for (size_t dated = limit, end = limit; dated > start;) {
        size_t at = dated - 1;
        while (at > start && pt_date_key(pairings[at - 1].date) == pt_date_key(pairings[at].date))
            at--;
        if (dated < limit && pairings[dated].date.year != pairings[at].date.year)
            end = pairings[at].date.year ? dated : limit;
        if (!pairings[at].date.month && dated < end &&
            pt_date_key(pairings[dated].first_day) == pt_date_key(pairings[end - 1].first_day))
            for (size_t i = at; i < dated; i++)
                pairings[i].first_day = pairings[dated].first_day;
        dated = at;
    }
}

/* Whether NAME has a year or a season, such as 2002, 2002-03 or 0203, that began in YEAR or in the
 * two years before. Two years allow for a season that was interrupted. */
static bool names_season(pt_text name, unsigned year)
{
    unsigned number = 0;
    for (size_t i = 0, digits = 0; year && i <= name.size; i++) {
        bool is_digit = i < name.size && pt_is_digit(name.data[i]);
        bool is_two_years = number % 100 == (number / 100 + 1) % 100;
        if (!is_digit && digits == 4 &&
            (year - number <= 2 || (is_two_years && (year + 100 - number / 100) % 100 <= 2)))
            return true;
        number = is_digit ? number * 10 + (unsigned)(name.data[i] - '0') : 0;
        digits = is_digit ? digits + 1 : 0;
    }
    return false;
}

/* Extends *PREVIOUS over NEXT if the two are parts of one tournament. PAST holds the history of
 * *PREVIOUS before the call, and that of the edition to which NEXT belongs after it. */
static bool join_editions(edition_history *past, pt_text name, pt_edition *previous,
                          pt_edition next)
{
    bool is_next_larger = next.end - next.start > previous->end - previous->start;
    const pt_edition large = is_next_larger ? next : *previous;
    const pt_edition small = is_next_larger ? *previous : next;
    if (is_next_larger) {
        clear_history(past);
        add_to_history(past, next.start, next.end);
    }
    size_t games = small.end - small.start;
    overlap found = compare_with_history(past, small.start, small.end);
    bool is_one_season =
        names_season(name, small.first.year) && names_season(name, large.first.year);
    /* A town that hosts a tournament may have its final elsewhere, or be spelled in two ways. */
    bool is_related = past->pairings[small.start].host == past->pairings[large.start].host
                          ? is_one_season
                          : 2 * found.known > games && small.first.year == large.first.year;
    bool joins = 2 * found.fitting > games || (is_related && 2 * found.repeated <= games);
    if (!joins && !is_next_larger)
        clear_history(past);
    if (joins || !is_next_larger)
        add_to_history(past, small.start, small.end);
    /* The dates of a very small part are probably wrong, so they are not used. */
    bool is_stray = 4 * games <= large.end - large.start || !small.first.year;
    if (joins)
        *previous = (pt_edition){is_stray || !previous->first.year ? large.first : previous->first,
                                 is_stray ? large.last : next.last, previous->start, next.end};
    return joins;
}

static int compare_pairings(const void *left, const void *right)
{
    const pt_pairing *a = left;
    const pt_pairing *b = right;
    const uint32_t keys[][2] = {{pt_date_key(a->first_day), pt_date_key(b->first_day)},
                                {a->host, b->host},
                                {pt_date_key(a->date), pt_date_key(b->date)},
                                {a->round, b->round}};
    size_t i = 0;
    while (i + 1 < PT_COUNT(keys) && keys[i][0] == keys[i][1])
        i++;
    return PT_COMPARE(keys[i][0], keys[i][1]);
}

/* The end of the pairings from START on that have the same host and first day. */
static size_t end_of_part(const pt_event *event, size_t start)
{
    const pt_pairing *pairings = event->pairings;
    size_t end = start;
    while (end < event->count && pairings[end].host == pairings[start].host &&
           pt_date_key(pairings[end].first_day) == pt_date_key(pairings[start].first_day))
        end++;
    return end;
}

bool pt_find_editions(pt_event *event, pt_editions *editions)
{
    pt_pairing *pairings = event->pairings;
    edition_history past = {pairings, PT_MAP_OF(uint32_t), .opponents = PT_MAP_OF(uint32_t)};
    if (event->towns.count > 1) {
        past.failed = !pt_find_host_towns(event);
        qsort(pairings, event->count, sizeof *pairings, compare_pairings);
    }
    for (size_t at = 0, end = 0; at < event->count; at = end)
        cut_by_dates(&past, at, end = end_of_part(event, at));
    qsort(pairings, event->count, sizeof *pairings, compare_pairings);
    clear_history(&past);
    editions->count = 0;
    for (size_t at = 0, end = 0; at < event->count && !past.failed; at = end) {
        end = end_of_part(event, at);
        const pt_edition next = {pairings[at].first_day, pairings[end - 1].date, at, end};
        if (!at && end < event->count)
            add_to_history(&past, at, end);
        if (at && join_editions(&past, pt_buffer_text(&event->name),
                                &editions->items[editions->count - 1], next))
            continue;
        past.failed |= !PT_RESERVE(editions->items, editions->capacity, editions->count + 1);
        if (!past.failed)
            editions->items[editions->count++] = next;
    }
    clear_history(&past);
    return !past.failed;
}

void pt_label_edition(pt_buffer *out, const pt_event *event, const pt_editions *editions,
                      size_t index)
{
    if (editions->count == 1)
        return;
    const pt_edition *edition = &editions->items[index];
    pt_date first = edition->first;
    uint32_t host = event->pairings[edition->start].host;
    bool shares_year = (index > 0 && edition[-1].first.year == first.year) ||
                       (index + 1 < editions->count && edition[1].first.year == first.year);
    pt_buffer_add_string(out, out->size ? " (" : "(");
    if (shares_year && host)
        pt_buffer_printf(out, "%.*s, ", PT_TEXT_ARG(pt_map_key(&event->towns, host - 1)));
    if (!first.year)
        pt_buffer_add_string(out, "no date");
    else if (!shares_year && edition->last.year > first.year)
        pt_buffer_printf(out, "%u/%u", first.year, edition->last.year);
    else
        pt_add_date(out, shares_year ? first : (pt_date){.year = first.year});
    pt_buffer_add_char(out, ')');
}

void pt_editions_free(pt_editions *editions)
{
    free(editions->items);
    *editions = (pt_editions){0};
}
