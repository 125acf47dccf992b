/* The question that partie-pos was asked. main.c builds it from the options, and answer.c answers
 * it. */
#ifndef CLI_POS_H
#define CLI_POS_H

#include "check/rule_sets.h"
#include "common/selection.h"

/* The values of --to. */
typedef enum pos_format {
    POS_BOARD,
    POS_FEN,
    POS_EPD,
    POS_PIECES,
    POS_SVG,
    POS_JSON, /* this and the later values are also formats for --fields */
    POS_TABLE
} pos_format;

typedef struct pos_question {
    pos_format format;
    bool moves, status, perft, divide, flip, color;
    bool one_line; /* for --batch */
    uint64_t depth;
    pt_square touched; /* or PT_NO_SQUARE */
    pt_rule_set rules;
    pt_style style;
    pt_columns fields;
    pt_table_style table;
} pos_question;

/* Appends the answer to QUESTION about the last position of GAME. */
pt_status pos_answer(const pos_question *question, const pt_game *game, pt_buffer *out,
                     pt_error *error);

#endif
