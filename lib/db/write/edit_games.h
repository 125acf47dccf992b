/* Deletes, replaces and renames in the table pt_game, and writes the undo log (undo_log.h). Each
 * function returns whether it has changed a game. If not, the log still describes the run before.
 */
#ifndef PT_DB_WRITE_EDIT_GAMES_H
#define PT_DB_WRITE_EDIT_GAMES_H

#include "db/db.h"
#include "db/game_row.h"

bool pt_delete_games(pt_db *db, const pt_selection *selection);

/* Stores ROW in place of the game with the same id. Fails if there is none. */
bool pt_replace_game(pt_db *db, const pt_row *row);

/* Returns the new name for a player's NAME, or NAME. The result may be in SCRATCH, which is empty.
 */
typedef pt_text pt_rename_fn(void *context, pt_text name, pt_buffer *scratch);

bool pt_rename_players(pt_db *db, pt_rename_fn *new_name, void *context);

#endif
