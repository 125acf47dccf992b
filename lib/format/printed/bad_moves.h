/* Finds damaged and missing moves in a printed record. When the main line stops, these functions
 * decide whether the game has ended, or whether the text has an error at that point. */
#ifndef PT_FORMAT_PRINTED_BAD_MOVES_H
#define PT_FORMAT_PRINTED_BAD_MOVES_H

#include "format/printed/candidates.h"

/* Returns the text that seems to be a damaged form of the next move, or an empty text. */
pt_text pt_find_damaged_move(const pt_line_chooser *c);

/* Returns the next row of the table if its number is wrong, damaged or missing, or an empty
 * text. */
pt_text pt_find_misnumbered_row(const pt_line_chooser *c);

/* Call this when no candidate continues the main line. It sets C->error if the game goes on in the
 * text. */
void pt_find_main_line_error(pt_line_chooser *c);

#endif
