/* The SIMD fast path for writing English SAN. It formats a whole line of moves at once, which is
 * most of the work of writing PGN. */
#ifndef PT_NOTATION_FAST_SAN_H
#define PT_NOTATION_FAST_SAN_H

#include "base/cpu.h"
#include "rules/position.h"

/* The SAN of one move, such as "Qa1xb2+" or "exd8=Q+", which are the longest. The quickest way to
 * write one is to copy all eight bytes and then advance by SIZE. */
typedef struct pt_san_token {
    char text[7];
    uint8_t size;
} pt_san_token;

/* Formats the COUNT legal MOVES from START into TOKENS, with the same text as
 * pt_move_format_and_play. */
typedef void pt_fast_san_fn(const pt_position *start, const pt_move *moves, size_t count,
                            pt_san_token *tokens);
pt_fast_san_fn pt_fast_san_portable, pt_fast_san_avx2;

/* The fastest of those two that CPU can run. */
pt_fast_san_fn *pt_fast_san_for(pt_cpu cpu);

/* The SAN of a line. A zeroed struct is ready for use, and can be reused for the next line. */
typedef struct pt_san_line {
    pt_san_token *tokens;
    size_t capacity;
    pt_fast_san_fn *format;
} pt_san_line;

/* Fills the tokens of LINE, with the fastest code for this CPU. Returns false if memory ran out. */
bool pt_san_line_format(pt_san_line *line, const pt_position *start, const pt_move *moves,
                        size_t count);
void pt_san_line_free(pt_san_line *line);

#endif
