#include "curate/names/career.h"

#include <limits.h>
#include <stdlib.h>

enum {
    /* In years. */
    LONGEST_CAREER = 75,
    LONGEST_BREAK = 40,
    LONGEST_LIKELY_BREAK = 20,
    SAME_PERIOD = 5,
    YEARS_OF_GAIN = 2,
    RATING_PERIOD = 10, /* ratings that are further apart in time say nothing */

    /* In rating points, for the same year. */
    CLOSE_RATING = 30,
    SIMILAR_RATING = 80,
    GAIN_PER_YEAR = 50,
    OTHER_RATING = 180,
    OTHER_PER_YEAR = 50,

    MANY_OPPONENTS = 4,
    /* Files have errors, so one odd rating in so many, or one odd round, is no objection. */
    RATINGS_PER_ERROR = 8,
    GAMES_PER_ERROR = 100
};

static uint64_t make_pair(uint32_t first, uint32_t second)
{
    return (uint64_t)first << 32 | second;
}

static uint32_t first_of(uint64_t pair)
{
    return (uint32_t)(pair >> 32);
}

static int compare_pairs(const void *left, const void *right)
{
    uint64_t a = *(const uint64_t *)left;
    uint64_t b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

static void sort_pairs(pt_pair_set *set)
{
    if (set->sorted_count == set->count)
        return;
    qsort(set->items, set->count, sizeof *set->items, compare_pairs);
    size_t count = 1;
    for (size_t i = 1; i < set->count; i++)
        if (set->items[i] != set->items[count - 1])
            set->items[count++] = set->items[i];
    set->sorted_count = set->count = count;
}

static bool add_pair(pt_pair_set *set, uint64_t pair)
{
    if (set->count && set->items[set->count - 1] == pair)
        return true;
    if (!PT_RESERVE(set->items, set->capacity, set->count + 1))
        return false;
    set->items[set->count++] = pair;
    return true;
}

/* The index of the first item that is not less than PAIR. */
static size_t lower_bound(const pt_pair_set *set, uint64_t pair)
{
    size_t low = 0;
    for (size_t high = set->count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (set->items[middle] < pair)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* The number of items whose first number is FIRST. *START gets the index of the first of them. */
static size_t find_first(const pt_pair_set *set, uint32_t first, size_t *start)
{
    size_t end = *start = lower_bound(set, make_pair(first, 0));
    while (end < set->count && first_of(set->items[end]) == first)
        end++;
    return end - *start;
}

bool pt_career_add(pt_career *career, const pt_career_game *game)
{
    career->games++;
    return (!game->year || add_pair(&career->ratings, make_pair(game->year, game->rating))) &&
           (!game->round || add_pair(&career->rounds, make_pair(game->round, game->opponent))) &&
           add_pair(&career->opponents, make_pair(game->opponent_key, game->opponent));
}

static bool add_pairs(pt_pair_set *set, const pt_pair_set *other)
{
    for (size_t i = 0; i < other->count; i++)
        if (!add_pair(set, other->items[i]))
            return false;
    return true;
}

bool pt_career_merge(pt_career *career, const pt_career *other)
{
    career->games += other->games;
    return add_pairs(&career->ratings, &other->ratings) &&
           add_pairs(&career->opponents, &other->opponents) &&
           add_pairs(&career->rounds, &other->rounds);
}

void pt_career_free(pt_career *career)
{
    free(career->ratings.items);
    free(career->opponents.items);
    free(career->rounds.items);
    *career = (pt_career){0};
}

bool pt_career_has_opponent(pt_career *career, uint32_t opponent, uint32_t opponent_key)
{
    sort_pairs(&career->opponents);
    uint64_t pair = make_pair(opponent_key, opponent);
    size_t at = lower_bound(&career->opponents, pair);
    return at < career->opponents.count && career->opponents.items[at] == pair;
}

bool pt_career_years(pt_career *career, unsigned *first, unsigned *last)
{
    pt_pair_set *set = &career->ratings;
    sort_pairs(set);
    *first = set->count ? first_of(set->items[0]) : 0;
    *last = set->count ? first_of(set->items[set->count - 1]) : 0;
    return set->count > 0;
}

static unsigned distance(unsigned a, unsigned b)
{
    return a > b ? a - b : b - a;
}

/* The fewest years between a game of A and one of B. It is 0 if either has no years, and UINT_MAX
 * if together they last longer than a career can. */
static unsigned years_apart(pt_career *a, pt_career *b)
{
    unsigned first[2];
    unsigned last[2];
    bool has_years = pt_career_years(a, &first[0], &last[0]);
    if (!pt_career_years(b, &first[1], &last[1]) || !has_years)
        return 0;
    unsigned span = PT_MAX(last[0], last[1]) - PT_MIN(first[0], first[1]);
    if (span > LONGEST_CAREER && span > PT_MAX(last[0] - first[0], last[1] - first[1]))
        return UINT_MAX;
    unsigned fewest = UINT_MAX;
    for (size_t i = 0; i < a->ratings.count; i++) {
        uint32_t year = first_of(a->ratings.items[i]);
        size_t at = lower_bound(&b->ratings, make_pair(year, 0));
        for (size_t k = at - (at > 0); k <= at && k < b->ratings.count; k++)
            fewest = PT_MIN(fewest, distance(year, first_of(b->ratings.items[k])));
    }
    return fewest;
}

/* The rating in YEAR that is nearest to RATING, or 0 if that year has none. */
static unsigned nearest_rating(const pt_pair_set *ratings, uint32_t year, uint32_t rating)
{
    unsigned nearest = 0;
    size_t at = lower_bound(ratings, make_pair(year, rating));
    for (size_t i = at - (at > 0); i <= at && i < ratings->count; i++) {
        uint32_t other = (uint32_t)ratings->items[i];
        if (first_of(ratings->items[i]) == year && other &&
            (!nearest || distance(rating, other) < distance(rating, nearest)))
            nearest = other;
    }
    return nearest;
}

typedef struct rating_votes {
    size_t compared, close, similar, other;
    unsigned years; /* between the ratings that were compared */
} rating_votes;

static void add_vote(rating_votes *votes, unsigned earlier, unsigned later)
{
    unsigned points = distance(earlier, later);
    /* A young player gains much more in a year than anybody loses. */
    unsigned gain = later > earlier ? PT_MIN(votes->years, YEARS_OF_GAIN) * GAIN_PER_YEAR : 0;
    votes->compared++;
    votes->close += votes->years <= 2 && points <= CLOSE_RATING;
    votes->similar += points <= SIMILAR_RATING + gain;
    votes->other += points > OTHER_RATING + gain + votes->years * OTHER_PER_YEAR;
}

/* Compares the ratings of NAME and PERSON where their careers are nearest in time. */
static rating_votes compare_ratings(const pt_pair_set *name, const pt_pair_set *person)
{
    for (unsigned years = 0; years <= RATING_PERIOD; years++) {
        rating_votes votes = {.years = years};
        for (size_t i = 0; i < name->count; i++) {
            uint32_t year = first_of(name->items[i]);
            uint32_t rating = (uint32_t)name->items[i];
            unsigned before = rating ? nearest_rating(person, year - years, rating) : 0;
            unsigned after = rating ? nearest_rating(person, year + years, rating) : 0;
            if (before)
                add_vote(&votes, before, rating);
            else if (after)
                add_vote(&votes, rating, after);
        }
        if (votes.compared)
            return votes;
    }
    return (rating_votes){0};
}

/* Returns how many opponents of A have the surname of one of B. *COUNT gets how many A has. */
static size_t count_common_opponents(const pt_pair_set *a, const pt_pair_set *b, size_t *count)
{
    size_t common = 0;
    size_t start = 0;
    *count = 0;
    for (size_t i = 0; i < a->count; i++) {
        uint32_t key = first_of(a->items[i]);
        if (!key || (i && key == first_of(a->items[i - 1])))
            continue;
        ++*count;
        common += find_first(b, key, &start) > 0;
    }
    return common;
}

typedef struct round_votes {
    size_t same_game, other_game;
} round_votes;

/* A round in which one name has several opponents says nothing. It is a simultaneous display, or
 * has a wrong number. */
static round_votes compare_rounds(const pt_pair_set *a, const pt_pair_set *b,
                                  pt_opponent_test *is_same, const void *context)
{
    round_votes votes = {0};
    for (size_t i = 0, count = 0; i < a->count; i += count) {
        size_t at = 0;
        uint32_t round = first_of(a->items[i]);
        count = find_first(a, round, &at);
        if (count != 1 || find_first(b, round, &at) != 1)
            continue;
        if (is_same(context, (uint32_t)a->items[i], (uint32_t)b->items[at]))
            votes.same_game++;
        else
            votes.other_game++;
    }
    return votes;
}

pt_career_match pt_careers_compare(pt_career *name, pt_career *person, pt_opponent_test *is_same,
                                   const void *context)
{
    unsigned years = years_apart(name, person);
    if (years > LONGEST_BREAK)
        return (pt_career_match){.fit = PT_FIT_IMPOSSIBLE};
    pt_pair_set *sets[] = {&name->opponents, &name->rounds, &person->opponents, &person->rounds};
    for (size_t i = 0; i < PT_COUNT(sets); i++)
        sort_pairs(sets[i]);
    rating_votes ratings = compare_ratings(&name->ratings, &person->ratings);
    round_votes rounds = compare_rounds(&name->rounds, &person->rounds, is_same, context);
    size_t opponents = 0;
    pt_career_match match = {
        .fit = PT_FIT_POOR,
        .common_opponents =
            count_common_opponents(&name->opponents, &person->opponents, &opponents),
        .years_agree = years <= SAME_PERIOD && name->ratings.count && person->ratings.count,
        .ratings_agree = ratings.similar * 2 > ratings.compared,
    };
    bool has_many_opponents = match.common_opponents >= MANY_OPPONENTS && match.years_agree;
    bool is_close = ratings.close > 1 && ratings.close * 2 > ratings.compared;
    if (rounds.other_game * GAMES_PER_ERROR > PT_MIN(name->games, person->games))
        match.objection = "two games in one round";
    else if (ratings.other && ratings.other == ratings.compared && !has_many_opponents)
        match.fit = PT_FIT_IMPOSSIBLE;
    else if (ratings.other * RATINGS_PER_ERROR > ratings.compared)
        match.objection = "other ratings";
    else if (years > LONGEST_LIKELY_BREAK)
        match.objection = "other years";
    else if (rounds.same_game)
        match.fit = PT_FIT_SAME_GAME;
    else if (match.ratings_agree)
        match.fit = is_close || has_many_opponents ? PT_FIT_CLOSE : PT_FIT_RATINGS;
    else if (has_many_opponents && match.common_opponents * 3 >= opponents)
        match.fit = PT_FIT_CLOSE;
    else
        match.fit = years <= SAME_PERIOD && (!ratings.compared || ratings.years) ? PT_FIT_YEARS
                                                                                 : PT_FIT_POSSIBLE;
    return match;
}
