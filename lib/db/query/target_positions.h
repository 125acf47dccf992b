/* The positions that a query looks for. Moves or a complete FEN give one. A FEN that has only the
 * board gives several, with either side to move and with any castling rights. The databases then
 * tell which of them occur in games. */
#ifndef PT_DB_QUERY_TARGET_POSITIONS_H
#define PT_DB_QUERY_TARGET_POSITIONS_H

#include "db/query/db_set.h"
#include "format/lines/position_argument.h"

/* Zero it before its first use. It can be parsed into many times. */
typedef struct pt_target_positions {
    pt_position_list positions; /* at least one, once a text has been read */
    pt_game line;               /* the start and the moves that lead to the first position */

    pt_position_list starts; /* each position as it was before the moves of PLAY */
    const char *play;
    const pt_read_options *options;
} pt_target_positions;

/* Parses TEXT as pt_position_parse does. OPTIONS must outlive TARGETS. */
pt_status pt_target_positions_parse(pt_target_positions *targets, pt_text text,
                                    const pt_read_options *options, pt_error *error);

/* Plays the moves PLAY from each position, and drops the positions where they are illegal. If that
 * is all of them, it fails as pt_position_play does. PLAY must outlive TARGETS. */
pt_status pt_target_positions_play(pt_target_positions *targets, const char *play, pt_error *error);

/* Keeps only the positions that games of DB_SET reach, and moves the most frequent one to the
 * front. If games reach none, one position is still kept. */
pt_status pt_target_positions_narrow(pt_target_positions *targets, const pt_db_set *db_set,
                                     pt_error *error);

void pt_target_positions_free(pt_target_positions *targets);

#endif
