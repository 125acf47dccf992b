/* Collects the rows of games, so that one INSERT statement can store many of them. This is where a
 * row gets the layout of pt_row (packed_row.h), with ids from the dictionary for its texts. */
#ifndef PT_DB_WRITE_INSERT_QUEUE_H
#define PT_DB_WRITE_INSERT_QUEUE_H

#include "db/game_row.h"
#include "db/statement.h"

/* A zeroed struct is empty. Its owner frees PACKED. */
typedef struct pt_insert_queue {
    pt_buffer packed; /* the values of the columns, and their bytes */
    size_t count;
} pt_insert_queue;

/* The numbers of ROW must be in the ranges that a game can have. */
void pt_insert_queue_add(pt_insert_queue *queue, pt_db *db, const pt_row *row);

/* Inserts all queued rows. Call this before reading any of them from the table. */
void pt_insert_queue_flush(pt_insert_queue *queue, pt_db *db);

#endif
