/* Many games joined into one with variations. */
#ifndef PT_GAME_TREE_H
#define PT_GAME_TREE_H

#include "game/game.h"

/* Holds a tree for each start position that its games have. */
typedef struct pt_forest pt_forest;

/* NULL if memory ran out. */
pt_forest *pt_forest_new(void);
void pt_forest_free(pt_forest *forest);

/* Adds every line of GAME. A comment or NAG that a move already has is not added again. */
pt_status pt_forest_add(pt_forest *forest, const pt_game *game);

size_t pt_forest_count(const pt_forest *forest);
size_t pt_forest_memory(const pt_forest *forest);

/* Makes GAME the INDEXth tree, with the tags that all its games share. The move that was added
 * first is the main one. GAME borrows the forest's text. Fails with PT_ERR_LIMIT if the variations
 * would be too deep. */
pt_status pt_forest_game(const pt_forest *forest, size_t index, pt_game *game);

#endif
