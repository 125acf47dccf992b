/* Many games joined into one with variations. */
#ifndef PT_GAME_MERGE_GAMES_H
#define PT_GAME_MERGE_GAMES_H

#include "game/game.h"

/* Holds a tree for each start position that its games have. */
typedef struct pt_merged_games pt_merged_games;

/* NULL if memory ran out. */
pt_merged_games *pt_merged_games_new(void);
void pt_merged_games_free(pt_merged_games *merged);

/* Adds every line of GAME. A comment or NAG that a move already has is not added again. */
pt_status pt_merged_games_add(pt_merged_games *merged, const pt_game *game);

size_t pt_merged_games_count(const pt_merged_games *merged);
size_t pt_merged_games_memory(const pt_merged_games *merged);

/* Makes GAME the INDEXth tree, with the tags that all its games share. The move that was added
 * first is the main one. GAME borrows the forest's text. Fails with PT_ERR_LIMIT if the variations
 * would be too deep. */
pt_status pt_merged_games_get(const pt_merged_games *merged, size_t index, pt_game *game);

#endif
