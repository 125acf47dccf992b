/* Games that wait under a key, in bounded memory, and come back in the order of the keys. */
#ifndef PT_CURATE_SHELF_H
#define PT_CURATE_SHELF_H

#include "base/sorter.h"
#include "curate/parcel.h"

/* Start with pt_sorter_new on SORTER, and end with pt_sorter_free. */
typedef struct pt_shelf {
    pt_sorter *sorter;
    bool needs_pgn; /* some game was not read from a line */
} pt_shelf;

/* Games with equal keys keep their order. PARCEL is from pt_parcel_pack. */
static inline pt_status pt_shelf_add(pt_shelf *shelf, pt_text key, pt_text parcel, pt_error *error)
{
    shelf->needs_pgn |= pt_parcel_open(parcel).line.size == 0;
    return pt_sorter_add(shelf->sorter, key, parcel, error);
}

/* The form of PARCEL that goes with all the others. */
static inline pt_text pt_shelf_text(const pt_shelf *shelf, pt_parcel parcel)
{
    return shelf->needs_pgn ? parcel.pgn : parcel.line;
}

/* Yields the next game, which is valid until the next call; PT_END after the last. */
static inline pt_status pt_shelf_next(pt_shelf *shelf, pt_text *key, pt_parcel *parcel,
                                      pt_error *error)
{
    pt_text packed = {0};
    pt_status status = pt_sorter_next(shelf->sorter, key, &packed, error);
    *parcel = pt_parcel_open(status == PT_OK ? packed : PT_TEXT(""));
    return status;
}

#endif
