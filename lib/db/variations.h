/* Positions in the variations of stored games. They share the posting lists with the positions of
 * main lines, but have other keys, so a search of main lines never meets them. */
#ifndef PT_DB_VARIATIONS_H
#define PT_DB_VARIATIONS_H

#include "db/db.h"
#include "game/walk.h"
#include "rules/moves.h"

/* Returns the key under which a position with this Zobrist hash is indexed in a variation. */
static inline uint64_t pt_variation_key(uint64_t key)
{
    return ~key;
}

/* Appends, as pt_buffer_add_prefixed would, the le64 keys of the positions after all moves in the
 * variations of GAME. */
void pt_add_variation_keys(pt_buffer *out, const pt_game *game);

/* Appends the le64 keys of all positions of GAME's main line, and WITH_VARIATIONS also those. */
void pt_add_position_keys(pt_buffer *out, const pt_game *game, bool with_variations);

/* Whether a variation of GAME has one of COUNT POSITIONS. If so, this sets the ply and the move of
 * HIT for the first one in the order of PGN. The caller checks WALK for failure. */
bool pt_variation_reaches(const pt_game *game, pt_walk *walk, const pt_position *positions,
                          size_t count, pt_db_hit *hit);

/* Sets MOVES to the distinct moves that the variations of GAME play in POS. */
void pt_variation_moves(const pt_game *game, pt_walk *walk, const pt_position *pos,
                        pt_move_list *moves);

#endif
