/* What stands where a record's next move is due, and is not that move. */
#ifndef PT_FORMAT_PRINTED_FAULTS_H
#define PT_FORMAT_PRINTED_FAULTS_H

#include "format/printed/candidates.h"

/* Text that was meant for that move; empty if there is none. */
pt_text pt_find_spoilt_move(const pt_run_chooser *c);

/* The table's next row, if it has a wrong number, a spoilt one or none; else empty. */
pt_text pt_find_misnumbered_row(const pt_run_chooser *c);

/* The line has ended. If the record has not, the page gets a fault. */
void pt_find_page_fault(const pt_run_chooser *c);

#endif
