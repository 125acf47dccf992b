/* The themes as Lichess defines them for puzzles, except the mates. */
#ifndef PT_TACTICS_PATTERNS_H
#define PT_TACTICS_PATTERNS_H

#include "tactics/tactic.h"

/* These are in one_move.c, and read only PT_FIRST. */
pt_theme_test pt_advanced_pawn, pt_castling, pt_discovered_check, pt_double_check, pt_en_passant,
    pt_endgame, pt_fork, pt_pin, pt_promotion, pt_quiet_move, pt_under_promotion;

/* The pieces that the moved piece would fork if it stood safely; none, or at least two. */
pt_theme_test pt_fork_targets;

/* The pieces of colour OWNER whose pin to their king keeps them from escaping or capturing. */
pt_bitboard pt_pins_that_matter(const pt_position *pos, pt_color owner);

/* The theme of the endgame in POS, or PT_THEMES. */
pt_theme pt_endgame_of(const pt_position *pos);

/* The rest is in combinations.c. These need the plies up to PT_SECOND. */
pt_theme_test pt_attraction, pt_capturing_defender, pt_clearance, pt_deflection,
    pt_discovered_capture, pt_interference, pt_delayed_recapture, pt_skewer, pt_trapped_piece,
    pt_x_ray_attack;

/* These look at a whole solution, from its first move. */
pt_theme_test pt_discovered_attack, pt_hanging_piece, pt_intermezzo, pt_sacrifice;

/* A deficit of this many pawns is a sacrifice. */
enum {
    PT_LEAST_SACRIFICE = 2
};

#endif
