/* Turns the notes and footnotes around the moves of a printed game into PGN comments. */
#ifndef PT_FORMAT_PRINTED_COMMENTS_H
#define PT_FORMAT_PRINTED_COMMENTS_H

#include "format/printed/heading.h"
#include "format/printed/main_line.h"
#include "format/reader.h"

/* Adds MOVES, the first PLIES moves of LINE, to the reader's game. All text that is not a move, a
 * tag or the result becomes comments. A footnote goes to the move that has its mark. Diagrams,
 * horizontal lines and page numbers are left out. */
void pt_add_moves_with_comments(pt_reader *reader, const pt_heading *heading,
                                const pt_main_line *main_line, const pt_move *moves, size_t plies);

/* Returns a copy of TEXT that the game owns, on one line and with single spaces. */
pt_text pt_keep_single_spaced(pt_reader *reader, pt_text text);

#endif
