/* Reading a database. Its format is described in partie-db(5). */
#ifndef PT_DB_DB_H
#define PT_DB_DB_H

#include "db/totals.h"
#include "select/selection.h"

struct sqlite3;

/* One thread uses a database at a time. Messages start with its name. A damaged one gives
 * PT_ERR_FORMAT, and one that stays locked PT_ERR_BUSY. */
typedef struct pt_db pt_db;

/* Opens the file PATH to read. One that is not ours, or has a newer format, is PT_ERR_FORMAT. */
pt_status pt_db_open(const char *path, pt_db **db, pt_error *error);

/* Reads the main database of HANDLE, which is borrowed and whose settings stay as they are. DB
 * holds prepared statements, so it must be closed before HANDLE can be. */
pt_status pt_db_from_handle(struct sqlite3 *handle, pt_db **db, pt_error *error);

/* DB may be NULL. */
void pt_db_close(pt_db *db);

struct sqlite3 *pt_db_handle(const pt_db *db);
const char *pt_db_name(const pt_db *db);

/* Between these two, all answers come from one state of the database; outside, no lock is held.
 * They nest, and each function below calls them itself. Call the second only if the first worked.
 */
pt_status pt_db_begin(pt_db *db, pt_error *error);
void pt_db_end(pt_db *db);

/* For a reader that may have to wait between pt_db_begin and pt_db_end, as when it writes to a
 * pipe: between these two it holds no lock, and must not use DB, except to end or close it. Pause
 * its searches first. They go on afterwards without the games that were added meanwhile. If any
 * were deleted or changed, the second function fails with PT_ERR_BUSY. DB is from pt_db_open. */
void pt_db_unlock(pt_db *db);
pt_status pt_db_relock(pt_db *db, pt_error *error);

/* If another file has taken the name of DB, opens that one instead. DB is from pt_db_open, and is
 * not begun. */
pt_status pt_db_reopen_if_replaced(pt_db *db, pt_error *error);

/* Whether games were changed with plain SQL, as of the latest pt_db_begin. Answers are right, but
 * each reads all games, until a writer has rebuilt the index. */
bool pt_db_is_stale(const pt_db *db);

/* The number of games, as of the latest pt_db_begin. */
uint64_t pt_db_game_count(const pt_db *db);

/* For many questions with one SELECTION, which must outlive DB: from now on a game that it has
 * rejected is not read again. That costs a bit for each id. */
void pt_db_cache_rejected(pt_db *db, const pt_selection *selection);

/* Adds to TOTALS the games whose main line reaches POS. SELECTION may be NULL. */
pt_status pt_db_totals(pt_db *db, const pt_position *pos, const pt_selection *selection,
                       pt_position_totals *totals, pt_error *error);

/* Reads the tags and the result of game ID, and what NEEDS names; PT_END if there is none. *GAME
 * may be changed, and lasts until the next pt_db_load. Its number and its ordinal are its id. */
pt_status pt_db_load(pt_db *db, uint64_t id, pt_needs needs, pt_game **game, pt_error *error);

/* A walk through games, in the order of their ids. Any number may be open at once. Each counts as
 * a pt_db_begin until it is freed. */
typedef struct pt_db_search pt_db_search;

typedef struct pt_db_hit {
    uint64_t id;
    size_t ply;   /* at which the game first reaches the position; 0 if none was given */
    pt_move move; /* that it plays there; PT_NO_MOVE if it ends, or if no position was given */
    pt_result result;
    uint64_t ratings; /* the sum of the players', as far as they are known */
} pt_db_hit;

/* Starts on the games whose main line reaches POS and that SELECTION selects. Either may be NULL.
 * Both are borrowed. */
pt_status pt_db_search_new(pt_db *db, const pt_position *pos, const pt_selection *selection,
                           pt_db_search **search, pt_error *error);

/* The same for the games that reach any of COUNT POSITIONS, which are borrowed. If COUNT is 0, a
 * game need not reach any. */
pt_status pt_db_search_any(pt_db *db, const pt_position *positions, size_t count,
                           const pt_selection *selection, pt_db_search **search, pt_error *error);

/* PT_END after the last. */
pt_status pt_db_search_next(pt_db_search *search, pt_db_hit *hit, pt_error *error);

/* The game of the last hit, as pt_db_load gives it, until the next hit. *EVALUATOR, unless that is
 * NULL, gets one that is started on the game, and knows the side and the hits of the selection. */
pt_status pt_db_search_game(pt_db_search *search, pt_needs needs, pt_game **game,
                            pt_evaluator **evaluator, pt_error *error);

/* Prepares SEARCH for pt_db_unlock. */
void pt_db_search_pause(pt_db_search *search);

/* SEARCH may be NULL. */
void pt_db_search_free(pt_db_search *search);

/* The rest is for lib/db itself. Errors stay in DB, as db/connection.h describes. */

/* Fails unless a file with this application_id and user_version may be one that we can read. */
bool pt_db_check_format(pt_db *db, uint64_t application, uint64_t format);

/* Fails unless the SQLite handle of DB is a partie database that we can read. */
bool pt_db_check_handle(pt_db *db);

/* The last step of opening. If *DB has failed, this closes it and sets it to NULL. */
pt_status pt_db_finish_open(pt_db **db, pt_error *error);

/* Starts the read transaction that pt_db_unlock ends. */
void pt_db_lock(pt_db *db);

/* Reads the counts and the list of segments again, after a writer has changed them. */
bool pt_db_refresh(pt_db *db);

#endif
