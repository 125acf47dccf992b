/* The tables behind the view "tree". */
#ifndef PT_DB_WRITE_TREE_VIEW_H
#define PT_DB_WRITE_TREE_VIEW_H

#include "db/cached_totals.h"
#include "db/write/options.h"

enum {
    PT_TREE_VIEW_MIN_GAMES = 32
};

/* Adds a position that the tree lacks, if it belongs there. TOTALS are of the whole database. */
void pt_tree_view_add(pt_db *db, const pt_packed_position *packed,
                      const pt_position_totals *totals);

/* Fills an empty tree. The segments must be from one build, so that all have wide keys. */
void pt_tree_view_build(pt_db *db, const pt_db_options *options);

/* Counts the games of a new SEGMENT in, for the positions that the tree has. */
void pt_tree_view_add_segment(pt_db *db, const pt_db_options *options, const pt_segment *segment);

/* Counts those positions anew, after games were deleted. */
void pt_tree_view_recount(pt_db *db, const pt_db_options *options);

/* Whether every row agrees with the games. */
bool pt_tree_view_verify(pt_db *db, const pt_db_options *options);

#endif
