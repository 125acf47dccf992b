/* What a position must at least have to be the one that is sought. Men do not come back and pawns
 * do not go back, so this tells early that a game has passed it by. */
#ifndef PT_SELECT_PRUNE_H
#define PT_SELECT_PRUNE_H

#include "select/material.h"
#include "select/piece_pattern.h"

typedef struct pt_target_bounds {
    pt_material_range material;
    uint16_t allowed_home_pawns; /* as in pt_home_pawns */
    pt_bitboard pawns[2];        /* that are needed, by colour */
    pt_bitboard castling;        /* rights that are needed */
} pt_target_bounds;

/* The goal that every position has. */
pt_target_bounds pt_bounds_unlimited(void);

pt_target_bounds pt_bounds_of_position(const pt_position *pos);
pt_target_bounds pt_bounds_of_pawns(const pt_position *pos);
pt_target_bounds pt_bounds_of_pattern(const pt_pattern *pattern);

pt_target_bounds pt_bounds_swapped(const pt_target_bounds *bounds);

/* Makes BOUNDS hold for what has either of the two, or for what has both. */
void pt_bounds_union(pt_target_bounds *bounds, const pt_target_bounds *other);
void pt_bounds_intersect(pt_target_bounds *bounds, const pt_target_bounds *other);

/* The most men that such a position has. */
unsigned pt_bounds_max_pieces(const pt_target_bounds *bounds);

/* These say false only if no such position follows from POS, or occurs in the game. */
bool pt_bounds_reachable(const pt_target_bounds *bounds, const pt_position *pos);
bool pt_bounds_fit_signature(const pt_target_bounds *bounds,
                             const pt_material_signature *signature);

#endif
