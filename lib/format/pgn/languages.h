/* Reads PGN movetext in any language or notation. It runs the movetext parser with English letters,
 * or with the language that the user gave. If a move fails, it tries descriptive notation and the
 * other languages, and keeps the one that the moves are clearly in. */
#ifndef PT_FORMAT_PGN_LANGUAGES_H
#define PT_FORMAT_PGN_LANGUAGES_H

#include "format/reader.h"

/* Reads reader->movetext into the game, whose starting position is set. Returns whether it reached
 * the end. The last position is then reader->lines.line.after. */
bool pt_movetext_read(pt_reader *reader, pt_needs needs);

#endif
