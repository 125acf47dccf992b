/* An exercise of a worksheet: a position, the question about it, and the solution.
 *
 * Any thread encodes exercises as records, from which format/paper/worksheet.h makes the pages. */
#ifndef PT_FORMAT_PAPER_EXERCISE_H
#define PT_FORMAT_PAPER_EXERCISE_H

#include "game/walk.h"
#include "notation/move_write.h"

typedef enum pt_exercise_text {
    PT_EXERCISE_QUESTION, /* who is to move */
    PT_EXERCISE_REMARK,   /* what the solver must know, such as the last move or the variant */
    PT_EXERCISE_SOLUTION,
    PT_EXERCISE_SOURCE, /* the game or the test suite */
    PT_EXERCISE_TEXTS
} pt_exercise_text;

typedef struct pt_exercise {
    bool is_missing; /* the record stands for a game that has no exercise */
    pt_position pos;
    pt_move last; /* the move that led to POS, or PT_NO_MOVE */
    pt_text texts[PT_EXERCISE_TEXTS];
} pt_exercise;

/* WALK and GAME's arena are scratch space. */
typedef struct pt_exercise_writer {
    pt_buffer *out;
    pt_game *game; /* it gives the tags */
    const pt_style *style;
    pt_walk *walk;
} pt_exercise_writer;

/* Appends the record for the position after PLY moves of LINE, which is the writer's game or one of
 * its variations. The moves that follow are the solution. */
void pt_exercise_encode(const pt_exercise_writer *writer, const pt_game *line, size_t ply);

/* Appends the records for the exercises that the game has by itself. A puzzle or a position is one
 * exercise. A game from the usual start has one for each diagram in its main line, and so may have
 * none. */
void pt_exercise_encode_own(const pt_exercise_writer *writer);

/* Appends the record for a game that has no exercise. */
void pt_exercise_encode_missing(pt_buffer *out);

/* Takes a record from *RECORDS, or returns false if that is empty. EXERCISE borrows its texts. */
bool pt_exercise_take(pt_text *records, pt_exercise *exercise);

#endif
