/* The tables behind the view "tree". */
#ifndef PT_DB_WRITE_TREE_H
#define PT_DB_WRITE_TREE_H

#include "db/ready.h"
#include "db/write/writer.h"

enum {
    PT_TREE_LEAST_GAMES = 32
};

void pt_tree_clear(pt_db *db);

/* Adds a position that the tree lacks, if it belongs there. TOTALS are of the whole database. */
void pt_tree_add(pt_db *db, const pt_stamp *stamp, const pt_position_totals *totals);

/* Fills an empty tree. The segments must be from one build, so that all have wide keys. */
void pt_tree_make(pt_db *db, const pt_db_options *options);

/* Counts the games of a new SEGMENT in, for the positions that the tree has. */
void pt_tree_grow(pt_db *db, const pt_db_options *options, const pt_segment *segment);

/* Counts those positions anew, after games were deleted. */
void pt_tree_recount(pt_db *db, const pt_db_options *options);

/* Whether every row agrees with the games. */
bool pt_tree_is_right(pt_db *db, const pt_db_options *options);

#endif
