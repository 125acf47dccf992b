/* The messages that --rules historic adds to a game after it has been read. */
#ifndef PT_CHECK_HISTORIC_MESSAGES_H
#define PT_CHECK_HISTORIC_MESSAGES_H

#include "format/reader.h"

/* Adds a warning if the historic rules call the game a draw but its record does not. HISTORY is
 * scratch space. Fails only if memory runs out. */
pt_status pt_check_historic_result(pt_reader *reader, pt_history *history);

/* If the game has an illegal move in its main line, adds the penalty to the message for it. */
void pt_check_historic_penalty(pt_reader *reader);

#endif
