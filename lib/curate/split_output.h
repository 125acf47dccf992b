/* The output files of split, which are called parts. They are written one after another under
 * hidden names, and renamed when all are complete. */
#ifndef PT_CURATE_SPLIT_OUTPUT_H
#define PT_CURATE_SPLIT_OUTPUT_H

#include "base/status.h"
#include "base/text.h"

typedef struct pt_part {
    const char *path;
    uint64_t games;
    pt_text label;
} pt_part;

typedef pt_status pt_part_fn(void *context, const pt_part *part, pt_error *error);

typedef struct pt_parts_options {
    const char *prefix;
    const char *suffix; /* NULL: ".pgn", or ".txt" for lines */
    size_t memory;
    size_t threads; /* these two are for pt_sink_set_threads */
    uint64_t compression_memory;

    void *context;
    /* Called with each hidden file, so that it can be removed after a signal. Returns false on
     * failure. */
    bool (*watch)(const char *path);
    /* Called for every part before any is put in place. An error cancels them all. */
    pt_part_fn *approve;
} pt_parts_options;

typedef struct pt_parts pt_parts;

/* Makes the folders that the prefix names, if they are not there. */
pt_status pt_parts_new(const pt_parts_options *options, pt_parts **parts, pt_error *error);

/* Ends the current part and starts another. If NAME is empty, the part is named by its number. */
pt_status pt_parts_begin(pt_parts *parts, pt_text name, pt_text label, bool holds_lines,
                         pt_error *error);

/* Adds one game to the present part. */
pt_status pt_parts_add(pt_parts *parts, pt_text game, pt_error *error);

/* Ends the last part, and checks that every part can get its name. No file is replaced yet. */
pt_status pt_parts_prepare(pt_parts *parts, pt_error *error);

/* Calls VISIT for each of the prepared parts, in order. */
pt_status pt_parts_visit(pt_parts *parts, pt_part_fn *visit, void *context, pt_error *error);

/* Renames the prepared parts to their final names. */
pt_status pt_parts_commit(pt_parts *parts, pt_error *error);

/* Removes the parts that are not in place. PARTS may be NULL. */
void pt_parts_free(pt_parts *parts);

#endif
