/* The logic of uniq: it removes duplicate games in bounded memory, and keeps the order of the
 * others. */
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
    size_t threads;          /* 0: the CPUs available */
    const pt_inputs *inputs; /* of the games, not of the references */
    bool fuzzy;
    bool prefixes;        /* drop a line that is the start of another, whatever their tags */
    const pt_columns *by; /* if it has any, games are the same when these values are */
    bool merge_tags;
    bool drop_annotations; /* do not merge the annotations of duplicates */
    bool repeated;         /* write the games that would be dropped, and no others */

    pt_write_fn *write;
    /* Called for each dropped game, in input order. May be NULL. */
    pt_status (*log)(void *context, pt_game_place dropped, pt_game_place kept, pt_error *error);
    void *write_context, *log_context;
} pt_uniq_options;

typedef struct pt_uniq_totals {
    uint64_t kept, dropped;
    uint64_t merged; /* games that got annotations or tags from duplicates */
} pt_uniq_totals;

typedef struct pt_uniq pt_uniq;

pt_status pt_uniq_new(const pt_uniq_options *options, pt_uniq **uniq, pt_error *error);

/* The pipeline step that reads games, valid until the next call. Games that are read
 * AS_REFERENCE (--against) are never written, and all their duplicates are dropped. */
pt_step pt_uniq_step(pt_uniq *uniq, bool as_reference);

/* Finds the copies and writes the games. */
pt_status pt_uniq_finish(pt_uniq *uniq, pt_uniq_totals *totals, pt_error *error);

/* UNIQ may be NULL. */
void pt_uniq_free(pt_uniq *uniq);

#endif
