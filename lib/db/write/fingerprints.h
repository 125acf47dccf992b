/* Stores the fingerprints of the games, and finds the games that share one.
 *
 * Each segment has its fingerprints in the table pt_print, sorted and encoded like postings. Those
 * of the newest games are in a hash table. When that is full, it is merged into the table. A Bloom
 * filter of all stored fingerprints saves nearly all lookups of new games in the table. */
#ifndef PT_DB_WRITE_FINGERPRINTS_H
#define PT_DB_WRITE_FINGERPRINTS_H

#include "db/connection.h"

/* Set the first two members, and zero the rest. */
typedef struct pt_fingerprints {
    pt_db *db;
    size_t memory; /* the hash table takes up to an eighth of it, and the filter a quarter */

    /* A record has the fingerprint in its high bits, and the game's offset in the others. */
    uint64_t *table; /* the searchable records, with linear probing; 0 is an empty slot */
    size_t table_count, table_size;
    uint64_t *records; /* the other records */
    size_t count, capacity;
    pt_segment written; /* the part of the current segment that is in pt_print; no games if none */

    uint64_t *filter; /* NULL until it is worth making */
    size_t filter_words;
    uint64_t unfiltered_lookups;
} pt_fingerprints;

/* Adds the last game of SEGMENT, the one that is being built. Until it is written,
 * pt_fingerprints_find finds it only if IS_SEARCHABLE. */
void pt_fingerprints_add(pt_fingerprints *fingerprints, const pt_segment *segment,
                         uint64_t fingerprint, bool is_searchable);

/* Writes the rest of the fingerprints of SEGMENT, which is complete. */
void pt_fingerprints_end_segment(pt_fingerprints *fingerprints, const pt_segment *segment);

/* Calls TEST for the ids that may have FINGERPRINT, until it returns true. Returns whether it has.
 * They are in the segments of the database and in CURRENT, and some may have no game any more. */
typedef bool pt_id_test(void *context, uint64_t id);
bool pt_fingerprints_find(pt_fingerprints *fingerprints, const pt_segment *current,
                          uint64_t fingerprint, pt_id_test *test, void *context);

void pt_fingerprints_prefetch(const pt_fingerprints *fingerprints, uint64_t fingerprint);

/* Frees the memory that only searches need. */
void pt_fingerprints_end_search(pt_fingerprints *fingerprints);

void pt_fingerprints_free(pt_fingerprints *fingerprints);

#endif
