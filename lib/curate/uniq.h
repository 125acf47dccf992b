/* Drops repeated games, in bounded memory, and keeps the others in their order. */
#ifndef PT_CURATE_UNIQ_H
#define PT_CURATE_UNIQ_H

#include "curate/serialized_game.h"
#include "select/columns.h"

/* Where a game was read. */
typedef struct pt_game_place {
    pt_text file;
    uint64_t line, number;
} pt_game_place;

typedef struct pt_uniq_options {
    size_t memory;
    const pt_inputs *inputs; /* of the games that are no references */
    bool fuzzy;
    const pt_columns *by; /* if it has any, games are the same when these values are */
    bool merge_tags;
    bool drop_annotations; /* the copy that stays does not get the notes of the others */
    bool repeated;         /* write the games that would be dropped, and no others */

    pt_write_fn *write;
    /* Told of each game that is dropped, in their order. May be NULL. */
    pt_status (*log)(void *context, pt_game_place dropped, pt_game_place kept, pt_error *error);
    void *write_context, *log_context;
} pt_uniq_options;

typedef struct pt_uniq_totals {
    uint64_t kept, dropped;
    uint64_t merged; /* games that were rewritten with notes or tags of their copies */
} pt_uniq_totals;

typedef struct pt_uniq pt_uniq;

pt_status pt_uniq_new(const pt_uniq_options *options, pt_uniq **uniq, pt_error *error);

/* The step that takes games in, valid until the next call. Those that come AS_REFERENCE are never
 * written, and all their copies are dropped. */
pt_step pt_uniq_step(pt_uniq *uniq, bool as_reference);

/* Finds the copies and writes the games. */
pt_status pt_uniq_finish(pt_uniq *uniq, pt_uniq_totals *totals, pt_error *error);

/* UNIQ may be NULL. */
void pt_uniq_free(pt_uniq *uniq);

#endif
