/* Serializes a game and its sort key, for the way from a worker thread to an output that is
 * written later.
 *
 * Lines of EPD or UCI stay lines unless they end up in one file with PGN games. That is known
 * only at the end, so both forms are stored. */
#ifndef PT_CURATE_SERIALIZED_GAME_H
#define PT_CURATE_SERIALIZED_GAME_H

#include "pipeline/pipeline.h"
#include "select/columns.h"

typedef struct pt_serialized_game {
    pt_text line; /* with its newline; empty unless the game was read from a line */
    pt_text pgn;  /* in the encoding of the input */
    pt_text utf8; /* the same PGN, for a reader */
} pt_serialized_game;

/* Appends the job's game to job->out. The game has no size prefix, so nothing may be added after
 * it. */
void pt_serialize_game(pt_job *job);

pt_serialized_game pt_deserialize_game(pt_text bytes);

/* The bytes start with the size of the line, as a varint. */
static inline bool pt_serialized_game_is_line(pt_text bytes)
{
    return bytes.size && bytes.data[0] != 0;
}

/* Reserves room in job->out for the size of a key that the caller then appends. Returns the
 * offset of that room. */
size_t pt_sort_key_begin(pt_job *job);

/* Stores the size of the key at PLACE, which pt_sort_key_begin returned. */
void pt_sort_key_end(pt_job *job, size_t size_offset);

/* Takes such a key from the front of *OUTPUT. */
pt_text pt_sort_key_take(pt_text *output);

/* The state of a thread that computes sort keys, and the end_worker function of its step. */
typedef struct pt_key_worker {
    pt_evaluator evaluator;
    pt_buffer name, scratch;
} pt_key_worker;

pt_status pt_key_worker_end(void *context, void *state, pt_error *error);

/* A callback that writes TEXT to the output. */
typedef pt_status pt_write_fn(void *context, pt_text text, pt_error *error);

#endif
