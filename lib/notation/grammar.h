/* The grammars of phrase.c. Each says whether all of SIGNS are one move, and fills in PHRASE. */
#ifndef PT_NOTATION_GRAMMAR_H
#define PT_NOTATION_GRAMMAR_H

#include "notation/phrase.h"
#include "notation/signs.h"

bool pt_is_algebraic_move(pt_sign_cursor signs, pt_phrase *phrase);
bool pt_is_descriptive_move(pt_sign_cursor signs, pt_phrase *phrase);

/* What they share: castling, "anything", and the marks of check and en passant that end a move. */
bool pt_take_castling_signs(pt_sign_cursor *signs, pt_phrase *phrase);
bool pt_ends_with_marks(pt_sign_cursor signs, pt_phrase *phrase);

#endif
