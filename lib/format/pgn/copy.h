/* Copies games byte for byte, for the tools that select or reorder games but do not change them. */
#ifndef PT_FORMAT_PGN_COPY_H
#define PT_FORMAT_PGN_COPY_H

#include "format/reader.h"

/* Appends the reader's game as PGN that reads back the same, whichever games are written around it.
 * That is normally its original bytes, with a result added if it had none. A game from another
 * format, or one that --start has set up, is written in export format. Returns false and adds
 * nothing if the game turns out to be broken. WALK is scratch space. */
bool pt_pgn_copy_or_write(pt_buffer *out, pt_reader *reader, pt_walk *walk);

/* Whether the game can be read again from its original bytes alone, with no --start or --variant.
 */
bool pt_game_text_suffices(const pt_reader *reader);

#endif
