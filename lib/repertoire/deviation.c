#include "repertoire/deviation.h"

bool pt_find_deviation(const pt_repertoire *repertoire, const pt_game *game, pt_deviation *found)
{
    *found = (pt_deviation){0};
    pt_position pos = game->start;
    for (size_t ply = 0; ply < game->plies; ply++) {
        const pt_repertoire_node *node = pt_repertoire_find(repertoire, &pos);
        if (node)
            *found = (pt_deviation){.from = node, .ply = ply + 1};
        pt_play(&pos, game->moves[ply]);
    }
    if (!found->from || pt_repertoire_find(repertoire, &pos))
        return false;
    if (!found->from->edges)
        found->by = "end";
    else
        found->by = pt_repertoire_is_own_turn(repertoire, found->from) ? "player" : "opponent";
    return true;
}
