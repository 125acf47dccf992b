/* Maintains the tables pt_node and pt_branch behind the SQL view "tree", which lists the moves of
 * frequent positions for programs that do not load partie.so. partie's own queries do not use them.
 */
#ifndef PT_DB_WRITE_TREE_VIEW_H
#define PT_DB_WRITE_TREE_VIEW_H

#include "db/write/aggregate.h"

enum {
    PT_TREE_VIEW_MIN_GAMES = 32
};

/* To build the view anew, call the first of these, add all positions, and call the second. It makes
 * the index of the EPDs, which is faster than inserting each at a random place. */
void pt_tree_view_clear(pt_db *db);
void pt_tree_view_finish(pt_db *db);

/* Inserts new positions, many rows at a time. Set the first member, and zero the rest. */
typedef struct pt_tree_writer {
    pt_db *db;
    uint64_t key;       /* the short key of the last position */
    pt_buffer branches; /* those that are not inserted yet */
} pt_tree_writer;

/* Adds a position with at least PT_TREE_VIEW_MIN_GAMES games, whose totals are those of the whole
 * database. This has the signature of pt_aggregation.visit, and WRITER is a pt_tree_writer. */
void pt_tree_view_add(void *writer, const pt_aggregate *found);

/* Inserts the remaining rows, and frees WRITER. */
void pt_tree_writer_end(pt_tree_writer *writer);

/* Fills the empty tables. The segments must come from one build, because then all of them have long
 * keys, and few keys collide. */
void pt_tree_view_build(pt_db *db, const pt_db_options *options);

/* Adds the LINES of a new SEGMENT to the counts of the positions that the view already has. */
void pt_tree_view_add_segment(const pt_main_lines *lines, const pt_db_options *options,
                              const pt_segment *segment);

/* Adds the move of one GAME in POS to the counts, or takes it out, if the view has that position.
 */
void pt_tree_view_patch(pt_db *db, const pt_position *pos, const pt_move_totals *game, bool adds);

/* Whether every row agrees with the games. */
bool pt_tree_view_verify(pt_db *db, const pt_db_options *options);

#endif
