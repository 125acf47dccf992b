/* Queries over one or more databases, whose answers are added up: the moves of a position, the
 * number of games, and the games themselves. */
#ifndef PT_DB_QUERY_DB_SET_H
#define PT_DB_QUERY_DB_SET_H

#include "db/db.h"

/* The games that a query is about. The set owns none of its members. */
typedef struct pt_db_set {
    pt_db *const *dbs;
    size_t count;
    const pt_selection *selection; /* NULL: every game */
} pt_db_set;

/* These call pt_db_begin and pt_db_end for each database. */
pt_status pt_db_set_begin(const pt_db_set *db_set, pt_error *error);
void pt_db_set_end(const pt_db_set *db_set);

/* Sets TOTALS to the statistics of POS. The moves are sorted by their number of games, highest
 * first, and then by their UCI text. Games that end in POS count only in totals->all. */
pt_status pt_query_moves(const pt_db_set *db_set, const pt_position *pos,
                         pt_position_totals *totals, pt_error *error);

/* Keeps the first MAX_MOVES moves of sorted TOTALS, and of those only the ones with at least
 * MIN_GAMES games. totals->all does not change. */
void pt_limit_moves(pt_position_totals *totals, uint64_t min_games, uint64_t max_moves);

/* Counts the games that reach any of COUNT POSITIONS, or all games of the set if COUNT is 0. */
pt_status pt_query_count(const pt_db_set *db_set, const pt_position *positions, size_t count,
                         uint64_t *games, pt_error *error);

/* A game that was found. */
typedef struct pt_db_match {
    size_t db; /* an index into the set's DBS */
    pt_db_hit hit;
} pt_db_match;

#define PT_MATCH_ID_SIZE 48

/* Writes an id for MATCH that is unique in its set, and returns it. Game 7 of the first database is
 * "7", and game 7 of the second is "2-7". */
pt_text pt_db_match_id(char to[PT_MATCH_ID_SIZE], const pt_db_match *match);

/* Reads such an ID into MATCH. Returns false if it has another form, or names no database. */
bool pt_db_match_id_parse(const pt_db_set *db_set, pt_text id, pt_db_match *match);

/* A callback for each match. It can load the game with pt_db_search_game, and returns PT_END to
 * stop the search. */
typedef pt_status pt_db_match_fn(void *context, pt_db_search *search, const pt_db_match *match,
                                 pt_error *error);

/* Calls VISIT for each game that pt_query_count would count, database by database and in the order
 * of the ids. */
pt_status pt_query_games(const pt_db_set *db_set, const pt_position *positions, size_t count,
                         pt_db_match_fn *visit, void *context, pt_error *error);

/* Loads the game of an earlier MATCH, as pt_db_load does. The set must still be in the same read
 * transaction. */
pt_status pt_db_match_load(const pt_db_set *db_set, const pt_db_match *match, pt_needs needs,
                           pt_game **game, pt_error *error);

#endif
