/* What stands where a record's next move is due, and is not that move. */
#ifndef PT_FORMAT_PRINTED_BAD_MOVES_H
#define PT_FORMAT_PRINTED_BAD_MOVES_H

#include "format/printed/candidates.h"

/* Text that was meant for that move; empty if there is none. */
pt_text pt_find_damaged_move(const pt_line_chooser *c);

/* The table's next row, if it has a wrong number, a spoilt one or none; else empty. */
pt_text pt_find_misnumbered_row(const pt_line_chooser *c);

/* The line has ended. If the record has not, the page gets a fault. */
void pt_find_main_line_error(const pt_line_chooser *c);

#endif
