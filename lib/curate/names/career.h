/* What the games show about one name or one person: the years, ratings, opponents and rounds. Two
 * careers are compared to tell whether they can be one person's. */
#ifndef PT_CURATE_NAMES_CAREER_H
#define PT_CURATE_NAMES_CAREER_H

#include "base/buffer.h"

/* A set of pairs of numbers. Each item has the first number in its high half. */
typedef struct pt_pair_set {
    uint64_t *items;
    size_t count, capacity;
    size_t sorted_count; /* the items up to here are sorted and distinct */
} pt_pair_set;

/* All zeros is a career with no games. */
typedef struct pt_career {
    pt_pair_set ratings;   /* a year, and a rating or 0 */
    pt_pair_set opponents; /* the key of the surname, and the number of the name */
    pt_pair_set rounds;    /* a hash of event, year and round, and the number of the opponent */
    uint64_t games;
} pt_career;

/* One game from one player's side. A year, rating or round that is unknown is 0. */
typedef struct pt_career_game {
    uint32_t year, rating, round;
    uint32_t opponent, opponent_key;
} pt_career_game;

/* Both return false if memory ran out. */
bool pt_career_add(pt_career *career, const pt_career_game *game);
bool pt_career_merge(pt_career *career, const pt_career *other);

void pt_career_free(pt_career *career);

/* The functions below sort the sets of a career first, which is why it is not const. */

bool pt_career_has_opponent(pt_career *career, uint32_t opponent, uint32_t opponent_key);

/* Returns false if no game has a year. */
bool pt_career_years(pt_career *career, unsigned *first, unsigned *last);

/* How well two careers fit. To join two names, it must be at least the doubt of their spelling. */
typedef enum pt_career_fit {
    PT_FIT_IMPOSSIBLE = -2, /* these are two people */
    PT_FIT_POOR = -1,       /* something speaks against it */
    PT_FIT_POSSIBLE,
    PT_FIT_YEARS,   /* they played at about the same time */
    PT_FIT_RATINGS, /* with similar ratings */
    PT_FIT_CLOSE,   /* with nearly the same rating, or against many of the same opponents */
    PT_FIT_SAME_GAME
} pt_career_fit;

typedef struct pt_career_match {
    pt_career_fit fit;
    const char *objection; /* in words, if the fit is PT_FIT_POOR */
    size_t common_opponents;
    bool years_agree, ratings_agree;
} pt_career_match;

/* Whether the names with these numbers may be one opponent. */
typedef bool pt_opponent_test(const void *context, uint32_t a, uint32_t b);

/* Compares the career of a NAME with that of a PERSON. */
pt_career_match pt_careers_compare(pt_career *name, pt_career *person, pt_opponent_test *is_same,
                                   const void *context);

#endif
