/* Keeps the highest rated or the most recent games of a search, in constant memory. */
#ifndef PT_DB_QUERY_TOP_GAMES_H
#define PT_DB_QUERY_TOP_GAMES_H

#include "db/query/db_set.h"
#include "game/date.h"

#define PT_MAX_TOP_GAMES 100

typedef struct pt_ranked_game {
    uint64_t rank; /* higher is better; no two games of a search have the same */
    pt_db_match match;
} pt_ranked_game;

/* Set WANTED and perhaps BELOW, and zero the rest. */
typedef struct pt_top_games {
    size_t wanted;  /* at most PT_MAX_TOP_GAMES */
    uint64_t below; /* 0, or the last rank of an earlier list, which this list then continues */
    size_t count;
    pt_ranked_game games[PT_MAX_TOP_GAMES + 1]; /* best first; the extra one simplifies insertion */
} pt_top_games;

/* Ranks MATCH by the sum of its ratings. Of equal games, the one that a search finds first wins. */
void pt_top_games_offer_by_rating(pt_top_games *top, const pt_db_match *match);

/* Tells SEARCH which games are rated too low to enter TOP. */
void pt_top_games_skip_weaker(const pt_top_games *top, pt_db_search *search);

/* Ranks MATCH by its DATE. Of equal games, the one that a search finds last wins. */
void pt_top_games_offer_by_date(pt_top_games *top, const pt_db_match *match, pt_date date);

#endif
