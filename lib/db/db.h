/* Opens a partie database and finds games in it, by position and by selection. Start here;
 * partie-db(5) describes the file format.
 *
 * A database is an SQLite file. Its games are rows of one table (game_row.h). Inverted indexes
 * map position hashes (postings.h) and tags (tag_index.h) to games, and the results of frequent
 * positions are precomputed (cached_totals.h). A few bytes for each game (summaries.h) answer most
 * filters. query/ builds answers from this interface, sql/
 * offers them as SQL functions, and write/ makes and changes databases. */
#ifndef PT_DB_DB_H
#define PT_DB_DB_H

#include "base/hash_map.h"
#include "db/totals.h"
#include "game/date.h"
#include "select/selection.h"

struct sqlite3;
struct pt_statement;

/* Only one thread may use a pt_db at a time. Error messages start with its name. A damaged database
 * gives PT_ERR_FORMAT, and one that stays locked gives PT_ERR_BUSY. */
typedef struct pt_db pt_db;

/* Opens the file PATH for reading. Fails with PT_ERR_FORMAT if it is not a partie database, or has
 * a newer format. */
pt_status pt_db_open(const char *path, pt_db **db, pt_error *error);

/* Opens the main database of an SQLite connection that belongs to the caller, without changing its
 * settings. DB holds prepared statements, so close it before HANDLE. */
pt_status pt_db_from_handle(struct sqlite3 *handle, pt_db **db, pt_error *error);

/* DB may be NULL. */
void pt_db_close(pt_db *db);

struct sqlite3 *pt_db_handle(const pt_db *db);
const char *pt_db_name(const pt_db *db);

/* These start and end a read transaction: between them, all answers come from one snapshot of the
 * database. Outside, no lock is held. Calls can be nested, and a search makes them itself. Call
 * pt_db_end only if pt_db_begin succeeded. */
pt_status pt_db_begin(pt_db *db, pt_error *error);
void pt_db_end(pt_db *db);

/* These release the lock for a while inside a read transaction, so that a reader that waits, for
 * example on a full pipe, does not block writers. Pause all searches first. While DB is unlocked,
 * it may only be ended or closed. Afterwards the searches continue, and skip games that were added
 * meanwhile. If games were deleted or changed, pt_db_relock fails with PT_ERR_BUSY. DB must come
 * from pt_db_open. */
void pt_db_unlock(pt_db *db);
pt_status pt_db_relock(pt_db *db, pt_error *error);

enum {
    PT_DB_PAGE_SIZE = 16384 /* of the files that partie makes */
};

/* Sets how many PAGES SQLite keeps in memory. DB must come from pt_db_open. */
void pt_db_set_page_cache(pt_db *db, unsigned pages);

/* If another file now has the name of DB, this opens that file instead. DB must come from
 * pt_db_open, and have no transaction. */
pt_status pt_db_reopen_if_replaced(pt_db *db, pt_error *error);

/* Whether games were changed with plain SQL, as of the latest pt_db_begin. Answers are still right,
 * but each search reads all games until a writer has rebuilt the index. */
bool pt_db_is_stale(const pt_db *db);

/* The number of games, as of the latest pt_db_begin. */
uint64_t pt_db_game_count(const pt_db *db);

/* Speeds up many searches with the same SELECTION: a game that it has rejected once is not read
 * again. The cache takes up to five bits for each id. SELECTION must outlive DB. */
void pt_db_cache_rejected(pt_db *db, const pt_selection *selection);

/* Adds to TOTALS the results of the games whose main line reaches POS. SELECTION may be NULL.
 *
 * If SELECTION searches variations, a game also counts for each other move that a variation plays
 * in POS, but only once in the sum. A variation has no result and no rating. */
pt_status pt_db_totals(pt_db *db, const pt_position *pos, const pt_selection *selection,
                       pt_position_totals *totals, pt_error *error);

/* Adds to *GAMES the number of games that pt_db_search_any would find. */
pt_status pt_db_count(pt_db *db, const pt_position *positions, size_t count,
                      const pt_selection *selection, uint64_t *games, pt_error *error);

/* Adds to *GAMES the selected games that reach one of the POSITIONS only in a variation. It adds
 * nothing if the index cannot tell, as in format 1. */
pt_status pt_db_count_in_variations(pt_db *db, const pt_position *positions, size_t count,
                                    const pt_selection *selection, uint64_t *games,
                                    pt_error *error);

/* Counts the games of each player whose name WANTS accepts. GAMES maps names, as they are written,
 * to a uint64_t that is added to. WANTS may get a name more than once. */
typedef bool pt_name_test(void *context, pt_text name);
pt_status pt_db_count_players(pt_db *db, pt_name_test *wants, void *context, pt_map *games,
                              pt_error *error);

/* Loads the tags and the result of game ID, and the parts that NEEDS names. Returns PT_END if there
 * is no such game. The caller may change *GAME, which is valid until the next pt_db_load. Its
 * number and its ordinal are set to its id. */
pt_status pt_db_load(pt_db *db, uint64_t id, pt_needs needs, pt_game **game, pt_error *error);

/* An iterator over games, in the order of their ids. Several can be open at once. Each holds a read
 * transaction until it is freed. */
typedef struct pt_db_search pt_db_search;

typedef struct pt_db_hit {
    uint64_t id;
    size_t ply;           /* where the game first reaches the position; 0 without one */
    pt_move move;         /* played there; PT_NO_MOVE at the game's end or without a position */
    bool is_in_variation; /* only variations reach it; PLY and MOVE are those of the first */
    pt_result result;
    uint64_t ratings; /* the sum of both ratings; an unknown one counts as 0 */
} pt_db_hit;

/* Starts a search for the games whose main line reaches POS and that SELECTION matches. Either may
 * be NULL. Both must outlive the search. If SELECTION searches variations, POS may be reached in
 * one too. */
pt_status pt_db_search_new(pt_db *db, const pt_position *pos, const pt_selection *selection,
                           pt_db_search **search, pt_error *error);

/* Like pt_db_search_new, for games that reach any of COUNT POSITIONS. If COUNT is 0, only SELECTION
 * counts. */
pt_status pt_db_search_any(pt_db *db, const pt_position *positions, size_t count,
                           const pt_selection *selection, pt_db_search **search, pt_error *error);

/* Finds the next game. Returns PT_END after the last. */
pt_status pt_db_search_next(pt_db_search *search, pt_db_hit *hit, pt_error *error);

/* Lets SEARCH leave out the games whose hit.ratings is at most RATINGS. Formats 1 and 2 have no
 * summaries, so there a connection of a pt_reader_pool remembers the ratings that it has read. */
void pt_db_search_skip_rated(pt_db_search *search, uint64_t ratings);

/* Lets SEARCH leave hit.ply 0 from now on. It then need not read the games of a common position. */
void pt_db_search_skip_plies(pt_db_search *search);

/* Sets *DATE to that of the last hit's game, if possible without reading the game. */
pt_status pt_db_search_date(pt_db_search *search, pt_date *date, pt_error *error);

/* Loads the game of the last hit, as pt_db_load does. It is valid until the next hit. If EVALUATOR
 * is not NULL, it gets an evaluator for the game, which knows the plies that matched the selection
 * and the side that --player found. */
pt_status pt_db_search_game(pt_db_search *search, pt_needs needs, pt_game **game,
                            pt_evaluator **evaluator, pt_error *error);

/* Prepares SEARCH for pt_db_unlock. */
void pt_db_search_pause(pt_db_search *search);

/* SEARCH may be NULL. */
void pt_db_search_free(pt_db_search *search);

/* The rest is for lib/db itself. Errors stay in DB, as db/connection.h describes. */

/* Fails unless a file with this application_id and user_version may be one that we can read. */
bool pt_db_check_format(pt_db *db, uint64_t application, uint64_t format);

/* Returns the format that STATE, a whole row of pt_state, gives. Unlike the header's, this number
 * survives a dump. Fails if it is too new. */
uint64_t pt_db_read_format(pt_db *db, struct pt_statement *state);

/* Fails unless the SQLite handle of DB is a partie database that we can read. */
bool pt_db_check_handle(pt_db *db);

/* The last step of opening. If *DB has failed, this closes it and sets it to NULL. */
pt_status pt_db_finish_open(pt_db **db, pt_error *error);

/* Starts the read transaction that pt_db_unlock ends. */
void pt_db_lock(pt_db *db);

/* Reads the counts and the list of segments again, after a writer has changed them. */
bool pt_db_refresh(pt_db *db);

#endif
