#include "stats/material_runs.h"

void pt_material_runs_of(const pt_game *game, pt_material_runs *runs)
{
    pt_position pos = game->start;
    pt_material material = pt_material_of(&pos);
    pt_phase phase = pt_phase_of(&pos, PT_OPENING);
    size_t last = 0;
    runs->items[0] = (pt_material_run){material, 1, phase == PT_ENDGAME};
    for (size_t ply = 0; ply < game->plies; ply++) {
        bool changed = pt_material_play(&material, &pos, game->moves[ply]);
        pt_play(&pos, game->moves[ply]);
        if (changed && last + 1 < PT_MAX_MATERIAL_RUNS) {
            phase = pt_phase_of(&pos, phase);
            runs->items[++last] = (pt_material_run){material, 0, phase == PT_ENDGAME};
        }
        runs->items[last].positions++;
    }
    runs->count = last + 1;
    runs->last = pos;
}
