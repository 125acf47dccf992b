/* When and where a game was played, and with what result. Games with the same players and moves
 * are duplicates only if their circumstances agree too. */
#ifndef PT_CURATE_CIRCUMSTANCES_H
#define PT_CURATE_CIRCUMSTANCES_H

#include "base/buffer.h"
#include "game/game.h"

/* A missing value matches anything; two different values mean two different games. */
enum {
    PT_FACT_YEAR,
    PT_FACT_MONTH,
    PT_FACT_DAY,
    PT_FACT_RESULT,
    PT_FACT_ROUND,    /* the 3 of "3.2.1" */
    PT_FACT_SUBROUND, /* the 2: a board, or a game of a match */
    PT_FACT_ROUND_REST,
    PT_FACT_UTC_TIME,
    PT_FACT_LOCAL_TIME,
    PT_FACT_LINK,     /* the game's own web address */
    PT_FACT_OCCASION, /* of a game with no moves: the rest of its line in a list, or its event */
    PT_FACTS
};

enum {
    PT_PLACE_WORDS = 6
};

/* The Event or the Site, without case, accents and punctuation. All zeros if it is missing. */
typedef struct pt_place_name {
    uint32_t whole;                 /* a hash of all its words */
    uint16_t words[PT_PLACE_WORDS]; /* hashes of the first ones, and then zeros */
} pt_place_name;

/* A plain value with no padding, so that it can be part of a sort key. */
typedef struct pt_circumstances {
    uint32_t facts[PT_FACTS]; /* numbers, or hashes of text; 0 where nothing is known */
    uint32_t is_decisive;
    pt_place_name event, site;
} pt_circumstances;

/* SCRATCH is emptied and used; the caller checks it for failure. */
pt_circumstances pt_circumstances_of(const pt_game *game, pt_buffer *scratch);

/* What two games are already known to have in common. */
typedef struct pt_overlap {
    uint32_t plies;
    bool names_players; /* both of them */
    bool is_partial;    /* the second game has more moves after these */
} pt_overlap;

/* Whether two games that have OVERLAP are surely copies of one game. */
bool pt_circumstances_match(const pt_circumstances *first, const pt_circumstances *second,
                            pt_overlap overlap);

/* Fills in what *KNOWN lacks from OTHER. */
void pt_circumstances_merge(pt_circumstances *known, const pt_circumstances *other);

#endif
