/* A one-byte move of ChessBase names a piece by its number, such as "the second rook". This module
 * keeps those numbers while a line is played. */
#ifndef PT_FORMAT_CHESSBASE_PIECE_LISTS_H
#define PT_FORMAT_CHESSBASE_PIECE_LISTS_H

#include "base/bytes.h"
#include "rules/position.h"

enum {
    PT_CB_LISTED_PAWNS = 8,
    PT_CB_LISTED_PIECES = 3 /* of any other role; a fourth has no number, and moves in two bytes */
};

/* The squares of the pieces of one colour and role, by their numbers. The unused places hold
 * PT_NO_SQUARE. */
typedef uint8_t pt_cb_piece_list[PT_CB_LISTED_PAWNS];

/* All that must be restored when a variation starts. */
typedef struct pt_cb_line {
    pt_position pos;
    pt_cb_piece_list lists[2][PT_ROLES];
    pt_bitboard touched; /* for the fast path: the origins and targets of its moves */
    uint32_t ply;
    uint32_t branch; /* in a saved state: the node that was played from here */
} pt_cb_line;

/* The place of SQUARE in LIST, or NULL. This is memchr as a SWAR compare, without a branch. */
static inline uint8_t *pt_cb_find_listed(pt_cb_piece_list list, pt_square square)
{
    uint64_t other = pt_load_le64(list) ^ square * PT_EACH_BYTE;
    uint64_t equal = (other - PT_EACH_BYTE) & ~other & 0x80 * PT_EACH_BYTE;
    return equal ? list + pt_lsb(equal) / 8 : NULL;
}

/* The later pieces of the role move up, but pawns keep their numbers. */
static inline void pt_cb_unlist_piece(pt_cb_line *line, pt_color color, pt_role role,
                                      pt_square square)
{
    uint8_t *place = pt_cb_find_listed(line->lists[color][role], square);
    if (place && role == PT_PAWN)
        *place = PT_NO_SQUARE;
    else if (place)
        memmove(place, place + 1, PT_CB_LISTED_PIECES);
}

/* Pieces are numbered in ChessBase's order of squares, or in the reverse of it. */
void pt_cb_number_pieces(pt_cb_line *line, bool is_reversed);

/* The same result for the usual start position and order, which nearly all games have. */
void pt_cb_number_usual_pieces(pt_cb_line *line);

/* Plays MOVE, which is legal, and updates the lists. */
void pt_cb_play(pt_cb_line *line, pt_move move);

#endif
