/* The PGN format, as people really write it. Moves may be in any algebraic notation. */
#ifndef PT_FORMAT_PGN_PGN_H
#define PT_FORMAT_PGN_PGN_H

#include "format/reader.h"

extern const pt_format pt_format_pgn;

/* The functions of that format; see pt_format. */
size_t pt_pgn_last_sync_point(pt_text text, char newline);
size_t pt_pgn_first_sync_point(pt_text text, char newline);
void pt_pgn_split(pt_batch *batch);
void pt_pgn_read_tags(pt_reader *reader);
void pt_pgn_read_moves(pt_reader *reader, pt_needs needs);

/* The offset of the first line of TEXT that looks like the start of a game, or 0. Reading resumes
 * there after a game that is too large. */
size_t pt_pgn_resume(pt_text text, char newline);

/* Adds the comments that stand before or among the tags. */
void pt_pgn_read_head_comments(pt_reader *reader);

/* Warns if the last position, LAST, forces another result than the game has. */
void pt_check_result_against_board(pt_game *game, const pt_position *last, pt_text place);

#endif
