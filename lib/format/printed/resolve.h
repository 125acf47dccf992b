/* Turns the printed moves of a main line into legal moves. It finds their notation and language by
 * playing them in each one, and reports illegal and ambiguous moves. */
#ifndef PT_FORMAT_PRINTED_RESOLVE_H
#define PT_FORMAT_PRINTED_RESOLVE_H

#include "format/printed/main_line.h"
#include "game/game.h"

typedef struct pt_unresolved_line {
    const pt_numbered_move *entries;
    size_t plies;
    pt_position start;
    const pt_language *language; /* NULL to detect it */
    bool is_foreign;             /* the text around the moves is not English */
} pt_unresolved_line;

typedef struct pt_resolved_line {
    pt_move *moves; /* the moves before the first error */
    size_t plies;
    pt_position last;
    bool failed; /* memory ran out */
} pt_resolved_line;

/* Errors and warnings are reported on GAME, unless it is NULL. The caller frees RESOLVED->moves. */
void pt_resolve_line(const pt_unresolved_line *input, pt_game *game, pt_resolved_line *resolved);

#endif
