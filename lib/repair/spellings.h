/* Generates the ways in which a move may have been written before it was damaged, such as "Nf3",
 * "Ngf3" and "Ng1-f3". The edit distance compares the text with each of them. */
#ifndef PT_REPAIR_SPELLINGS_H
#define PT_REPAIR_SPELLINGS_H

#include "repair/style.h"
#include "rules/position.h"

/* Everything that the spellings of a move depend on. It is the same in many positions, so it is the
 * key for caching alignments. */
typedef struct pt_move_facts {
    pt_move move;
    uint8_t role, victim;
    uint8_t twin;       /* another piece of this type that reaches the target, or PT_NO_SQUARE */
    uint8_t check_sign; /* '+', '#' or 0 */
    uint8_t color;      /* of the mover */
    uint8_t wings;      /* bit 0: the mover started on the kingside; bit 1: the victim did */
} pt_move_facts;

/* KINGSIDE has the pieces that started on the kingside. Only descriptive notation needs it. */
pt_move_facts pt_move_facts_of(const pt_position *pos, pt_move move, pt_bitboard kingside);

enum {
    PT_MAX_SPELLINGS = 12,
    PT_MAX_SYMBOLS = 12
};

/* One way to write a move, without its check sign. */
typedef struct pt_spelling {
    uint8_t symbols[PT_MAX_SYMBOLS];
    size_t count;
    unsigned optional; /* bit N: symbol N may be left out */
    int cost;          /* of choosing this spelling */
    bool is_wrong;     /* it is itself an error, such as naming the wrong knight */
} pt_spelling;

/* Writes up to PT_MAX_SPELLINGS spellings to SPELLINGS, and returns their number. */
size_t pt_spellings_of(pt_move_facts facts, const pt_text_style *style, const pt_edit_costs *costs,
                       pt_spelling *spellings);

#endif
