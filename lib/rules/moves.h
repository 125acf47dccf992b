/* Legal moves: generating them (movegen.c), and testing single ones (legality.c). */
#ifndef PT_RULES_MOVES_H
#define PT_RULES_MOVES_H

#include "rules/position.h"

/* A composed position can have more than 256 moves. N pieces have at most 27 moves each, and each
 * of the other 64 - N squares is reached by at most 16 pieces. Drops add five moves for each empty
 * square, and promotions 72 in all. */
#define PT_MAX_MOVES 928

typedef struct pt_move_list {
    size_t count;
    pt_move moves[PT_MAX_MOVES];
} pt_move_list;

/* These list, count or test for the legal moves. There are none if the variant's is_over holds. */
void pt_legal_moves(const pt_position *pos, pt_move_list *list);
size_t pt_count_legal_moves(const pt_position *pos);
bool pt_has_legal_move(const pt_position *pos);

/* Whether the side to move is checkmated. It must be in check. */
bool pt_is_mated(const pt_position *pos);

/* Lists the legal moves from any square of ORIGINS to any square of TARGETS, except castling
 * and drops. It works backwards from the targets, so it is quick if they are few. */
void pt_legal_moves_between(const pt_position *pos, pt_bitboard origins, pt_bitboard targets,
                            pt_move_list *list);

/* Whether MOVE is legal. Any 16-bit value may be passed. The null move counts as legal unless the
 * side to move is in check. */
bool pt_is_legal(const pt_position *pos, pt_move move);

/* The pieces of the side to move that have a pseudo-legal move to TARGET: one that may leave their
 * own king in check. */
pt_bitboard pt_movers_to(const pt_position *pos, pt_square target);

/* The enemy pieces that would attack the king of the side to move after the normal move FROM-TO. */
pt_bitboard pt_king_attackers_after(const pt_position *pos, pt_square from, pt_square to);

/* Whether the pseudo-legal move FROM-TO of a piece other than a pawn is legal. */
static inline bool pt_is_legal_piece_move(const pt_position *pos, pt_square from, pt_square to)
{
    return pt_has_general_moves(pos->variant)
               ? pt_is_legal(pos, pt_move_of(from, to, PT_MOVE_NORMAL))
               : !pt_king_attackers_after(pos, from, to);
}

/* Whether castling is allowed, or else the reason why it is not. */
typedef enum pt_castle_status {
    PT_CASTLE_ALLOWED,
    PT_CASTLE_NO_RIGHT,
    PT_CASTLE_BLOCKED,
    PT_CASTLE_IN_CHECK,
    PT_CASTLE_ATTACKED
} pt_castle_status;

typedef struct pt_castle {
    pt_castle_status status;
    pt_move move;       /* not set for PT_CASTLE_NO_RIGHT */
    pt_square square;   /* the square that is occupied or attacked */
    pt_square attacker; /* the piece that attacks it */
} pt_castle;

/* Tests whether the side to move may castle kingside (IS_SHORT) or queenside. */
pt_castle pt_try_castle(const pt_position *pos, bool is_short);

#define PT_MAX_PERFT_DEPTH 20

/* The number of move sequences of DEPTH plies, which is at most PT_MAX_PERFT_DEPTH. */
uint64_t pt_perft(const pt_position *pos, unsigned depth);

#endif
