/* A cursor over the posting lists of one segment: for each short key, the games that have a
 * position with that key. It loads one block (posting_block.h) at a time. The fingerprints of the
 * games are stored in the same way, in a table of their own. */
#ifndef PT_DB_POSTINGS_H
#define PT_DB_POSTINGS_H

#include "db/posting_block.h"
#include "db/posting_block_v2.h"
#include "db/statement.h"

/* Set the members down to OF_FINGERPRINTS, and zero the rest. */
typedef struct pt_postings {
    pt_db *db;
    pt_segment segment;
    bool of_fingerprints;

    uint64_t key;    /* the current one */
    pt_buffer bytes; /* a copy of the block, so that no statement stays open */
    bool has_block;
    uint64_t last_key; /* of the block */
    pt_block_reader block;
    pt_v2_block_reader v2_block; /* takes its place in the formats before 3 */
} pt_postings;

/* Moves to the first key that is at least KEY. KEY must be above those of earlier calls. Returns
 * false if there is none, or on an error. */
bool pt_postings_seek(pt_postings *postings, uint64_t key);

/* Moves to the posting list for a position's Zobrist hash. Returns false if there is none.
 * Different positions can share a list, so the caller must replay each game to confirm it. */
bool pt_postings_find(pt_postings *postings, uint64_t full_key);

/* Reads the id of the current list's next game. Returns false after the last, or on an error. */
bool pt_postings_next_game(pt_postings *postings, uint64_t *id);

/* Frees the block. POSTINGS can then be used again, from any key. */
void pt_postings_release(pt_postings *postings);

#endif
