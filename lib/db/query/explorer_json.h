/* Writes the answer for a position in the JSON format of Lichess's opening explorer, so that
 * programs made for that service can use a partie database. */
#ifndef PT_DB_QUERY_EXPLORER_JSON_H
#define PT_DB_QUERY_EXPLORER_JSON_H

#include "db/query/db_set.h"

#define PT_MAX_TOP_GAMES 100

typedef struct pt_explorer_limits {
    uint64_t min_games; /* moves with fewer games are left out */
    uint64_t top_games; /* how many of the highest rated to list, up to PT_MAX_TOP_GAMES */
} pt_explorer_limits;

/* Appends one line of JSON about the position at the end of LINE, and sets TOTALS as pt_query_moves
 * does. OPENINGS must be loaded. */
pt_status pt_query_explorer(const pt_db_set *db_set, const pt_game *line,
                            const pt_openings *openings, pt_explorer_limits limits,
                            pt_position_totals *totals, pt_buffer *out, pt_error *error);

#endif
