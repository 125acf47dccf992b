/* Patterns of moves, such as "Bxh7+", "RxN" and "...O-O", which are the short form of a sequence.
 * They are written like SAN, and whatever is left out may be anything. */
#ifndef PT_SELECT_MOVE_PATTERN_H
#define PT_SELECT_MOVE_PATTERN_H

#include "select/evaluator.h"

typedef struct pt_move_pattern {
    pt_bitboard from, to;
    uint8_t colors;                     /* a bit for each colour that may make the move */
    uint8_t moved, captured, promotion; /* a bit for each role, where PT_NO_ROLE means none */
    bool castles, checks, mates;
} pt_move_pattern;

/* Parses the first move of *REST, with its move number if it has one, and removes it and the white
 * space after it. On PT_ERR_SYNTAX, *REST begins at the error. */
pt_status pt_move_pattern_take(pt_text *rest, pt_move_pattern *pattern, pt_error *error);

/* Checks that TEXT is a list of moves. On PT_ERR_SYNTAX, *OFFSET is where the error is. */
pt_status pt_move_patterns_check(pt_text text, size_t *offset, pt_error *error);

void pt_move_pattern_swap_colors(pt_move_pattern *pattern);
void pt_move_pattern_mirror(pt_move_pattern *pattern);

/* The values that pt_move_to can have for a move that matches. */
pt_bitboard pt_move_pattern_targets(const pt_move_pattern *pattern);

/* Whether the move of the evaluator's ply matches. */
bool pt_move_pattern_matches(const pt_move_pattern *pattern, pt_evaluator *eval);

#endif
