/* Merges many games into one game with variations, for --one-tree. The moves are kept in a trie. */
#ifndef PT_GAME_MERGE_GAMES_H
#define PT_GAME_MERGE_GAMES_H

#include "game/game.h"

/* Holds one trie for each start position. */
typedef struct pt_merged_games pt_merged_games;

/* Returns NULL if memory ran out. */
pt_merged_games *pt_merged_games_new(void);
void pt_merged_games_free(pt_merged_games *merged);

/* Adds every line of GAME. A comment or NAG that a move already has is not added again. */
pt_status pt_merged_games_add(pt_merged_games *merged, const pt_game *game);

/* The number of tries, and the bytes that they use. */
size_t pt_merged_games_count(const pt_merged_games *merged);
size_t pt_merged_games_memory(const pt_merged_games *merged);

/* Turns the trie number INDEX into GAME, with the tags that all its games share. In each position,
 * the move that was added first is the main move. GAME borrows its text from MERGED. Fails with
 * PT_ERR_LIMIT if the variations would be nested too deeply. */
pt_status pt_merged_games_get(const pt_merged_games *merged, size_t index, pt_game *game);

#endif
