/* Games passed on as they came, for the tools that choose or arrange games but do not change them.
 */
#ifndef PT_FORMAT_PGN_COPY_H
#define PT_FORMAT_PGN_COPY_H

#include "format/reader.h"

/* Appends the reader's game as PGN that reads back the same next to any other game: its original
 * bytes, with a result if it lacked one. Where bytes cannot do that, as for another format or a
 * game that --start has set up, it writes the export format. False, with nothing added, if the
 * game proves broken on the way. WALK is scratch space. */
bool pt_pgn_copy_or_write(pt_buffer *out, pt_reader *reader, pt_walk *walk);

/* Whether the game's text says all of it, so that no option is needed to read it again. */
bool pt_game_text_suffices(const pt_reader *reader);

#endif
