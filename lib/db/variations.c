#include "db/variations.h"

#include <stdlib.h>

#include "base/bytes.h"
#include "rules/line_keys.h"
#include "rules/zobrist.h"

/* Advances WALK past the next move that is in a variation. Returns PT_NO_MOVE at the end. */
static pt_move next_variation_move(pt_walk *walk)
{
    for (pt_annotation step;
         walk->annotations < walk->game->annotation_count && pt_walk_next(walk, &step);)
        if (step.kind == PT_VARIATION_MOVE && walk->lines.depth)
            return step.value;
    return PT_NO_MOVE;
}

static size_t count_variation_moves(const pt_game *game)
{
    size_t count = 0;
    for (size_t i = 0; i < game->annotation_count; i++)
        count += game->annotations[i].kind == PT_VARIATION_MOVE;
    return count;
}

static void append_variation_keys(pt_buffer *out, const pt_game *game)
{
    pt_walk walk = {0};
    pt_walk_start(&walk, game);
    while (next_variation_move(&walk) != PT_NO_MOVE)
        pt_buffer_add_le64(out, pt_variation_key(pt_key(&walk.lines.line.after)));
    out->failed |= walk.failed;
    pt_walk_free(&walk);
}

void pt_add_variation_keys(pt_buffer *out, const pt_game *game)
{
    size_t count = count_variation_moves(game);
    pt_buffer_add_varint(out, 8 * count);
    if (count)
        append_variation_keys(out, game);
}

void pt_add_position_keys(pt_buffer *out, const pt_game *game, bool with_variations)
{
    size_t size = (game->plies + 1) * sizeof(uint64_t);
    uint64_t *keys = malloc(size);
    out->failed |= !keys;
    if (!keys)
        return;
    pt_line_keys_by_playing(&game->start, game->moves, game->plies, keys);
    for (size_t ply = 0; ply <= game->plies; ply++)
        pt_buffer_add_le64(out, keys[ply]);
    free(keys);
    if (with_variations && count_variation_moves(game))
        append_variation_keys(out, game);
}

/* Returns the first move from annotation INDEX on that belongs to the same variation. */
static pt_move move_that_follows(const pt_game *game, size_t index)
{
    for (; index < game->annotation_count && game->annotations[index].kind != PT_VARIATION_END;
         index = pt_game_next_annotation(game, index))
        if (game->annotations[index].kind == PT_VARIATION_MOVE)
            return game->annotations[index].value;
    return PT_NO_MOVE;
}

bool pt_variation_reaches(const pt_game *game, pt_walk *walk, const pt_position *positions,
                          size_t count, pt_db_hit *hit)
{
    pt_walk_start(walk, game);
    while (next_variation_move(walk) != PT_NO_MOVE)
        for (size_t i = 0; i < count; i++)
            if (pt_position_equal(&walk->lines.line.after, &positions[i])) {
                hit->ply = walk->lines.line.ply;
                hit->move = move_that_follows(game, walk->annotations);
                hit->is_in_variation = true;
                return true;
            }
    return false;
}

void pt_variation_moves(const pt_game *game, pt_walk *walk, const pt_position *pos,
                        pt_move_list *moves)
{
    moves->count = 0;
    pt_walk_start(walk, game);
    for (pt_move move; (move = next_variation_move(walk)) != PT_NO_MOVE;) {
        if (!pt_position_equal(&walk->lines.line.before, pos))
            continue;
        size_t i = 0;
        while (i < moves->count && moves->moves[i] != move)
            i++;
        if (i == moves->count && i < PT_COUNT(moves->moves))
            moves->moves[moves->count++] = move;
    }
}
