/* A main line as the stretches between its captures and promotions. */
#ifndef PT_STATS_SPANS_H
#define PT_STATS_SPANS_H

#include "select/material.h"

typedef struct pt_span {
    pt_material material;
    size_t positions;
    bool is_endgame;
} pt_span;

enum {
    PT_MOST_SPANS = 128 /* each man is promoted and taken once at most */
};

typedef struct pt_spans {
    pt_span items[PT_MOST_SPANS];
    size_t count; /* at least 1 */
    pt_position last;
} pt_spans;

void pt_spans_of(const pt_game *game, pt_spans *spans);

#endif
