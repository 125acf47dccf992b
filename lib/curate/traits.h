/* What uniq remembers of a game in order to find its copies, and to choose among them. */
#ifndef PT_CURATE_TRAITS_H
#define PT_CURATE_TRAITS_H

#include "curate/spelling.h"
#include "game/game.h"

/* What copies need not all know, but must not differ in. */
enum {
    PT_FACT_YEAR,
    PT_FACT_MONTH,
    PT_FACT_DAY,
    PT_FACT_RESULT,
    PT_FACT_ROUND,
    PT_FACT_TIME,
    PT_FACT_OCCASION, /* of a game with no moves: its event, or the operations of its EPD line */
    PT_FACTS
};

/* Numbers, or hashes of text; 0 where nothing is known. */
typedef struct pt_facts {
    uint64_t values[PT_FACTS];
} pt_facts;

/* One copy of a game. It holds no padding, so that it can be stored as it is. */
typedef struct pt_copy {
    uint64_t ordinal;
    uint64_t line, number;
    uint64_t notes_hash;    /* 0 if it has no notes */
    uint64_t identity_size; /* of the part of its key that copies share */
    uint32_t file;
    uint32_t plies;
    uint32_t notes_size;
    uint16_t tag_worth;
    uint16_t is_reference; /* it is from a file to hold the others against */
} pt_copy;

/* The rest of a key, after its identity. PLAYERS is there only for fuzzy matching. Copies that are
 * alike in all of this are neighbours once the keys are sorted. */
typedef struct pt_key_tail {
    pt_facts facts;
    uint64_t notes_hash;
    pt_name_spelling players[2];
} pt_key_tail;

/* Fills in what *COPY says of GAME's contents and place. */
void pt_copy_describe(pt_copy *copy, const pt_game *game);

/* Appends a key whose identity is the start, the main line and the players. */
void pt_exact_key_add(pt_buffer *key, const pt_game *game, pt_copy *copy);

/* Appends a key whose identity is the start and the main line, so that the identity of a copy that
 * was cut short begins that of the whole game. The caller checks SCRATCH for failure. */
void pt_fuzzy_key_add(pt_buffer *key, const pt_game *game, pt_copy *copy, pt_buffer *scratch);

/* What follows the identity in KEY; zeros where the key has less. */
pt_key_tail pt_key_tail_of(pt_text key, const pt_copy *copy);

/* Appends a key that puts the copy to keep first: the reference, the longest, the one with most
 * notes, the one with most tags, the earliest. */
void pt_rank_key_add(pt_buffer *key, const pt_copy *copy);

#endif
