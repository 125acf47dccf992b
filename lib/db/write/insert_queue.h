/* The rows of new games. They wait here, to be inserted many at once. */
#ifndef PT_DB_WRITE_INSERT_QUEUE_H
#define PT_DB_WRITE_INSERT_QUEUE_H

#include "db/game_row.h"
#include "db/statement.h"

/* All zeros is empty. */
typedef struct pt_insert_queue {
    pt_buffer packed;
    size_t count;
} pt_insert_queue;

void pt_insert_queue_add(pt_insert_queue *queue, pt_db *db, const pt_row *row);

/* Inserts all that wait, which must be done before they are read. */
void pt_insert_queue_flush(pt_insert_queue *queue, pt_db *db);

#endif
