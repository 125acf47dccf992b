/* The small pieces of a printed page, which is UTF-8. Each is taken from the front of *TEXT, which
 * stays as it was if the piece is not there. */
#ifndef PT_FORMAT_PRINTED_LEXER_H
#define PT_FORMAT_PRINTED_LEXER_H

#include "notation/printed_move.h"
#include "notation/words.h"

/* Takes white space, commas and semicolons, and returns the widest gap among them. */
pt_gap pt_take_separators(pt_text *text);

/* Takes a line and its end, and returns the line. */
pt_text pt_take_line(pt_text *text);

/* TEXT without white space of any kind at its ends. */
pt_text pt_trim_gaps(pt_text text);

bool pt_has_letter_or_digit(pt_text word);

/* Whether the last word of TEXT has a small letter and no stop, so that a sentence goes on. */
bool pt_ends_with_lowercase_word(pt_text text);

/* Likewise, or it ends with a comma. */
bool pt_ends_mid_sentence(pt_text text);

typedef struct pt_printed_number {
    uint32_t value; /* 0 for dots alone */
    bool is_blacks; /* dots or a dash stand for White's move */
    bool has_stop;  /* a dot or a bracket */
    bool is_wide;   /* a gap between columns follows it */
} pt_printed_number;

/* Takes "12.", "12)", "(12)", "12" or "12. . . . ." and the space after it. */
bool pt_take_printed_number(pt_text *text, pt_printed_number *number);

/* Takes the mark of a footnote, such as "[A]", "(a)", "b)" or "*)", and returns its label. */
pt_text pt_take_footnote_mark(pt_text *text);

/* A move with all that belongs to it. */
typedef struct pt_numbered_move {
    pt_text text;
    pt_text move;
    pt_text nags; /* "!?" */
    pt_printed_number number;
    pt_printed_notation kind;
    bool names_square;
} pt_numbered_move;

/* Takes a move of one of KINDS, with its number if it has one. */
bool pt_take_numbered_move(pt_text *text, unsigned kinds, pt_numbered_move *entry);

/* Takes moves with nothing between them, whatever their numbers say, up to the end of a paragraph.
 * Returns how many there are. */
size_t pt_take_moves(pt_text *text);

/* Whether LETTERS are a move that has lost its rank, as "Bel" and "Nxe" are. So are some words. */
bool pt_is_move_shaped(pt_text letters);

/* Whether TEXT starts with what was meant for a move, and not with prose. */
bool pt_is_damaged_move(pt_text text);

#endif
