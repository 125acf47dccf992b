/* Which moves are legal. */
#ifndef PT_RULES_MOVES_H
#define PT_RULES_MOVES_H

#include "rules/position.h"

/* A set-up can have more than 256 moves. N men make at most 27 each, and each of the other
 * 64 - N squares is reached by at most 16; promotions add 72. */
#define PT_MAX_MOVES 768

typedef struct pt_move_list {
    size_t count;
    pt_move moves[PT_MAX_MOVES];
} pt_move_list;

/* All legal moves. A game of shatranj that a bare king has ended has none. */
void pt_legal_moves(const pt_position *pos, pt_move_list *list);
size_t pt_count_legal_moves(const pt_position *pos);
bool pt_has_legal_move(const pt_position *pos);

/* Whether the side to move, which must be in check, has no way out. */
bool pt_is_mated(const pt_position *pos);

/* The legal moves from a square of ORIGINS to one of TARGETS, other than castling. It works back
 * from the targets, so it is quick where they are few. */
void pt_legal_moves_between(const pt_position *pos, pt_bitboard origins, pt_bitboard targets,
                            pt_move_list *list);

/* Whether any 16 bits are a legal move, or the null move of a side that is not in check. */
bool pt_is_legal(const pt_position *pos, pt_move move);

/* The mover's men that could go to TARGET if their own king's safety did not matter. */
pt_bitboard pt_movers_to(const pt_position *pos, pt_square target);

/* The enemy men that would attack the mover's king after the plain move FROM-TO. */
pt_bitboard pt_king_attackers_after(const pt_position *pos, pt_square from, pt_square to);

/* The four prohibitions of castling. */
typedef enum pt_castle_status {
    PT_CASTLE_ALLOWED,
    PT_CASTLE_NO_RIGHT,
    PT_CASTLE_BLOCKED,
    PT_CASTLE_IN_CHECK,
    PT_CASTLE_ATTACKED
} pt_castle_status;

typedef struct pt_castle {
    pt_castle_status status;
    pt_move move;       /* unless there is no right */
    pt_square square;   /* that is taken or attacked */
    pt_square attacker; /* of that square */
} pt_castle;

pt_castle pt_try_castle(const pt_position *pos, bool is_short);

#define PT_MAX_PERFT_DEPTH 20

/* The number of move sequences of DEPTH plies, which is at most PT_MAX_PERFT_DEPTH. */
uint64_t pt_perft(const pt_position *pos, unsigned depth);

#endif
