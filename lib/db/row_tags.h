/* The tags of a stored game. They keep their order, and those that SQL sees are held just once. */
#ifndef PT_DB_ROW_TAGS_H
#define PT_DB_ROW_TAGS_H

#include "db/game_row.h"

/* Sets the tag columns of ROW, whose numbers are set, and appends the bytes of its column "tags".
 */
void pt_row_write_tags(pt_buffer *out, pt_row *row, const pt_game *game);

/* Gives GAME, which has no tags, those of ROW, and its result. They borrow the row's bytes. False
 * at damage. */
bool pt_row_read_tags(const pt_row *row, pt_game *game);

#endif
