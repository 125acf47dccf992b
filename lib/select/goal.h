/* What a position must at least have to be the one that is sought. Men do not come back and pawns
 * do not go back, so this tells early that a game has passed it by. */
#ifndef PT_SELECT_GOAL_H
#define PT_SELECT_GOAL_H

#include "select/material.h"
#include "select/pattern.h"

typedef struct pt_goal {
    pt_material_range material;
    uint16_t home_allowed; /* as in pt_home_pawns */
    pt_bitboard pawns[2];  /* that are needed, by colour */
    pt_bitboard castling;  /* rights that are needed */
} pt_goal;

/* The goal that every position has. */
pt_goal pt_goal_open(void);

pt_goal pt_goal_of_position(const pt_position *pos);
pt_goal pt_goal_of_pawns(const pt_position *pos);
pt_goal pt_goal_of_pattern(const pt_pattern *pattern);

pt_goal pt_goal_swapped(const pt_goal *goal);

/* Makes GOAL hold for what has either of the two, or for what has both. */
void pt_goal_widen(pt_goal *goal, const pt_goal *other);
void pt_goal_narrow(pt_goal *goal, const pt_goal *other);

/* The most men that such a position has. */
unsigned pt_goal_most_men(const pt_goal *goal);

/* These say false only if no such position follows from POS, or occurs in the game. */
bool pt_goal_in_reach(const pt_goal *goal, const pt_position *pos);
bool pt_goal_in_outline(const pt_goal *goal, const pt_outline *outline);

#endif
