/* Games that wait under a key, in bounded memory, and come back in the order of the keys. */
#ifndef PT_CURATE_SHELF_H
#define PT_CURATE_SHELF_H

#include "base/bytes.h"
#include "base/sorter.h"
#include "curate/parcel.h"
#include "io/rereader.h"

/* Start with zeros, and pt_shelf_start. First add all, then take all. */
typedef struct pt_shelf {
    size_t memory;
    bool keeps_order;
    pt_sorter *sorter;
    uint64_t count;
    bool needs_pgn; /* some game was not read from a line */

    /* Games that follow each other under one key are sorted as one bundle, which is far cheaper. */
    pt_buffer key, bundle;
    pt_text taken_key;
    pt_cursor taken;

    /* Plain files that do not fit in memory are read again, rather than copied to TMPDIR. The
     * shelf then holds stubs of their games, which are made whole a tray at a time. */
    pt_rereader *files; /* or NULL */
    bool has_stubs;
    size_t largest;               /* the most that one game takes on the tray */
    pt_buffer tray;               /* each game's key if it is wanted, line and PGN, all counted */
    size_t tray_size, tray_games; /* at either, it is full */
    pt_cursor served;             /* what is left on the tray */
} pt_shelf;

/* The games will come from INPUTS, whose paths are borrowed. KEEPS_ORDER tells that they will all
 * have one key. */
pt_status pt_shelf_start(pt_shelf *shelf, const pt_inputs *inputs, size_t memory, bool keeps_order,
                         pt_error *error);

/* As pt_parcel_pack, for pt_shelf_add. Any thread may call it. */
void pt_shelf_pack(const pt_shelf *shelf, pt_job *job);

/* Games with equal keys keep their order. */
pt_status pt_shelf_add(pt_shelf *shelf, pt_text key, pt_text packed, pt_error *error);

/* Yields the next game, which is valid until the next call; PT_END after the last. KEY is NULL in
 * all calls or in none. */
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
