/* English SAN for a whole line of moves at once: it is most of what a conversion does. */
#ifndef PT_NOTATION_FAST_SAN_H
#define PT_NOTATION_FAST_SAN_H

#include "base/cpu.h"
#include "rules/position.h"

/* The longest are "Qa1xb2+" and "exd8=Q+". Copying all eight bytes is the quick way to write one.
 */
typedef struct pt_san_token {
    char text[7];
    uint8_t size;
} pt_san_token;

/* Spells the COUNT legal MOVES from START into WORDS, as pt_move_format_and_play would. */
typedef void pt_fast_san_fn(const pt_position *start, const pt_move *moves, size_t count,
                            pt_san_token *tokens);
pt_fast_san_fn pt_fast_san_portable, pt_fast_san_avx2;

/* The fastest of those two that CPU can run. */
pt_fast_san_fn *pt_fast_san_for(pt_cpu cpu);

/* All zeros is ready for use, for one line after another. */
typedef struct pt_san_line {
    pt_san_token *tokens;
    size_t capacity;
    pt_fast_san_fn *format;
} pt_san_line;

/* Fills the words of LINE with the best speller for this CPU. False if memory ran out. */
bool pt_san_line_format(pt_san_line *line, const pt_position *start, const pt_move *moves,
                        size_t count);
void pt_san_line_free(pt_san_line *line);

#endif
