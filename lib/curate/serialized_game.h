/* A game's text on its way from a worker to an output that is written later. Lines of EPD or UCI
 * stay lines, unless they come to share a file with other games, so a parcel has both forms. */
#ifndef PT_CURATE_SERIALIZED_GAME_H
#define PT_CURATE_SERIALIZED_GAME_H

#include "pipeline/pipeline.h"

typedef struct pt_serialized_game {
    pt_text line; /* with its newline; empty unless the game was read from a line */
    pt_text pgn;  /* in the stored bytes */
    pt_text utf8; /* the same PGN, for a reader */
} pt_serialized_game;

/* Appends the job's game to job->out, to which nothing may be added after it. */
void pt_serialize_game(pt_job *job);

pt_serialized_game pt_deserialize_game(pt_text bytes);

/* Starts job->out for a key of unknown size, and returns where that size will stand. */
size_t pt_sort_key_begin(pt_job *job);

/* Ends the key that was started at SIZE_OFFSET. */
void pt_sort_key_end(pt_job *job, size_t size_offset);

/* Takes such a key from the front of *OUTPUT. */
pt_text pt_sort_key_take(pt_text *output);

/* Where text goes in the end. */
typedef pt_status pt_write_fn(void *context, pt_text text, pt_error *error);

#endif
