/* The positions that a user's text can mean. A board without the other fields of a FEN means
 * several, and the database tells which of them occur in games. */
#ifndef PT_DB_QUERY_TARGET_POSITIONS_H
#define PT_DB_QUERY_TARGET_POSITIONS_H

#include "db/query/db_set.h"
#include "format/position_argument.h"

/* All zeros is ready for use, and it can be used again. */
typedef struct pt_target_positions {
    pt_position_list positions; /* at least one, once a text has been read */
    pt_game line;               /* leads to the first of them */

    pt_position_list starts; /* each position as it was before the moves of PLAY */
    const char *play;
    const pt_read_options *options;
} pt_target_positions;

/* Reads TEXT as pt_position_parse does. OPTIONS are borrowed. */
pt_status pt_target_positions_parse(pt_target_positions *targets, pt_text text,
                                    const pt_read_options *options, pt_error *error);

/* Plays the moves PLAY, which are borrowed, from each position, and keeps those where they are
 * legal. It fails as pt_position_play does if there is none. */
pt_status pt_target_positions_play(pt_target_positions *targets, const char *play, pt_error *error);

/* Keeps the positions that games of CORPUS reach, and puts the most frequent first. If games reach
 * none, one is kept all the same. */
pt_status pt_target_positions_narrow(pt_target_positions *targets, const pt_db_set *db_set,
                                     pt_error *error);

void pt_target_positions_free(pt_target_positions *targets);

#endif
