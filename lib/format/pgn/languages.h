/* PGN whose moves are not English algebraic ones. */
#ifndef PT_FORMAT_PGN_LANGUAGES_H
#define PT_FORMAT_PGN_LANGUAGES_H

#include "format/pgn/parser.h"

/* FAILED is a reading of the movetext that broke the game, which had ANNOTATIONS notes and
 * DIAGNOSTICS diagnostics before it. Reads it again in the language or notation that the moves are
 * plainly in, and returns that reading. If there is none, the game is as FAILED left it. */
pt_parser pt_movetext_retry(const pt_parser *failed, pt_needs needs, size_t annotations,
                            size_t diagnostics);

#endif
