/* The readings of a text that a search has kept: legal lines that share their common parts. */
#ifndef PT_REPAIR_LATTICE_H
#define PT_REPAIR_LATTICE_H

#include "rules/position.h"

typedef enum pt_arc_kind {
    PT_ARC_MOVE,
    PT_ARC_MISSING, /* a move that has no text */
    /* These play no move. */
    PT_ARC_DOUBLED,
    PT_ARC_STRAY,
    PT_ARC_NOTE,
    PT_ARC_RENUMBER, /* the text's numbers jump */
    PT_ARC_SHIFT     /* the moves go on in another slot of the sheet */
} pt_arc_kind;

/* A position, reached by reading so much of the text. */
typedef struct pt_lattice_state {
    pt_position pos;
    pt_bitboard kingside;
    uint64_t key;
    int cost;       /* of the cheapest way here */
    int cost_after; /* and from here to the end */
    uint32_t arc;   /* the last of that way */
    uint16_t offset, ply;
    uint16_t slot; /* of the next move on the sheet: twice its number, and 1 in the right column */
} pt_lattice_state;

typedef struct pt_arc {
    uint32_t from, to;
    int cost; /* from the start, by the cheapest way to FROM and then this */
    pt_move move;
    uint8_t kind;
    uint8_t number_size; /* glyphs of the move's number */
    int8_t shift;        /* of the slot */
    bool is_exact;
} pt_arc;

/* State 0 is the start. A link stands after all that lead to its FROM. */
typedef struct pt_lattice {
    pt_lattice_state *states;
    size_t state_count, state_capacity;
    pt_arc *arcs;
    size_t arc_count, arc_capacity;
    size_t first_final; /* the states from here on have got furthest, and this is the cheapest */
} pt_lattice;

static inline bool pt_arc_plays(pt_arc_kind kind)
{
    return kind <= PT_ARC_MISSING;
}

#endif
