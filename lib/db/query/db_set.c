#include "db/query/db_set.h"

#include "notation/move_write.h"

pt_status pt_db_set_begin(const pt_db_set *db_set, pt_error *error)
{
    for (size_t i = 0; i < db_set->count; i++) {
        pt_status status = pt_db_begin(db_set->dbs[i], error);
        if (status != PT_OK) {
            pt_db_set_end(&(const pt_db_set){db_set->dbs, i, NULL});
            return status;
        }
    }
    return PT_OK;
}

void pt_db_set_end(const pt_db_set *db_set)
{
    for (size_t i = 0; i < db_set->count; i++)
        pt_db_end(db_set->dbs[i]);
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

/* An insertion sort, which also drops the entry for the games that end in the position. */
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

pt_status pt_query_moves(const pt_db_set *db_set, const pt_position *pos,
                         pt_position_totals *totals, pt_error *error)
{
    pt_status status = PT_OK;
    pt_position_totals_clear(totals);
    for (size_t i = 0; i < db_set->count && status == PT_OK; i++)
        status = pt_db_totals(db_set->dbs[i], pos, db_set->selection, totals, error);
    rank_moves(totals, pos->variant);
    return status;
}

void pt_limit_moves(pt_position_totals *totals, uint64_t min_games, uint64_t max_moves)
{
    totals->count = (size_t)PT_MIN(totals->count, max_moves);
    while (totals->count && totals->moves[totals->count - 1].games < min_games)
        totals->count--;
}

pt_status pt_query_count(const pt_db_set *db_set, const pt_position *positions, size_t count,
                         uint64_t *games, pt_error *error)
{
    *games = 0;
    if (count == 1 && !db_set->selection) {
        pt_position_totals totals = {0};
        pt_status status = pt_query_moves(db_set, positions, &totals, error);
        *games = totals.all.games;
        pt_position_totals_free(&totals);
        return status;
    }
    pt_status status = pt_db_set_begin(db_set, error);
    if (status != PT_OK)
        return status;
    for (size_t i = 0; i < db_set->count && status == PT_OK; i++)
        if (count || db_set->selection)
            status = pt_db_count(db_set->dbs[i], positions, count, db_set->selection, games, error);
        else
            *games += pt_db_game_count(db_set->dbs[i]);
    pt_db_set_end(db_set);
    return status;
}

pt_text pt_db_match_id(char to[PT_MATCH_ID_SIZE], const pt_db_match *match)
{
    char *end = to;
    if (match->db) {
        end = pt_write_unsigned(end, match->db + 1);
        *end++ = '-';
    }
    return pt_text_between(to, pt_write_unsigned(end, match->hit.id));
}

bool pt_db_match_id_parse(const pt_db_set *db_set, pt_text id, pt_db_match *match)
{
    pt_text db = PT_TEXT("1");
    uint64_t number = 0;
    if (pt_text_find(id, PT_TEXT("-")))
        pt_text_split(&id, '-', &db);
    if (!pt_text_to_unsigned(db, &number) || number < 1 || number > db_set->count)
        return false;
    *match = (pt_db_match){.db = (size_t)number - 1};
    return pt_text_to_unsigned(id, &match->hit.id) && match->hit.id <= INT64_MAX;
}

pt_status pt_query_games(const pt_db_set *db_set, const pt_position *positions, size_t count,
                         pt_db_match_fn *visit, void *context, pt_error *error)
{
    pt_status status = PT_OK;
    pt_status visited = PT_OK;
    for (pt_db_match match = {0}; match.db < db_set->count && status == PT_OK && visited == PT_OK;
         match.db++) {
        pt_db_search *search = NULL;
        status = pt_db_search_any(db_set->dbs[match.db], positions, count, db_set->selection,
                                  &search, error);
        while (status == PT_OK && visited == PT_OK &&
               (status = pt_db_search_next(search, &match.hit, error)) == PT_OK)
            visited = visit(context, search, &match, error);
        pt_db_search_free(search);
        if (status == PT_END)
            status = PT_OK;
    }
    return visited == PT_OK || visited == PT_END ? status : visited;
}

pt_status pt_db_match_load(const pt_db_set *db_set, const pt_db_match *match, pt_needs needs,
                           pt_game **game, pt_error *error)
{
    pt_db *db = db_set->dbs[match->db];
    pt_status status = pt_db_load(db, match->hit.id, needs, game, error);
    if (status == PT_END)
        return pt_fail(error, PT_ERR_FORMAT, "%s: game %ju is missing", pt_db_name(db),
                       (uintmax_t)match->hit.id);
    return status;
}
