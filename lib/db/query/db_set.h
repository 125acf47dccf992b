/* Questions to several databases at once, whose answers are added up. */
#ifndef PT_DB_QUERY_DB_SET_H
#define PT_DB_QUERY_DB_SET_H

#include "db/db.h"

/* The games that a question is about. All is borrowed. */
typedef struct pt_db_set {
    pt_db *const *dbs;
    size_t count;
    const pt_selection *selection; /* NULL: every game */
} pt_db_set;

/* Between these two, each database answers from one state, as after pt_db_begin. */
pt_status pt_db_set_begin(const pt_db_set *db_set, pt_error *error);
void pt_db_set_end(const pt_db_set *db_set);

/* Makes TOTALS those of POS. Its moves are the most played first, ties by their UCI. The games that
 * end there are in the sum alone. */
pt_status pt_query_moves(const pt_db_set *db_set, const pt_position *pos,
                         pt_position_totals *totals, pt_error *error);

/* Leaves such TOTALS at most MOST moves, each of at least MIN_GAMES. The sum stays. */
void pt_limit_moves(pt_position_totals *totals, uint64_t min_games, uint64_t max_moves);

/* The number of games that reach any of COUNT POSITIONS; of all games if COUNT is 0. */
pt_status pt_query_count(const pt_db_set *db_set, const pt_position *positions, size_t count,
                         uint64_t *games, pt_error *error);

/* A game that was found. */
typedef struct pt_db_match {
    size_t db; /* an index of the corpus's */
    pt_db_hit hit;
} pt_db_match;

/* SEARCH gives the game. PT_END means that no more are wanted. */
typedef pt_status pt_db_match_fn(void *context, pt_db_search *search, const pt_db_match *match,
                                 pt_error *error);

/* Visits those games: by database, and in each by id. */
pt_status pt_query_games(const pt_db_set *db_set, const pt_position *positions, size_t count,
                         pt_db_match_fn *visit, void *context, pt_error *error);

/* Reads the game of an earlier FIND, as pt_db_load does. The corpus has not been ended since. */
pt_status pt_db_match_load(const pt_db_set *db_set, const pt_db_match *match, pt_needs needs,
                           pt_game **game, pt_error *error);

#endif
