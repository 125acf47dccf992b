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

/* The hashes of the texts of a row that other rows may share, and 0 for the other texts. Any thread
 * can make them, which spares the one that writes. The two places before PT_ROW_EVENT are for the
 * shared parts of the tags. */
typedef struct pt_text_hashes {
    uint64_t by_column[PT_ROW_TAGS];
} pt_text_hashes;

pt_text_hashes pt_text_hashes_of(const pt_row *row);

/* The numbers of ROW must be in the ranges that a game can have. HASHES may be NULL. */
void pt_insert_queue_add(pt_insert_queue *queue, pt_db *db, const pt_row *row,
                         const pt_text_hashes *hashes);

/* Inserts all queued rows. Call this before reading any of them from the table. */
void pt_insert_queue_flush(pt_insert_queue *queue, pt_db *db);

#endif
