/* The search lattice, as in speech recognition: a directed acyclic graph of the interpretations
 * that the beam search has kept. A state is a position at an offset in the text. An arc plays a
 * move or skips text. Every path from the start is a legal game. */
#ifndef PT_REPAIR_LATTICE_H
#define PT_REPAIR_LATTICE_H

#include "rules/position.h"

typedef enum pt_arc_kind {
    PT_ARC_MOVE,
    PT_ARC_MISSING, /* a move that the text leaves out */
    /* The remaining kinds play no move. */
    PT_ARC_DOUBLED,
    PT_ARC_STRAY,
    PT_ARC_NOTE,
    PT_ARC_RENUMBER, /* the move numbers jump */
    PT_ARC_SHIFT     /* the moves continue in another slot of the scoresheet */
} pt_arc_kind;

/* The position after reading the first OFFSET glyphs. */
typedef struct pt_lattice_state {
    pt_position pos;
    pt_bitboard kingside;
    uint64_t key;
    int cost;       /* of the best path from the start to here */
    int cost_after; /* of the best path from here to the end */
    uint32_t arc;   /* the last arc of the best path to here */
    uint16_t offset, ply;
    uint16_t slot; /* the next move's box on a scoresheet: 2 * number, plus 1 on the right */
} pt_lattice_state;

typedef struct pt_arc {
    uint32_t from, to;
    int cost; /* of the best path to FROM, plus this arc */
    pt_move move;
    uint8_t kind;
    uint8_t number_size; /* how many glyphs are the move number */
    int8_t shift;        /* added to the slot */
    bool is_exact;
} pt_arc;

/* State 0 is the start. The arcs are in topological order. */
typedef struct pt_lattice {
    pt_lattice_state *states;
    size_t state_count, state_capacity;
    pt_arc *arcs;
    size_t arc_count, arc_capacity;
    size_t first_final; /* the states from here on got furthest; this one is the best */
} pt_lattice;

static inline bool pt_arc_plays(pt_arc_kind kind)
{
    return kind <= PT_ARC_MISSING;
}

#endif
