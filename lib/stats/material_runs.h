/* Divides a main line into runs of positions that have the same material. A new run begins at each
 * capture or promotion. The reports on endings and on material use this. */
#ifndef PT_STATS_MATERIAL_RUNS_H
#define PT_STATS_MATERIAL_RUNS_H

#include "select/material.h"

typedef struct pt_material_run {
    pt_material material;
    size_t positions;
    bool is_endgame;
} pt_material_run;

enum {
    PT_MAX_MATERIAL_RUNS = 128 /* each piece can be promoted once and captured once */
};

typedef struct pt_material_runs {
    pt_material_run items[PT_MAX_MATERIAL_RUNS];
    size_t count; /* at least 1 */
    pt_position last;
} pt_material_runs;

void pt_material_runs_of(const pt_game *game, pt_material_runs *runs);

#endif
