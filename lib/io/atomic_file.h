/* Where a sink's bytes go: straight to a device or a pipe, or to a draft that replaces a file once
 * it is complete. This is the one place where an output replaces a file. */
#ifndef PT_IO_ATOMIC_FILE_H
#define PT_IO_ATOMIC_FILE_H

#include <sys/stat.h>

#include "base/buffer.h"
#include "base/status.h"

typedef struct pt_atomic_file {
    int fd;
    bool is_borrowed;       /* FD is not ours to close */
    bool is_temporary;      /* FD is not the file itself */
    const char *name;       /* for messages */
    pt_buffer path;         /* where the draft belongs, with links followed */
    pt_buffer temp_path;    /* empty while the draft has no name */
    struct stat old;        /* the file that the draft replaces, as it was at first; or all zeros */
    const char *not_copied; /* what the draft could not take over from that file, or NULL */
    bool is_input;          /* see pt_atomic_file_guard_input */
} pt_atomic_file;

/* A draft with no name vanishes even if the process is killed, but not every system has those. */
typedef enum pt_temp_style {
    PT_TEMP_UNNAMED_IF_POSSIBLE,
    PT_TEMP_NAMED
} pt_temp_style;

/* PATH, which is borrowed, is NULL for standard output. Close the target after a failure too. */
pt_status pt_atomic_file_open(pt_atomic_file *file, const char *path, pt_temp_style style,
                              pt_error *error);

pt_status pt_atomic_file_write(pt_atomic_file *file, pt_text bytes, pt_error *error);

/* Says that the file is an input of the run, and so may be the only copy of its games. Fails if the
 * draft lacks the file's owner, ACL or attributes. From then on the file is replaced only if it is
 * unchanged, no program has it open for writing, and the draft has reached the disk. */
pt_status pt_atomic_file_guard_input(pt_atomic_file *file, pt_error *error);

/* Does all that can fail before the draft is put in place; if DURABLE, it waits for the disk.
 * Nothing can be written after it. */
pt_status pt_atomic_file_prepare(pt_atomic_file *file, bool durable, pt_error *error);

/* Puts the draft in place, preparing it first if need be. */
pt_status pt_atomic_file_commit(pt_atomic_file *file, bool durable, pt_error *error);

/* Removes a draft that was not committed. */
void pt_atomic_file_close(pt_atomic_file *file);

/* Puts the closed file TEMP_PATH in the place of PATH, for a caller that learns the name only at
 * the end. It takes over the access of a file there, as any draft does. A link there is replaced.
 */
pt_status pt_atomic_file_rename(const char *temp_path, const char *path, pt_error *error);

/* Replaces PATH by what it links to, also if that is yet to be made. Yields 0 or an errno value. */
int pt_follow_links(pt_buffer *path);

#endif
