/* A line of moves as the test of a theme sees it: from the move with which the theme may begin. */
#ifndef PT_TACTICS_TACTIC_H
#define PT_TACTICS_TACTIC_H

#include "rules/moves.h"
#include "rules/threats.h"

typedef enum pt_theme {
#define THEME(constant, ...) constant,
#include "tactics/theme_list.h"
#undef THEME
    PT_THEMES
} pt_theme;

/* The plies of a tactic. The "solver" is the player who makes PT_FIRST, in a game too. */
enum {
    PT_PREVIOUS = -1,
    PT_FIRST,
    PT_REPLY,
    PT_SECOND,
    PT_SECOND_REPLY,
    PT_THIRD
};

/* POS[i] is the position before MOVES[i], for i from -EARLIER. POS[COUNT] ends the line. */
typedef struct pt_tactic {
    const pt_position *pos;
    const pt_move *moves;
    size_t earlier, count;
    pt_result result;
    pt_theme theme; /* for a test that several themes share */
} pt_tactic;

/* Returns the squares that show the theme, or 0 if the moves do not fit it. */
typedef pt_bitboard pt_theme_test(const pt_tactic *t);

static inline pt_color pt_solver(const pt_tactic *t)
{
    return t->pos->turn;
}

static inline bool pt_solver_won(const pt_tactic *t)
{
    return t->result == (pt_solver(t) == PT_WHITE ? PT_WHITE_WINS : PT_BLACK_WINS);
}

static inline const pt_position *pt_before(const pt_tactic *t, int ply)
{
    return &t->pos[ply];
}

static inline const pt_position *pt_after(const pt_tactic *t, int ply)
{
    return &t->pos[ply + 1];
}

/* The square that the piece of PLY leaves, and the one where it lands. Castling is a king move. */
static inline pt_square pt_origin(const pt_tactic *t, int ply)
{
    return pt_move_from(t->moves[ply]);
}

static inline pt_square pt_landing(const pt_tactic *t, int ply)
{
    return pt_landing_square(t->moves[ply]);
}

/* The role of the piece after its move, which for a promotion is the new one. */
static inline pt_role pt_mover(const pt_tactic *t, int ply)
{
    return pt_role_at(pt_after(t, ply), pt_landing(t, ply));
}

static inline pt_role pt_victim(const pt_tactic *t, int ply)
{
    return pt_captured(pt_before(t, ply), t->moves[ply]);
}

static inline bool pt_gives_check(const pt_tactic *t, int ply)
{
    return pt_gave_check(pt_after(t, ply), t->moves[ply]);
}

static inline bool pt_gives_mate(const pt_tactic *t, int ply)
{
    return pt_gives_check(t, ply) && pt_is_mated(pt_after(t, ply));
}

/* Whether PLY lands where the ply before it landed, and so captures that piece. */
static inline bool pt_takes_mover(const pt_tactic *t, int ply)
{
    return pt_landing(t, ply) == pt_landing(t, ply - 1);
}

/* The solver's lead in material after PLY. */
static inline int pt_lead_after(const pt_tactic *t, int ply)
{
    return pt_lead(pt_after(t, ply), pt_solver(t));
}

static inline pt_bitboard pt_bit_if(bool condition, pt_square square)
{
    return condition ? pt_bit(square) : 0;
}

#endif
