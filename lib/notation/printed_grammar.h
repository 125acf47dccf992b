/* The parsed form of a printed move, and the two grammars that build it from tokens:
 * printed_algebraic.c and printed_descriptive.c. */
#ifndef PT_NOTATION_PRINTED_GRAMMAR_H
#define PT_NOTATION_PRINTED_GRAMMAR_H

#include "notation/move_spec.h"
#include "notation/printed_lexer.h"

typedef enum pt_printed_notation {
    PT_PRINTED_ALGEBRAIC = 1,
    PT_PRINTED_DESCRIPTIVE = 2,
    PT_PRINTED_NUMERIC = 4,
    PT_PRINTED_ANY = 7,
    PT_PRINTED_WRAPS = 8 /* a flag: treat a line break as a space, as in a paragraph */
} pt_printed_notation;

typedef enum pt_wing {
    PT_EITHER_WING,
    PT_QUEENSIDE_WING,
    PT_KINGSIDE_WING
} pt_wing;

typedef struct pt_printed_move {
    pt_text text;
    pt_printed_notation kind;
    pt_move_spec spec; /* in descriptive notation, its squares are as if White moved */
    pt_text piece, victim, promotion; /* algebraic only: the letters, which need a language */
    pt_wing wing, victim_wing;        /* where a knight, bishop or rook started */
    unsigned steps;                   /* how many squares a pawn moves, as in "P. two", or 0 */
    bool castles;                     /* spec.kind gives the side, if the text names one */
    bool is_quiet, interposes, en_passant, double_check;
    bool is_open; /* it stands for any of several moves: "beliebig", "K zieht" */
} pt_printed_move;

/* Each of these returns whether all of TOKENS form one move, and fills in *PRINTED. */
bool pt_parse_algebraic_tokens(pt_move_token_cursor tokens, pt_printed_move *printed);
bool pt_parse_descriptive_tokens(pt_move_token_cursor tokens, pt_printed_move *printed);

/* Descriptive notation shares these with algebraic notation: castling, and the signs for check,
 * mate and en passant at the end of a move. */
bool pt_take_castling_tokens(pt_move_token_cursor *tokens, pt_printed_move *printed);
bool pt_parse_move_suffix(pt_move_token_cursor tokens, pt_printed_move *printed);

#endif
