/* The fingerprints of new games. They wait here, to reach their table in order. */
#ifndef PT_DB_WRITE_FINGERPRINTS_H
#define PT_DB_WRITE_FINGERPRINTS_H

#include "db/statement.h"

/* All zeros is empty. Games are counted from the first id of their segment. */
typedef struct pt_fingerprints {
    /* A record has the fingerprint in its high 40 bits, and the game in the low 24. */
    uint64_t *table; /* a hash table of those that can be searched; 0 is an empty slot */
    size_t table_count, table_size;
    uint64_t *records; /* a list of the others, and after sorting of all */
    size_t count, capacity;
    size_t written;
} pt_fingerprints;

/* False if memory ran out. */
bool pt_fingerprints_add(pt_fingerprints *fingerprints, uint64_t fingerprint, uint32_t game,
                         bool is_searchable);

/* Takes the next searchable game that has PRINT. *PROBES starts at 0. */
bool pt_fingerprints_find(const pt_fingerprints *fingerprints, uint64_t fingerprint, size_t *probes,
                          uint32_t *game);

/* Ends the adding and the finding. False if memory ran out. */
bool pt_fingerprints_sort(pt_fingerprints *fingerprints);

/* Writes the sorted prints up to the COUNTth. */
void pt_fingerprints_write(pt_fingerprints *fingerprints, size_t count, pt_db *db,
                           uint64_t first_id);

void pt_fingerprints_clear(pt_fingerprints *fingerprints);

#endif
