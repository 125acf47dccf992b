/* Merges the lists of a common position (move_lists.h), one for each move, into one series of games
 * in the order of their ids. So the summaries of these games are read in one pass. */
#ifndef PT_DB_LISTED_GAMES_H
#define PT_DB_LISTED_GAMES_H

#include "db/connection.h"

typedef struct pt_listed_games pt_listed_games;

/* Opens the lists of POS, whose Zobrist hash is KEY. Returns NULL if SEGMENT has none, or on an
 * error. */
pt_listed_games *pt_listed_games_open(pt_db *db, const pt_segment *segment, const pt_position *pos,
                                      uint64_t key);

/* Returns the first id above AFTER that has no tombstone, and sets *MOVE to what its game plays.
 * Returns 0 if there is none, or on an error. AFTER must not be below those of earlier calls. */
uint64_t pt_listed_games_next(pt_listed_games *games, uint64_t after, pt_move *move);

/* GAMES may be NULL. */
void pt_listed_games_free(pt_listed_games *games);

#endif
