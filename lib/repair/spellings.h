/* The ways in which a move may have been written, before any damage. */
#ifndef PT_REPAIR_SPELLINGS_H
#define PT_REPAIR_SPELLINGS_H

#include "repair/style.h"
#include "rules/position.h"

/* All that the spellings of a move depend on. Many positions share it, so it is the key under
 * which a comparison with the text is remembered. */
typedef struct pt_move_facts {
    pt_move move;
    uint8_t role, victim;
    uint8_t twin; /* the square of a like piece that also reaches the target, or PT_NO_SQUARE */
    uint8_t check_sign; /* '+', '#' or 0 */
    uint8_t color;      /* of the mover */
    uint8_t wings;      /* 1 if the mover began on the king's side, and 2 if the victim did */
} pt_move_facts;

/* KINGS_MEN are the men that began on the king's side, which only descriptive notation asks. */
pt_move_facts pt_move_facts_of(const pt_position *pos, pt_move move, pt_bitboard kings_men);

enum {
    PT_MAX_SPELLINGS = 12,
    PT_MAX_SYMBOLS = 12
};

/* Without the sign of check. */
typedef struct pt_spelling {
    uint8_t symbols[PT_MAX_SYMBOLS];
    size_t count;
    unsigned optional; /* bit N: symbol N may be left out */
    int cost;          /* of being written so at all */
    bool is_wrong;     /* it does not name the move rightly */
} pt_spelling;

/* Returns how many it has put in SPELLINGS, which has room for PT_MAX_SPELLINGS. */
size_t pt_spellings_of(pt_move_facts facts, const pt_text_style *habits, const pt_edit_costs *costs,
                       pt_spelling *spellings);

#endif
