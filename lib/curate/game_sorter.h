/* Games that wait under a key, in bounded memory, and come back in the order of the keys. */
#ifndef PT_CURATE_GAME_SORTER_H
#define PT_CURATE_GAME_SORTER_H

#include "base/bytes.h"
#include "base/external_sort.h"
#include "curate/serialized_game.h"

/* Start with zeros, and pt_game_sorter_start. First add all, then take all. */
typedef struct pt_game_sorter {
    pt_sorter *sorter;
    uint64_t count;
    bool needs_pgn; /* some game was not read from a line */

    /* Games that follow each other under one key are sorted as one bundle, which is far cheaper. */
    pt_buffer key, bundle;
    pt_text taken_key;
    pt_cursor taken;
} pt_game_sorter;

/* Games that do not fit in MEMORY bytes are spilled to TMPDIR. */
pt_status pt_game_sorter_start(pt_game_sorter *shelf, size_t memory, pt_error *error);

/* PACKED comes from pt_serialize_game. Games with equal keys keep their order. */
pt_status pt_game_sorter_add(pt_game_sorter *shelf, pt_text key, pt_text packed, pt_error *error);

/* Yields the next game, which is valid until the next call; PT_END after the last. KEY may be NULL.
 */
pt_status pt_game_sorter_next(pt_game_sorter *shelf, pt_text *key, pt_serialized_game *parcel,
                              pt_error *error);

/* Makes pt_game_sorter_next start again from the first game. */
void pt_game_sorter_rewind(pt_game_sorter *shelf);

/* The form of PARCEL that goes with all the others. */
static inline pt_text pt_game_sorter_text(const pt_game_sorter *shelf, pt_serialized_game parcel)
{
    return shelf->needs_pgn ? parcel.pgn : parcel.line;
}

void pt_game_sorter_free(pt_game_sorter *shelf);

#endif
