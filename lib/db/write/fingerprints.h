/* Holds the fingerprints of the games of the segment that is being built. They are searched here
 * for duplicates. At the end they are sorted and written to the table pt_print, because inserting
 * into a B-tree in key order is much faster. */
#ifndef PT_DB_WRITE_FINGERPRINTS_H
#define PT_DB_WRITE_FINGERPRINTS_H

#include "db/statement.h"

/* A zeroed struct is empty. A game is given as its offset from the segment's first id. */
typedef struct pt_fingerprints {
    /* A record has the fingerprint in its high 40 bits, and the game in the low 24. */
    uint64_t *table; /* the searchable records, with linear probing; 0 is an empty slot */
    size_t table_count, table_size;
    uint64_t *records; /* the other records; after sorting, all records */
    size_t count, capacity;
    size_t written;
} pt_fingerprints;

/* Adds a game. pt_fingerprints_find finds it only if IS_SEARCHABLE. Returns false if memory ran
 * out. */
bool pt_fingerprints_add(pt_fingerprints *fingerprints, uint64_t fingerprint, uint32_t game,
                         bool is_searchable);

/* Finds the next searchable game with FINGERPRINT. Set *PROBES to 0 before the first call. */
bool pt_fingerprints_find(const pt_fingerprints *fingerprints, uint64_t fingerprint, size_t *probes,
                          uint32_t *game);

/* Sorts all records. Nothing can be added or found afterwards. Returns false if memory ran out. */
bool pt_fingerprints_sort(pt_fingerprints *fingerprints);

/* Inserts sorted records into the table until COUNT of them have been written in all. */
void pt_fingerprints_write(pt_fingerprints *fingerprints, size_t count, pt_db *db,
                           uint64_t first_id);

void pt_fingerprints_clear(pt_fingerprints *fingerprints);

#endif
