/* Games that wait under a key, in bounded memory, and come back in the order of the keys. */
#ifndef PT_CURATE_SHELF_H
#define PT_CURATE_SHELF_H

#include "base/bytes.h"
#include "base/sorter.h"
#include "curate/parcel.h"

/* Start with zeros, and pt_shelf_start. First add all, then take all. */
typedef struct pt_shelf {
    pt_sorter *sorter;
    uint64_t count;
    bool needs_pgn; /* some game was not read from a line */

    /* Games that follow each other under one key are sorted as one bundle, which is far cheaper. */
    pt_buffer key, bundle;
    pt_text taken_key;
    pt_cursor taken;
} pt_shelf;

/* Games that do not fit in MEMORY bytes are spilled to TMPDIR. */
pt_status pt_shelf_start(pt_shelf *shelf, size_t memory, pt_error *error);

/* PACKED comes from pt_parcel_pack. Games with equal keys keep their order. */
pt_status pt_shelf_add(pt_shelf *shelf, pt_text key, pt_text packed, pt_error *error);

/* Yields the next game, which is valid until the next call; PT_END after the last. KEY may be NULL.
 */
pt_status pt_shelf_next(pt_shelf *shelf, pt_text *key, pt_parcel *parcel, pt_error *error);

/* Makes pt_shelf_next start again from the first game. */
void pt_shelf_rewind(pt_shelf *shelf);

/* The form of PARCEL that goes with all the others. */
static inline pt_text pt_shelf_text(const pt_shelf *shelf, pt_parcel parcel)
{
    return shelf->needs_pgn ? parcel.pgn : parcel.line;
}

void pt_shelf_free(pt_shelf *shelf);

#endif
