/* The undo log, which describes the last run that added, deleted or changed games. The table pt_run
 * has the ranges of ids that it touched, and pt_undo has the rows that these ids had before.
 *
 * Every edit changes only pt_game and this log. reindex.h then reads the log to update the index.
 */
#ifndef PT_DB_WRITE_UNDO_LOG_H
#define PT_DB_WRITE_UNDO_LOG_H

#include "db/game_row.h"
#include "db/statement.h"

/* The FROM clause for the rows that the touched ids have now. */
#define PT_TOUCHED_GAMES "pt_run CROSS JOIN pt_game ON id BETWEEN first_game AND last_game"

/* Forgets the last run. */
void pt_undo_log_clear(pt_db *db);

/* Notes that the ids from FIRST to LAST are new. */
void pt_undo_log_add_new(pt_db *db, uint64_t first, uint64_t last);

/* Saves the game ID, which is about to be deleted or changed. */
void pt_undo_log_save(pt_db *db, uint64_t id);

/* Swaps the rows of the touched ids with the saved ones. The log then describes this swap, so it
 * can be taken back too. Fails if the log is empty. Returns pt_db_ok. */
bool pt_undo_log_swap(pt_db *db);

typedef struct pt_db_changes {
    uint64_t added, deleted, changed;
    uint64_t skipped; /* duplicates */
    uint64_t games;   /* in the database afterwards */
} pt_db_changes;

/* Adds the games that the log describes to ADDED, DELETED and CHANGED. */
void pt_undo_log_count(pt_db *db, pt_db_changes *changes);

/* Calls VISIT for each game that the log describes, in the order of the ids, until it fails. CHANGE
 * is "add" or "delete". A changed game comes twice, as "old" and as "new". */
typedef pt_status pt_change_visitor(void *context, const char *change, const pt_row *row,
                                    pt_error *error);
void pt_undo_log_visit(pt_db *db, pt_change_visitor *visit, void *context);

#endif
