/* The themes in a game. Each test adds to the pattern of a puzzle what the puzzle takes for
 * granted: that the move makes the threat, and that the threat works. Each reads a bounded number
 * of plies. */
#ifndef PT_TACTICS_IN_GAMES_H
#define PT_TACTICS_IN_GAMES_H

#include "tactics/tactic.h"

pt_theme_test pt_attraction_in_game, pt_capturing_defender_in_game, pt_clearance_in_game,
    pt_deflection_in_game, pt_discovered_attack_in_game, pt_endgame_in_game, pt_fork_in_game,
    pt_hanging_piece_in_game, pt_interference_in_game, pt_intermezzo_in_game, pt_mate_in_game,
    pt_pin_in_game, pt_quiet_move_in_game, pt_sacrifice_in_game, pt_skewer_in_game,
    pt_trapped_piece_in_game, pt_x_ray_attack_in_game;

#endif
