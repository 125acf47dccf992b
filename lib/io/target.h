/* Where a sink's bytes go: straight to a device or a pipe, or to a draft that replaces a file. */
#ifndef PT_IO_TARGET_H
#define PT_IO_TARGET_H

#include "base/buffer.h"
#include "base/status.h"

typedef struct pt_target {
    int fd;
    bool is_borrowed;     /* FD is not ours to close */
    bool is_draft;        /* FD is not the file itself */
    const char *name;     /* for messages */
    pt_buffer path;       /* where the draft belongs, with links followed */
    pt_buffer draft_path; /* empty while the draft has no name */
} pt_target;

/* A draft with no name vanishes even if the process is killed, but not every system has those. */
typedef enum pt_draft_style {
    PT_DRAFT_UNNAMED_IF_POSSIBLE,
    PT_DRAFT_NAMED
} pt_draft_style;

/* PATH, which is borrowed, is NULL for standard output. Close the target after a failure too. */
pt_status pt_target_open(pt_target *target, const char *path, pt_draft_style style,
                         pt_error *error);

pt_status pt_target_write(pt_target *target, pt_text bytes, pt_error *error);

/* Puts the draft in place; if DURABLE, only when it has reached the disk. */
pt_status pt_target_commit(pt_target *target, bool durable, pt_error *error);

/* Removes a draft that was not committed. */
void pt_target_close(pt_target *target);

#endif
