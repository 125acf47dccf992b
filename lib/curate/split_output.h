/* Any number of files, written one after another under hidden names, and then all put in place. */
#ifndef PT_CURATE_SPLIT_OUTPUT_H
#define PT_CURATE_SPLIT_OUTPUT_H

#include "base/status.h"
#include "base/text.h"

typedef struct pt_part {
    const char *path;
    uint64_t games;
    pt_text label;
} pt_part;

typedef struct pt_parts_options {
    const char *prefix;
    const char *suffix; /* NULL: ".pgn", or ".txt" for lines */
    size_t memory;

    void *context;
    /* Told of each hidden file, to remove it if the process is interrupted. False is a failure. */
    bool (*watch)(const char *path);
    /* Asked of every part before any is put in place. */
    pt_status (*approve)(void *context, const pt_part *part, pt_error *error);
    /* Told of every part once all are in place. */
    pt_status (*announce)(void *context, const pt_part *part, pt_error *error);
} pt_parts_options;

typedef struct pt_parts pt_parts;

/* Makes the folders that the prefix names, if they are not there. */
pt_status pt_parts_new(const pt_parts_options *options, pt_parts **parts, pt_error *error);

/* Ends the present part and starts another. An empty NAME stands for its number. */
pt_status pt_parts_begin(pt_parts *parts, pt_text name, pt_text label, bool holds_lines,
                         pt_error *error);

/* Adds one game to the present part. */
pt_status pt_parts_add(pt_parts *parts, pt_text game, pt_error *error);

pt_status pt_parts_commit(pt_parts *parts, pt_error *error);

/* Removes the parts that are not in place. PARTS may be NULL. */
void pt_parts_free(pt_parts *parts);

#endif
