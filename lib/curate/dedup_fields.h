/* When and where a game was played, and with what result. Games with the same players and moves
 * are duplicates only if their circumstances agree too. */
#ifndef PT_CURATE_DEDUP_FIELDS_H
#define PT_CURATE_DEDUP_FIELDS_H

#include "base/buffer.h"
#include "game/game.h"

/* A missing value matches anything; two different values mean two different games. */
enum {
    PT_DEDUP_YEAR,
    PT_DEDUP_MONTH,
    PT_DEDUP_DAY,
    PT_DEDUP_RESULT,
    PT_DEDUP_ROUND,    /* the 3 of "3.2.1" */
    PT_DEDUP_SUBROUND, /* the 2: a board, or a game of a match */
    PT_DEDUP_ROUND_REST,
    PT_DEDUP_UTC_TIME,
    PT_DEDUP_LOCAL_TIME,
    PT_DEDUP_LINK,    /* the game's own web address */
    PT_DEDUP_CONTEXT, /* of a game with no moves: the rest of its line in a list, or its event */

    /* Sources may disagree on the next values. If two games differ in one, only long identical play
     * or the same web address can show that they are duplicates. */
    PT_DEDUP_STAGE, /* which words such as "rapid" and "playoff" the Event has */
    PT_DEDUP_TIME_CONTROL,
    PT_DEDUP_END_TIME,
    PT_DEDUP_EVENT_YEAR,
    PT_DEDUP_VALUES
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
typedef struct pt_dedup_fields {
    uint32_t values[PT_DEDUP_VALUES]; /* numbers, or hashes of text; 0 where nothing is known */
    uint32_t is_decisive;
    pt_place_name event, site;
} pt_dedup_fields;

/* SCRATCH is emptied and used; the caller checks it for failure. */
pt_dedup_fields pt_dedup_fields_of(const pt_game *game, pt_buffer *scratch);

/* What two games are already known to have in common. */
typedef struct pt_overlap {
    uint32_t plies;
    bool names_players; /* both of them */
    bool is_partial;    /* the second game has more moves after these */
} pt_overlap;

/* Whether two games that have OVERLAP are surely copies of one game. */
bool pt_dedup_fields_match(const pt_dedup_fields *first, const pt_dedup_fields *second,
                           pt_overlap overlap);

/* Fills in what *KNOWN lacks from OTHER. */
void pt_dedup_fields_merge(pt_dedup_fields *known, const pt_dedup_fields *other);

#endif
