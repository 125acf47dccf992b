#include "db/query/db_set.h"

#include "notation/move_write.h"

pt_status pt_db_set_begin(const pt_db_set *corpus, pt_error *error)
{
    for (size_t i = 0; i < corpus->count; i++) {
        pt_status status = pt_db_begin(corpus->dbs[i], error);
        if (status != PT_OK) {
            pt_db_set_end(&(const pt_db_set){corpus->dbs, i, NULL});
            return status;
        }
    }
    return PT_OK;
}

void pt_db_set_end(const pt_db_set *corpus)
{
    for (size_t i = 0; i < corpus->count; i++)
        pt_db_end(corpus->dbs[i]);
}

static bool precedes(const pt_move_totals *a, const pt_move_totals *b, pt_variant variant)
{
    if (a->games != b->games)
        return a->games > b->games;
    char left[PT_MOVE_SIZE];
    char right[PT_MOVE_SIZE];
    return pt_text_compare(pt_text_between(left, pt_uci_format(left, a->move, variant)),
                           pt_text_between(right, pt_uci_format(right, b->move, variant))) < 0;
}

static void rank_moves(pt_position_totals *totals, pt_variant variant)
{
    size_t ranked = 0;
    for (size_t i = 0; i < totals->count; i++) {
        pt_move_totals moving = totals->moves[i];
        if (moving.move == PT_NO_MOVE || moving.games == 0)
            continue;
        size_t place = ranked++;
        for (; place && precedes(&moving, &totals->moves[place - 1], variant); place--)
            totals->moves[place] = totals->moves[place - 1];
        totals->moves[place] = moving;
    }
    totals->count = ranked;
}

pt_status pt_query_moves(const pt_db_set *corpus, const pt_position *pos,
                         pt_position_totals *totals, pt_error *error)
{
    pt_status status = PT_OK;
    pt_position_totals_clear(totals);
    for (size_t i = 0; i < corpus->count && status == PT_OK; i++)
        status = pt_db_totals(corpus->dbs[i], pos, corpus->selection, totals, error);
    rank_moves(totals, pos->variant);
    return status;
}

void pt_limit_moves(pt_position_totals *totals, uint64_t min_games, uint64_t most)
{
    totals->count = (size_t)PT_MIN(totals->count, most);
    while (totals->count && totals->moves[totals->count - 1].games < min_games)
        totals->count--;
}

static pt_status count_game(void *count, pt_db_search *search, const pt_db_match *find,
                            pt_error *error)
{
    (void)search;
    (void)find;
    (void)error;
    ++*(uint64_t *)count;
    return PT_OK;
}

pt_status pt_query_count(const pt_db_set *corpus, const pt_position *positions, size_t count,
                         uint64_t *games, pt_error *error)
{
    *games = 0;
    if (count == 1) {
        pt_position_totals totals = {0};
        pt_status status = pt_query_moves(corpus, positions, &totals, error);
        *games = totals.all.games;
        pt_position_totals_free(&totals);
        return status;
    }
    if (count || corpus->selection)
        return pt_query_games(corpus, positions, count, count_game, games, error);
    pt_status status = pt_db_set_begin(corpus, error);
    if (status != PT_OK)
        return status;
    for (size_t i = 0; i < corpus->count; i++)
        *games += pt_db_game_count(corpus->dbs[i]);
    pt_db_set_end(corpus);
    return PT_OK;
}

pt_status pt_query_games(const pt_db_set *corpus, const pt_position *positions, size_t count,
                         pt_db_match_fn *visit, void *context, pt_error *error)
{
    pt_status status = PT_OK;
    pt_status visited = PT_OK;
    for (pt_db_match find = {0}; find.db < corpus->count && status == PT_OK && visited == PT_OK;
         find.db++) {
        pt_db_search *search = NULL;
        status = pt_db_search_any(corpus->dbs[find.db], positions, count, corpus->selection,
                                  &search, error);
        while (status == PT_OK && visited == PT_OK &&
               (status = pt_db_search_next(search, &find.hit, error)) == PT_OK)
            visited = visit(context, search, &find, error);
        pt_db_search_free(search);
        if (status == PT_END)
            status = PT_OK;
    }
    return visited == PT_OK || visited == PT_END ? status : visited;
}

pt_status pt_db_match_load(const pt_db_set *corpus, const pt_db_match *find, pt_needs needs,
                           pt_game **game, pt_error *error)
{
    pt_db *db = corpus->dbs[find->db];
    pt_status status = pt_db_load(db, find->hit.id, needs, game, error);
    if (status == PT_END)
        return pt_fail(error, PT_ERR_FORMAT, "%s: game %ju is missing", pt_db_name(db),
                       (uintmax_t)find->hit.id);
    return status;
}
