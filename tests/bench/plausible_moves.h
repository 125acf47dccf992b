/* Chooses legal moves that look like play to a database: a skewed opening tree, castling, and about
 * as many captures as real games have. They are not good moves. */
#ifndef BENCH_PLAUSIBLE_MOVES_H
#define BENCH_PLAUSIBLE_MOVES_H

#include "base/hash.h"
#include "rules/moves.h"

/* A node of the trie of the named openings. Node 0 is the start position. */
typedef struct opening_node {
    pt_move move;                       /* that leads here */
    uint32_t lines;                     /* the named lines that reach or pass this node */
    uint32_t first_child, next_sibling; /* 0 for none */
    char eco[4], name[128];             /* empty if no line ends here */
} opening_node;

/* Reads a table like data/openings.tsv. Returns the trie, to be freed, or NULL. */
opening_node *load_opening_trie(const char *path);

/* The state of one game. Set TRIE and NODE to the trie, and the rest to zero. */
typedef struct move_chooser {
    const opening_node *trie;
    const opening_node *node;  /* NULL once the game has left the named openings */
    const opening_node *named; /* the last named node that it reached, or NULL */
    uint64_t line;             /* a hash of the moves so far */
    unsigned plies, side_lines;
    pt_bitboard last_capture; /* the square on which the last move captured, if it did */
} move_chooser;

/* The next move, which the caller must play in POS. Returns PT_NO_MOVE if there is none. */
pt_move choose_move(move_chooser *chooser, const pt_position *pos, bool in_check,
                    pt_random *random);

/* Uniform from 0 to BOUND - 1, given 16 random BITS. It needs no division. */
static inline unsigned scale_bits(uint64_t bits, unsigned bound)
{
    return (unsigned)((bits & 0xffff) * bound >> 16);
}

/* Whether an event with a chance of PERCENT happens, given 8 random BITS. */
static inline bool happens(uint64_t bits, unsigned percent)
{
    return (bits & 0xff) < percent * 256 / 100;
}

#endif
