/* A walk through the position index of one segment. */
#ifndef PT_DB_POSTINGS_H
#define PT_DB_POSTINGS_H

#include "db/posting_block.h"
#include "db/statement.h"

/* Set the first two members, and zero the rest. */
typedef struct pt_postings {
    pt_db *db;
    pt_segment segment;
    pt_buffer bytes; /* a copy of the block, so that no statement stays open */
    bool has_block;
    pt_block_reader block; /* tells the present key, and how many games it has */
} pt_postings;

/* Goes to the first short key that is KEY or more; KEY is above those sought before. False if
 * there is none, or on a failure. */
bool pt_postings_seek(pt_postings *postings, uint64_t key);

/* Goes to the games that may reach a position with this pt_key. False if there are none. */
bool pt_postings_find(pt_postings *postings, uint64_t full_key);

/* Takes the id of the next game of the present key. */
bool pt_postings_next_game(pt_postings *postings, uint64_t *id);

/* POSTINGS can then start again. */
void pt_postings_release(pt_postings *postings);

#endif
