/* The men on the board, without their squares. */
#ifndef PT_SELECT_MATERIAL_H
#define PT_SELECT_MATERIAL_H

#include "game/game.h"

/* Has no padding, so it can be compared and hashed as bytes. Unused entries are 0. */
typedef struct pt_material {
    uint8_t pieces[2][8]; /* by pt_color and pt_role; kings too */
} pt_material;

pt_material pt_material_of(const pt_position *pos);

/* Brings MATERIAL up to date for MOVE, not yet played in POS. Returns whether it changed. */
PT_HOT_INLINE bool pt_material_play(pt_material *material, const pt_position *pos, pt_move move)
{
    pt_role captured = pt_captured(pos, move);
    pt_role promoted = pt_move_promotion(move);
    if (captured != PT_NO_ROLE)
        material->pieces[pt_opponent(pos->turn)][captured]--;
    if (PT_UNLIKELY(promoted != PT_NO_ROLE)) {
        material->pieces[pos->turn][PT_PAWN]--;
        material->pieces[pos->turn][promoted]++;
    }
    return captured != PT_NO_ROLE || promoted != PT_NO_ROLE;
}

/* Appends White's men and then Black's, in the order KQRBNP: "KRB v KR", "KPP v KP". */
void pt_add_material(pt_buffer *out, const pt_material *material);

/* White's value less Black's. */
int pt_material_balance(const pt_material *material);

/* How many rooks White has more, in return for as many minor pieces less; negative for Black. */
int pt_material_exchange(const pt_material *material);

typedef enum pt_phase {
    PT_OPENING,
    PT_MIDDLEGAME,
    PT_ENDGAME
} pt_phase;

/* "opening", "middlegame" or "endgame". */
extern const char *const pt_phase_names[]; /* and then NULL */

/* The endgame has at most six pieces besides kings and pawns. The middlegame has at most ten, or a
 * side with fewer than four men on its first rank, or has passed move 15. A game never goes back
 * to an earlier phase, so BEFORE is the phase of the position before POS, or PT_OPENING. */
pt_phase pt_phase_of(const pt_position *pos, pt_phase before);

enum {
    PT_ANY_NUMBER = 64
};

/* Every count lies between these, which are included. */
typedef struct pt_material_range {
    pt_material least, most;
} pt_material_range;

/* Reads "KRB v KR", where White comes first and kings may be left out. "P*" is any number, "P+"
 * one or more, "P?" at most one, and "P2" two. Fails with PT_ERR_SYNTAX. */
pt_status pt_material_range_parse(pt_text text, pt_material_range *range, pt_error *error);

/* RANGE with White and Black swapped. */
pt_material_range pt_material_range_swapped(const pt_material_range *range);

bool pt_material_within(const pt_material *material, const pt_material_range *range);

/* Whether A has no more of any kind than B. */
bool pt_material_at_most(const pt_material *a, const pt_material *b);

/* Makes RANGE hold OTHER too. */
void pt_material_range_widen(pt_material_range *range, const pt_material_range *other);

/* The pawns on their second rank, where none can return: a bit a file, White's in the low byte. */
static inline uint16_t pt_home_pawns(const pt_position *pos)
{
    return (uint16_t)(((pt_pieces(pos, PT_WHITE, PT_PAWN) >> 8) & 0xff) |
                      ((pt_pieces(pos, PT_BLACK, PT_PAWN) >> 40) & 0xff00));
}

/* What is known of a main line without replaying it: enough to rule most games out of a search. */
typedef struct pt_material_signature {
    pt_material_range material; /* the least and the most that there ever were of each kind */
    uint16_t home_pawns;        /* at the end */
} pt_material_signature;

pt_material_signature pt_material_signature_of(const pt_game *game);

#endif
