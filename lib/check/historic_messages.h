/* What the historic rules add to the diagnostics of a game that a reader has read. */
#ifndef PT_CHECK_HISTORIC_MESSAGES_H
#define PT_CHECK_HISTORIC_MESSAGES_H

#include "format/reader.h"

/* Warns if those rules draw the game and its record says otherwise. HISTORY is scratch space.
 * Fails only for want of memory. */
pt_status pt_check_historic_result(pt_reader *reader, pt_history *history);

/* If an illegal move in the main line has broken the game, adds the penalty to its message. */
void pt_check_historic_penalty(pt_reader *reader);

#endif
