/* The tokenizer for printed records: lines, move numbers, footnote marks and numbered moves. The
 * text is UTF-8. Each pt_take_ function consumes its token from the front of *TEXT, and leaves
 * *TEXT unchanged if the token is not there. */
#ifndef PT_FORMAT_PRINTED_LEXER_H
#define PT_FORMAT_PRINTED_LEXER_H

#include "notation/printed_move.h"
#include "rules/ending.h"

/* Takes white space, commas and semicolons, and returns the widest gap among them. */
pt_gap pt_take_separators(pt_text *text);

/* Takes a line and its end, and returns the line. */
pt_text pt_take_line(pt_text *text);

/* TEXT without white space of any kind at its ends. */
pt_text pt_trim_gaps(pt_text text);

bool pt_has_letter_or_digit(pt_text word);

/* Whether TEXT ends with a lowercase word and no punctuation, so that its sentence continues. */
bool pt_ends_with_lowercase_word(pt_text text);

/* Whether TEXT ends with a lowercase word or a comma. */
bool pt_ends_mid_sentence(pt_text text);

typedef struct pt_printed_number {
    uint32_t value; /* 0 for dots alone */
    bool is_blacks; /* dots or a dash take the place of White's move */
    bool has_stop;  /* a dot or ")" follows the digits */
    bool is_wide;   /* a gap between columns follows it */
} pt_printed_number;

/* Takes "12.", "12)", "(12)", "12" or "12. . . . ." and the space after it. */
bool pt_take_printed_number(pt_text *text, pt_printed_number *number);

/* Takes the mark of a footnote, such as "[A]", "(a)", "b)" or "*)", and returns its label. */
pt_text pt_take_footnote_mark(pt_text *text);

/* A result in digits, such as "1-0". */
typedef struct pt_printed_score {
    pt_result result;
    const char *irregular; /* "0-1/2" or "1/2-0" if the score is that, or NULL */
} pt_printed_score;

/* Consumes a score, which may be in parentheses. */
bool pt_take_score(pt_text *text, pt_printed_score *score);

/* A move with its number and its annotation symbols. */
typedef struct pt_numbered_move {
    pt_text text;
    pt_text move;
    pt_text nags; /* such as "!?" */
    pt_printed_number number;
    pt_printed_notation kind;
    bool names_square;
} pt_numbered_move;

/* Takes a move of one of KINDS, with its number if it has one. */
bool pt_take_numbered_move(pt_text *text, unsigned kinds, pt_numbered_move *entry);

/* Consumes consecutive moves up to the end of the paragraph, ignoring what their numbers say.
 * Returns how many there were. */
size_t pt_take_moves(pt_text *text);

/* Whether LETTERS look like a move with a misread or missing rank, such as "Bel" or "Nxe". Some
 * ordinary words do too. */
bool pt_is_move_shaped(pt_text letters);

/* Whether TEXT starts with something that looks like a damaged move, and not like prose. */
bool pt_is_damaged_move(pt_text text);

#endif
