/* Turns the text around a printed game's moves into comments. */
#ifndef PT_FORMAT_PRINTED_COMMENTS_H
#define PT_FORMAT_PRINTED_COMMENTS_H

#include "format/printed/heading.h"
#include "format/printed/main_line.h"
#include "format/reader.h"

/* Adds MOVES, the first PLIES of PAGE, to the reader's game, and with them all of its text that
 * is neither a move nor a tag nor the closing words. Footnotes go to the moves that have their
 * marks. Diagrams, rules and page numbers are left out. */
void pt_add_moves_with_comments(pt_reader *reader, const pt_heading *heading,
                                const pt_main_line *page, const pt_move *moves, size_t plies);

/* A copy of TEXT in the game, on one line and with single spaces. */
pt_text pt_keep_single_spaced(pt_reader *reader, pt_text text);

#endif
