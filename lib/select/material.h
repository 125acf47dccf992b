/* Material: how many pieces of each type each side has. This module counts it, parses ranges such
 * as "KRP* v KR", finds the phase of a game, and summarizes a game's material for database
 * searches. */
#ifndef PT_SELECT_MATERIAL_H
#define PT_SELECT_MATERIAL_H

#include "game/game.h"

/* It has no padding, so it can be compared and hashed as bytes. Unused entries are 0. */
typedef struct pt_material {
    uint8_t pieces[2][8]; /* by pt_color and pt_role; kings too */
} pt_material;

pt_material pt_material_of(const pt_position *pos);

/* The slow path of pt_material_play, for the moves that are not plain. */
bool pt_material_play_special(pt_material *material, const pt_position *pos, pt_move move);

/* Updates MATERIAL for MOVE, which has not yet been played in POS. Returns whether it changed. */
PT_HOT_INLINE bool pt_material_play(pt_material *material, const pt_position *pos, pt_move move)
{
    if (!pt_is_plain_move(pos, move))
        return pt_material_play_special(material, pos, move);
    pt_role captured = pt_role_at(pos, pt_move_to(move));
    if (captured != PT_NO_ROLE)
        material->pieces[pt_opponent(pos->turn)][captured]--;
    return captured != PT_NO_ROLE;
}

/* Appends White's pieces and then Black's, in the order KQRBNP: "KRB v KR", "KPP v KP". */
void pt_add_material(pt_buffer *out, const pt_material *material);

/* White's material minus Black's, in pawns. */
int pt_material_balance(const pt_material *material);

/* How many exchanges (a rook for a minor piece) White is up. It is negative if Black is up. */
int pt_material_exchange(const pt_material *material);

typedef enum pt_phase {
    PT_OPENING,
    PT_MIDDLEGAME,
    PT_ENDGAME
} pt_phase;

/* "opening", "middlegame" or "endgame". */
extern const char *const pt_phase_names[]; /* and then NULL */

/* The endgame begins when at most six pieces other than kings and pawns are left. The middlegame
 * begins when at most ten are left, when a side has fewer than four pieces on its first rank, or
 * after move 15. A game never goes back to an earlier phase, so pass the phase of the previous
 * position as BEFORE, or PT_OPENING for the first. */
pt_phase pt_phase_of(const pt_position *pos, pt_phase before);

enum {
    PT_ANY_NUMBER = 64
};

/* A lower and an upper bound, both inclusive, for each count. */
typedef struct pt_material_range {
    pt_material least, most;
} pt_material_range;

/* Reads "KRB v KR", where White comes first. A king that is left out may be there or not. "P*" is
 * any number, "P+" one or more, "P?" at most one, and "P2" two. Fails with PT_ERR_SYNTAX. */
pt_status pt_material_range_parse(pt_text text, pt_material_range *range, pt_error *error);

/* RANGE with White and Black swapped. */
pt_material_range pt_material_range_swapped(const pt_material_range *range);

bool pt_material_within(const pt_material *material, const pt_material_range *range);

/* Whether A has no more pieces of any type and colour than B. */
bool pt_material_at_most(const pt_material *a, const pt_material *b);

/* Widens RANGE so that it includes OTHER. */
void pt_material_range_widen(pt_material_range *range, const pt_material_range *other);

/* The pawns that have not moved yet: one bit for each file, with White's in the low byte. In chess
 * a cleared bit is never set again, which makes this useful for pruning. */
static inline uint16_t pt_home_pawns(const pt_position *pos)
{
    return (uint16_t)(((pt_pieces(pos, PT_WHITE, PT_PAWN) >> 8) & 0xff) |
                      ((pt_pieces(pos, PT_BLACK, PT_PAWN) >> 40) & 0xff00));
}

/* A summary of a main line that a database stores with the game. It lets a search rule out most
 * games without replaying them. */
typedef struct pt_material_signature {
    pt_material_range material; /* the lowest and highest counts during the game */
    uint16_t home_pawns;        /* those that are there in every position */
} pt_material_signature;

pt_material_signature pt_material_signature_of(const pt_game *game);

/* Consecutive positions of a main line that have the same material. A new run begins at each
 * capture or promotion. */
typedef struct pt_material_run {
    pt_material material;
    size_t positions;
    bool is_endgame;
} pt_material_run;

enum {
    PT_MAX_MATERIAL_RUNS = 128 /* each piece can be promoted once and captured once */
};

typedef struct pt_material_runs {
    pt_material_run items[PT_MAX_MATERIAL_RUNS];
    size_t count; /* at least 1 */
    pt_position last;
} pt_material_runs;

/* GAME's variant must have no pockets. */
void pt_material_runs_of(const pt_game *game, pt_material_runs *runs);

#endif
