/* An input driver turns one kind of file into batches. There is one for text, and one for each kind
 * of database. The table in pipeline/batch_source.c lists them.
 *
 * A driver runs on one thread at a time, so it should only fetch bytes. The format that it sets in
 * each batch decodes them later, on the workers. */
#ifndef PT_FORMAT_INPUT_DRIVER_H
#define PT_FORMAT_INPUT_DRIVER_H

#include "format/batch.h"
#include "io/file_set.h"
#include "io/source.h"

/* Part PART, from 1, of PARTS. If PARTS is 0 or 1, it is the whole input. */
typedef struct pt_shard {
    uint64_t part, parts;
} pt_shard;

/* How many of COUNT records come before the end of shard PART, if PARTS shards divide them evenly.
 */
static inline uint64_t pt_shard_end(uint64_t count, uint64_t part, uint64_t parts)
{
    return count / parts * part + PT_MIN(part, count % parts);
}

/* What a driver is asked to read. It stays valid until the driver is closed. */
typedef struct pt_input_request {
    pt_source *source;       /* at the member to read; a driver may close it and set it to NULL */
    pt_file_set *set;        /* for the driver of a file set, which does not use SOURCE and PATH */
    const char *name;        /* of that member or of the set's index, for messages */
    const char *path;        /* of the input, or NULL for standard input and for memory */
    const pt_format *format; /* from --from, or NULL */
    const char *encoding;    /* from --encoding, or NULL */
    pt_shard shard;          /* PART and PARTS are at least 1 */
    size_t batch_size;
    pt_arena *arena; /* for what batches refer to, since they can outlive the driver's state */
} pt_input_request;

/* The caller allocates STATE_SIZE zeroed bytes for each file, and passes them as STATE. */
typedef struct pt_input_driver {
    size_t state_size;

    /* Whether the current member of SOURCE is for this driver. The text driver has none, and nor
     * has the driver of a file set. */
    bool (*probe)(const pt_source *source);

    pt_status (*open)(void *state, pt_input_request *request, pt_error *error);

    /* Fills BATCH, which comes empty, or returns PT_END after the last. If a read fails, the games
     * before the failure come first, then the failure, and then PT_END. */
    pt_status (*next_batch)(void *state, pt_batch *batch, pt_error *error);

    /* How many of the input's stored bytes have been read. */
    uint64_t (*progress)(const void *state);

    /* This is called after a failed open too. */
    void (*close)(void *state);
} pt_input_driver;

#endif
