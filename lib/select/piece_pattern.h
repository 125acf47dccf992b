/* Patterns of pieces on squares, such as "Ng5 qd8 P[d4,e5] !p[d]". Each word is a term, which is
 * parsed into a set of piece types and a bitboard of squares. */
#ifndef PT_SELECT_PIECE_PATTERN_H
#define PT_SELECT_PIECE_PATTERN_H

#include "game/game.h"

enum {
    PT_MAX_PATTERN_TERMS = 64
};

typedef struct pt_pattern_term {
    pt_bitboard squares;
    uint8_t roles[2];   /* for each colour, a bit for each piece type */
    bool matches_empty; /* an empty square matches too */
    bool negated;
} pt_pattern_term;

typedef struct pt_pattern {
    size_t count;
    pt_pattern_term terms[PT_MAX_PATTERN_TERMS];
} pt_pattern;

/* On PT_ERR_SYNTAX, *OFFSET is where the error is in TEXT. */
pt_status pt_pattern_parse(pt_text text, pt_pattern *pattern, size_t *offset, pt_error *error);

/* The same for a set of squares, where a term may also have no pieces, as "f7" and "[a-c]" do. */
pt_status pt_pattern_parse_set(pt_text text, pt_pattern *pattern, size_t *offset, pt_error *error);

/* Mirrors PATTERN from top to bottom and swaps the colours. */
void pt_pattern_swap_colors(pt_pattern *pattern);

/* Mirrors PATTERN from left to right. */
void pt_pattern_mirror(pt_pattern *pattern);

/* Makes each piece of PATTERN a piece of COLOR, whatever the case of its letter. */
void pt_pattern_set_color(pt_pattern *pattern, pt_color color);

/* Shifts PATTERN over the board, and returns the squares of its plain terms in all the places where
 * it matches. Whole files do not move up or down, whole ranks do not move sideways, and the dark
 * and the light squares do not move at all. */
pt_bitboard pt_pattern_anywhere(const pt_pattern *pattern, const pt_position *pos);

/* Whether each plain term matches some square of POS, and each negated term matches none. */
bool pt_pattern_matches(const pt_pattern *pattern, const pt_position *pos);

/* The squares that match some plain term and no negated term. If all terms are negated, it is the
 * occupied squares that match none of them. */
pt_bitboard pt_pattern_squares(const pt_pattern *pattern, const pt_position *pos);

#endif
