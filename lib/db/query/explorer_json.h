/* Writes the answer for a position in the JSON format of Lichess's opening explorer, so that
 * programs made for that service can use a partie database. */
#ifndef PT_DB_QUERY_EXPLORER_JSON_H
#define PT_DB_QUERY_EXPLORER_JSON_H

#include "db/query/top_games.h"

typedef struct pt_explorer_options {
    uint64_t min_games, max_moves; /* as for pt_limit_moves */
    uint64_t top_games;  /* how many of the highest rated to list, up to PT_MAX_TOP_GAMES */
    bool has_unique_ids; /* the ids are those of pt_db_match_id */

    /* Lichess answers for its online games in a longer form than for the masters' games. It has the
     * speed of each game, the most recent games, and on request the results of each month. */
    bool is_online_form;
    uint64_t recent_games;
    bool has_history;
} pt_explorer_options;

/* Appends one line of JSON about the position at the end of LINE, and sets TOTALS as pt_query_moves
 * does. OPENINGS must be loaded. */
pt_status pt_query_explorer(const pt_db_set *db_set, const pt_game *line,
                            const pt_openings *openings, pt_explorer_options options,
                            pt_position_totals *totals, pt_buffer *out, pt_error *error);

#endif
