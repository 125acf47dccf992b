/* Collects the rows of new games, so that one INSERT statement can store 16 of them. */
#ifndef PT_DB_WRITE_INSERT_QUEUE_H
#define PT_DB_WRITE_INSERT_QUEUE_H

#include "db/game_row.h"
#include "db/statement.h"

/* A zeroed struct is empty. Its owner frees PACKED. */
typedef struct pt_insert_queue {
    pt_buffer packed;
    size_t count;
} pt_insert_queue;

void pt_insert_queue_add(pt_insert_queue *queue, pt_db *db, const pt_row *row);

/* Inserts all queued rows. Call this before reading any of them from the table. */
void pt_insert_queue_flush(pt_insert_queue *queue, pt_db *db);

#endif
