/* Bounds for pruning a search. Captured pieces never return, pawns never move back, and lost
 * castling rights stay lost. So comparing a position with what the target needs can show early that
 * the rest of a game cannot match. */
#ifndef PT_SELECT_PRUNE_H
#define PT_SELECT_PRUNE_H

#include "select/material.h"
#include "select/piece_pattern.h"

/* Necessary conditions for a position to be the target of a search. */
typedef struct pt_target_bounds {
    pt_material_range material;
    uint16_t allowed_home_pawns; /* the pawns that may be unmoved, as in pt_home_pawns */
    pt_bitboard pawns[2];        /* squares that must hold a pawn, by colour */
    pt_bitboard castling;        /* rights that are needed */
} pt_target_bounds;

/* Bounds that every position satisfies. */
pt_target_bounds pt_bounds_unlimited(void);

pt_target_bounds pt_bounds_of_position(const pt_position *pos);
pt_target_bounds pt_bounds_of_pawns(const pt_position *pos);
pt_target_bounds pt_bounds_of_pattern(const pt_pattern *pattern);

pt_target_bounds pt_bounds_swapped(const pt_target_bounds *bounds);

/* These change BOUNDS to admit the positions that either one admits, or that both admit. */
void pt_bounds_union(pt_target_bounds *bounds, const pt_target_bounds *other);
void pt_bounds_intersect(pt_target_bounds *bounds, const pt_target_bounds *other);

/* The most pieces that a position within BOUNDS can have. */
unsigned pt_bounds_max_pieces(const pt_target_bounds *bounds);

/* These return false only if no position within BOUNDS can follow POS, or can occur in a game with
 * SIGNATURE. */
bool pt_bounds_reachable(const pt_target_bounds *bounds, const pt_position *pos);
bool pt_bounds_fit_signature(const pt_target_bounds *bounds,
                             const pt_material_signature *signature);

#endif
