/* Maintains the tables pt_node and pt_branch behind the SQL view "tree", which lists the moves of
 * frequent positions for programs that do not load partie.so. partie's own queries do not use them.
 */
#ifndef PT_DB_WRITE_TREE_VIEW_H
#define PT_DB_WRITE_TREE_VIEW_H

#include "db/cached_totals.h"
#include "db/write/options.h"

enum {
    PT_TREE_VIEW_MIN_GAMES = 32
};

/* Adds a new position, if it has at least PT_TREE_VIEW_MIN_GAMES games. TOTALS must be those of the
 * whole database. This has the signature of pt_aggregation.visit, and DB is a pt_db. */
void pt_tree_view_add(void *db, uint64_t key, const pt_packed_position *packed,
                      const pt_position_totals *totals);

/* Fills the empty tables. The segments must come from one build, because then all of them have long
 * keys, and few keys collide. */
void pt_tree_view_build(pt_db *db, const pt_db_options *options);

/* Adds the games of a new SEGMENT to the counts of the positions that the view already has. */
void pt_tree_view_add_segment(pt_db *db, const pt_db_options *options, const pt_segment *segment);

/* Adds the move of one GAME in POS to the counts, or takes it out, if the view has that position.
 */
void pt_tree_view_patch(pt_db *db, const pt_position *pos, const pt_move_totals *game, bool adds);

/* Whether every row agrees with the games. */
bool pt_tree_view_verify(pt_db *db, const pt_db_options *options);

#endif
