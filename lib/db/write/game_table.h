/* Makes and renews the packed storage of the games: the table pt_row (packed_row.h), its dictionary
 * (dictionary.h), and the view pt_game, through which SQL reads and changes whole rows. */
#ifndef PT_DB_WRITE_GAME_TABLE_H
#define PT_DB_WRITE_GAME_TABLE_H

#include "db/statement.h"

/* Stores all games again, as compactly as possible, with a dictionary that has no other texts. The
 * games stay the same, so the index does too.
 *
 * If pt_game is still a table, it becomes a view. But it stays as it is if the user has given it
 * something that a view cannot have, such as an index or a trigger. Returns pt_db_ok. */
bool pt_pack_games(pt_db *db);

#endif
