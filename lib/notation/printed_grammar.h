/* The grammars of printed moves. Each function returns whether all of TOKENS form one move, and
 * fills in *PRINTED. */
#ifndef PT_NOTATION_PRINTED_GRAMMAR_H
#define PT_NOTATION_PRINTED_GRAMMAR_H

#include "notation/printed_lexer.h"
#include "notation/printed_move.h"

bool pt_parse_algebraic_tokens(pt_move_token_cursor tokens, pt_printed_move *printed);
bool pt_parse_descriptive_tokens(pt_move_token_cursor tokens, pt_printed_move *printed);

/* What they share: castling, "anything", and the marks of check and en passant that end a move. */
bool pt_take_castling_tokens(pt_move_token_cursor *tokens, pt_printed_move *printed);
bool pt_parse_move_suffix(pt_move_token_cursor tokens, pt_printed_move *printed);

#endif
