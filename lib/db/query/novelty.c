#include "db/query/novelty.h"

#include "base/bytes.h"
#include "rules/zobrist.h"

/* What the databases say about one move in one position. This is the value type of the cache. */
typedef struct lookup {
    bool is_known;
    pt_move expected;
} lookup;

/* Counts the games that play MOVE in POS, also when they return to POS later. It stops at ENOUGH.
 */
typedef struct recount {
    const pt_position *pos;
    pt_move move;
    uint64_t games, enough;
} recount;

static pt_status recount_game(void *context, pt_db_search *search, const pt_db_match *match,
                              pt_error *error)
{
    (void)match;
    recount *count = context;
    pt_game *game = NULL;
    pt_status status = pt_db_search_game(search, PT_NEEDS_MOVES, &game, NULL, error);
    if (status != PT_OK)
        return status;
    pt_position pos = game->start;
    for (size_t ply = 0; ply < game->plies; pt_play(&pos, game->moves[ply++]))
        if (game->moves[ply] == count->move && pt_position_equal(&pos, count->pos))
            return ++count->games < count->enough ? PT_OK : PT_END;
    return PT_OK;
}

static pt_status look_up(pt_novelty_finder *finder, const pt_position *pos, pt_move move,
                         lookup *found, pt_error *error)
{
    const pt_position_totals *totals = &finder->totals;
    recount count = {pos, move, 0, PT_MAX(finder->min_games, 1)};
    pt_status status = pt_query_moves(finder->db_set, pos, &finder->totals, error);
    *found = (lookup){false, totals->count ? totals->moves[0].move : PT_NO_MOVE};
    for (size_t i = 0; i < totals->count; i++)
        found->is_known |= totals->moves[i].move == move && totals->moves[i].games >= count.enough;
    if (status != PT_OK || found->is_known || totals->all.games < count.enough)
        return status;

    /* The totals count only the move of a game's first visit to a position. A game that plays MOVE
     * on a later visit reaches both POS and the position after MOVE, so we replay the games of the
     * rarer one. */
    pt_position after = *pos;
    uint64_t games_after = 0;
    pt_play(&after, move);
    status = pt_query_count(finder->db_set, &after, 1, &games_after, error);
    if (status == PT_OK && games_after >= count.enough)
        status = pt_query_games(finder->db_set, games_after < totals->all.games ? &after : pos, 1,
                                recount_game, &count, error);
    found->is_known = count.games >= count.enough;
    return status;
}

static pt_status look_up_cached(pt_novelty_finder *finder, const pt_position *pos, pt_move move,
                                lookup *found, pt_error *error)
{
    char bytes[10];
    pt_text name = {bytes, sizeof bytes};
    pt_store_le64(bytes, pt_key(pos));
    pt_store_le16(bytes + 8, move);
    lookup *cached = pt_map_find(&finder->cache, name);
    if (cached) {
        *found = *cached;
        return PT_OK;
    }
    pt_status status = look_up(finder, pos, move, found, error);
    if (status != PT_OK)
        return status;
    if (pt_map_memory(&finder->cache) > finder->memory / 2)
        pt_map_free(&finder->cache);
    if (!(cached = pt_map_insert(&finder->cache, name, NULL)))
        return pt_fail_memory(error);
    *cached = *found;
    return PT_OK;
}

pt_status pt_find_novelty(pt_novelty_finder *finder, const pt_game *game, pt_novelty *novelty,
                          pt_error *error)
{
    pt_status status = pt_db_set_begin(finder->db_set, error);
    if (status != PT_OK)
        return status;
    finder->cache.value_size = sizeof(lookup);
    *novelty = (pt_novelty){.before = game->start};
    for (size_t ply = 0; ply < game->plies; pt_play(&novelty->before, game->moves[ply++])) {
        lookup found = {0};
        status = look_up_cached(finder, &novelty->before, game->moves[ply], &found, error);
        if (status != PT_OK || !found.is_known) {
            novelty->ply = ply + 1;
            novelty->expected = found.expected;
            break;
        }
    }
    pt_db_set_end(finder->db_set);
    return status;
}

void pt_novelty_finder_free(pt_novelty_finder *finder)
{
    pt_map_free(&finder->cache);
    pt_position_totals_free(&finder->totals);
}
