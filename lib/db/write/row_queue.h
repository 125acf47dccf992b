/* The rows of new games. They wait here, to be inserted many at once. */
#ifndef PT_DB_WRITE_ROW_QUEUE_H
#define PT_DB_WRITE_ROW_QUEUE_H

#include "db/row.h"

/* All zeros is empty. */
typedef struct pt_row_queue {
    pt_buffer packed;
    size_t count;
} pt_row_queue;

void pt_row_queue_add(pt_row_queue *queue, pt_db *db, const pt_row *row);

/* Inserts all that wait, which must be done before they are read. */
void pt_row_queue_flush(pt_row_queue *queue, pt_db *db);

/* Drops them instead. */
void pt_row_queue_free(pt_row_queue *queue);

#endif
