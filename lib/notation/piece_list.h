/* Positions as lists of pieces: "Weiß: Kg1, Dd1, Ba2, b2. Schwarz: Ke8. Weiß zieht an." */
#ifndef PT_NOTATION_PIECE_LIST_H
#define PT_NOTATION_PIECE_LIST_H

#include "base/buffer.h"
#include "notation/language.h"
#include "rules/setup.h"

/* Whether TEXT starts with a word for one side and then a piece on its square. */
bool pt_starts_piece_list(pt_text text);

/* What the lists of both sides take up at the start of TEXT; empty if they are not there. */
pt_text pt_piece_list_extent(pt_text text);

/* Whether the words after the lists that TEXT starts with say which side is to move. */
bool pt_piece_list_names_turn(pt_text text);

/* Reads the lists that TEXT starts with. The side that the words after them name first is to move,
 * or else White. King and rook at home may castle. With LANGUAGE NULL, the words for the sides or
 * else the letters decide. Fails with PT_ERR_SYNTAX. */
pt_status pt_piece_list_parse(pt_text text, const pt_language *language, pt_variant variant,
                              pt_position *pos, pt_error *error);

/* Appends a line for each side and one for the turn. LANGUAGE NULL is English. A list cannot tell
 * of lost castling rights or of en passant. */
void pt_add_piece_list(pt_buffer *out, const pt_position *pos, const pt_language *language);

#endif
