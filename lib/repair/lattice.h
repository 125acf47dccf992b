/* The readings of a text that a search has kept: legal lines that share their common parts. */
#ifndef PT_REPAIR_LATTICE_H
#define PT_REPAIR_LATTICE_H

#include "rules/position.h"

typedef enum pt_link_kind {
    PT_LINK_MOVE,
    PT_LINK_MISSING, /* a move that has no text */
    /* These play no move. */
    PT_LINK_DOUBLED,
    PT_LINK_STRAY,
    PT_LINK_NOTE,
    PT_LINK_RENUMBER, /* the text's numbers jump */
    PT_LINK_SHIFT     /* the moves go on in another slot of the sheet */
} pt_link_kind;

/* A position, reached by reading so much of the text. */
typedef struct pt_state {
    pt_position pos;
    pt_bitboard kings_men;
    uint64_t key;
    int cost;       /* of the cheapest way here */
    int cost_after; /* and from here to the end */
    uint32_t link;  /* the last of that way */
    uint16_t offset, ply;
    uint16_t slot; /* of the next move on the sheet: twice its number, and 1 in the right column */
} pt_state;

typedef struct pt_link {
    uint32_t from, to;
    int cost; /* from the start, by the cheapest way to FROM and then this */
    pt_move move;
    uint8_t kind;
    uint8_t lead; /* glyphs of the move's number */
    int8_t shift; /* of the slot */
    bool is_exact;
} pt_link;

/* State 0 is the start. A link stands after all that lead to its FROM. */
typedef struct pt_lattice {
    pt_state *states;
    size_t state_count, state_capacity;
    pt_link *links;
    size_t link_count, link_capacity;
    size_t first_final; /* the states from here on have got furthest, and this is the cheapest */
} pt_lattice;

static inline bool pt_link_plays(pt_link_kind kind)
{
    return kind <= PT_LINK_MISSING;
}

#endif
