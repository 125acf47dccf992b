#include "db/query/top_games.h"

#include "select/game_summary.h"

/* The low bits of a rank break ties. They are the game's database and id. */
#define TIE_BITS 41
#define ID_BITS 33
#define TIE_MASK ((UINT64_C(1) << TIE_BITS) - 1)

static uint64_t place_in_set(const pt_db_match *match)
{
    return ((uint64_t)match->db << ID_BITS) + match->hit.id;
}

static void insert_ranked(pt_top_games *top, const pt_db_match *match, uint64_t value, uint64_t tie)
{
    uint64_t rank = PT_MIN(value, UINT64_MAX >> TIE_BITS) << TIE_BITS | (tie & TIE_MASK);
    if (top->below && rank >= top->below)
        return;
    size_t place = top->count;
    for (; place && top->games[place - 1].rank < rank; place--)
        top->games[place] = top->games[place - 1];
    top->games[place] = (pt_ranked_game){rank, *match};
    top->count += top->count < top->wanted;
}

void pt_top_games_offer_by_rating(pt_top_games *top, const pt_db_match *match)
{
    insert_ranked(top, match, match->hit.ratings, ~place_in_set(match));
}

void pt_top_games_skip_weaker(const pt_top_games *top, pt_db_search *search)
{
    if (top->count && top->count == top->wanted)
        pt_db_search_skip_rated(search, top->games[top->count - 1].match.hit.ratings);
}

void pt_top_games_offer_by_date(pt_top_games *top, const pt_db_match *match, pt_date date)
{
    insert_ranked(top, match, pt_date_pack(date), place_in_set(match));
}
