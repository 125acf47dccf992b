/* Reads and writes a position as a list of pieces, as problem books print it: "Weiß: Kg1, Dd1, Ba2,
 * b2. Schwarz: Ke8. Weiß zieht an." */
#ifndef PT_NOTATION_PIECE_LIST_H
#define PT_NOTATION_PIECE_LIST_H

#include "base/buffer.h"
#include "notation/language.h"
#include "rules/setup.h"

/* Whether TEXT starts with a word for one side and then a piece on its square. */
bool pt_starts_piece_list(pt_text text);

/* Returns the part at the start of TEXT that has the lists of both sides, or an empty text. */
pt_text pt_piece_list_extent(pt_text text);

/* Whether the words after the lists that TEXT starts with say which side is to move. */
bool pt_piece_list_names_turn(pt_text text);

/* Parses the lists at the start of TEXT. The side to move is the first side named after them, or
 * else White. A king and a rook on their starting squares may castle. If LANGUAGE is NULL, it is
 * detected from the words for the sides, or else from the piece letters. Fails with
 * PT_ERR_SYNTAX. */
pt_status pt_piece_list_parse(pt_text text, const pt_language *language, pt_variant variant,
                              pt_position *pos, pt_error *error);

/* Appends a line for each side, and a line for the side to move. A NULL LANGUAGE means English. A
 * piece list cannot express lost castling rights or an en passant square. */
void pt_add_piece_list(pt_buffer *out, const pt_position *pos, const pt_language *language);

#endif
