/* Finds the move by which a game leaves a repertoire and does not come back to it. */
#ifndef PT_REPERTOIRE_DEVIATION_H
#define PT_REPERTOIRE_DEVIATION_H

#include "repertoire/graph.h"

typedef struct pt_deviation {
    const pt_repertoire_node *from; /* the game's last position in the repertoire */
    size_t ply;                     /* of the move, from 1 */
    const char *by;                 /* "player", "opponent", or "end" if FROM has no moves */
} pt_deviation;

/* Returns false if the main line of GAME never reaches the repertoire, or ends inside it. */
bool pt_find_deviation(const pt_repertoire *repertoire, const pt_game *game, pt_deviation *found);

#endif
