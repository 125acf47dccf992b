/* Patterns of men on squares, such as "Ng5 qd8 P[d4,e5] !p[d]". */
#ifndef PT_SELECT_PIECE_PATTERN_H
#define PT_SELECT_PIECE_PATTERN_H

#include "game/game.h"

enum {
    PT_MAX_PATTERN_TERMS = 64
};

typedef struct pt_pattern_term {
    pt_bitboard squares;
    uint8_t roles[2];   /* for each colour, a bit a role */
    bool matches_empty; /* an empty square fits too */
    bool negated;
} pt_pattern_term;

typedef struct pt_pattern {
    size_t count;
    pt_pattern_term terms[PT_MAX_PATTERN_TERMS];
} pt_pattern;

/* On PT_ERR_SYNTAX, *OFFSET is the place of the fault in TEXT. */
pt_status pt_pattern_parse(pt_text text, pt_pattern *pattern, size_t *offset, pt_error *error);

/* Mirrors it from top to bottom and swaps the colours. */
void pt_pattern_swap_colors(pt_pattern *pattern);

/* Whether each term fits some square of POS, and each negated one none. */
bool pt_pattern_matches(const pt_pattern *pattern, const pt_position *pos);

/* The squares that fit some term and no negated one. With only negated terms, the other men. */
pt_bitboard pt_pattern_squares(const pt_pattern *pattern, const pt_position *pos);

#endif
