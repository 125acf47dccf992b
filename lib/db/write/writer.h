/* Creates and changes a database: adds games, skips duplicates, edits games and rebuilds the
 * index. Everything that one writer does is one transaction.
 *
 * A new game is encoded on any thread (encode_game.h) and passed to pt_db_writer_add, which gives
 * it to the segment builder (segment_builder.h). */
#ifndef PT_DB_WRITE_WRITER_H
#define PT_DB_WRITE_WRITER_H

#include "db/write/edit_games.h"
#include "db/write/options.h"
#include "db/write/undo_log.h"

/* After an error, every later call returns the same error. Only one thread may use a writer at a
 * time. */
typedef struct pt_db_writer pt_db_writer;

/* Opens PATH and locks out other writers. With MAY_CREATE, the file need not exist yet. */
pt_status pt_db_writer_open(const char *path, bool may_create, const pt_db_options *options,
                            pt_db_writer **writer, pt_error *error);

/* Returns the temporary file in which a new database is built, so that a signal handler can remove
 * it. Returns NULL for an existing database. */
const char *pt_db_writer_temp_path(const pt_db_writer *writer);

/* Adds each game that pt_db_encode has appended to ENCODED with the next id, or skips it if it is a
 * duplicate. Many games in one call are added faster. */
pt_status pt_db_writer_add(pt_db_writer *writer, pt_text encoded, pt_error *error);

/* Deletes the games that SELECTION selects. */
pt_status pt_db_writer_delete(pt_db_writer *writer, const pt_selection *selection, pt_error *error);

/* Stores a game from pt_db_encode in place of the game ID. Fails if there is no such game. */
pt_status pt_db_writer_replace(pt_db_writer *writer, uint64_t id, pt_text encoded, pt_error *error);

/* Gives White and Black of every game the names that NEW_NAME returns. */
pt_status pt_db_writer_rename(pt_db_writer *writer, pt_rename_fn *new_name, void *context,
                              pt_error *error);

/* Takes back the last change of games: a series of additions, or one call of the functions above or
 * of this one. Fails if there is none. */
pt_status pt_db_writer_undo(pt_db_writer *writer, pt_error *error);

/* Drops the saved games that pt_db_writer_undo needs. */
pt_status pt_db_writer_forget(pt_db_writer *writer, pt_error *error);

/* Rebuilds the index and everything else that is computed from the games. */
pt_status pt_db_writer_optimize(pt_db_writer *writer, pt_error *error);

/* Does the slow part of a commit: it finishes the index. If VERIFIES, it then checks the database
 * as pt_db_verify does. */
pt_status pt_db_writer_prepare(pt_db_writer *writer, bool verifies, pt_error *error);

/* Takes the place of a commit in a dry run. It lists the games of this writer's last change, as
 * pt_undo_log_visit does. */
pt_status pt_db_writer_preview(pt_db_writer *writer, pt_change_visitor *visit, void *context,
                               pt_db_changes *changes, pt_error *error);

/* Commits the changes. Afterwards only the next two functions may be called. */
pt_status pt_db_writer_commit(pt_db_writer *writer, pt_db_changes *changes, pt_error *error);

/* Returns unused pages to the file system. After an error the database is still as it was
 * committed. */
pt_status pt_db_writer_vacuum(pt_db_writer *writer, pt_error *error);

/* Rolls back what was not committed. WRITER may be NULL. */
void pt_db_writer_close(pt_db_writer *writer);

#endif
