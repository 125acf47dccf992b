/* Replaces a file atomically: the output goes to a temporary file, which is renamed when it is
 * complete. A device or a pipe is written directly. This is the one place where an output
 * replaces a file. */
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
    pt_buffer path;         /* the final path, with links followed */
    pt_buffer temp_path;    /* empty while the temporary file has no name */
    struct stat old;        /* the old file when it was opened, or all zeros */
    const char *not_copied; /* such as "owner", if the old file's was lost; or NULL */
    bool is_input;          /* see pt_atomic_file_guard_input */
} pt_atomic_file;

/* An unnamed file (O_TMPFILE) vanishes even if the process is killed, but not every system has
 * those. */
typedef enum pt_temp_style {
    PT_TEMP_UNNAMED_IF_POSSIBLE,
    PT_TEMP_NAMED
} pt_temp_style;

/* PATH is borrowed, and NULL means standard output. Call pt_atomic_file_close after a failure
 * too. */
pt_status pt_atomic_file_open(pt_atomic_file *file, const char *path, pt_temp_style style,
                              pt_error *error);

pt_status pt_atomic_file_write(pt_atomic_file *file, pt_text bytes, pt_error *error);

/* Marks the file as an input of the run, which may be the only copy of its games. Fails if the
 * owner, ACL or attributes could not be copied. The file is then replaced only if it is
 * unchanged, no program has it open for writing, and the new file has reached the disk. */
pt_status pt_atomic_file_guard_input(pt_atomic_file *file, pt_error *error);

/* Does everything that can fail before the rename. If DURABLE, it waits for the disk. Nothing
 * can be written after it. */
pt_status pt_atomic_file_prepare(pt_atomic_file *file, bool durable, pt_error *error);

/* Renames the temporary file, after preparing it if that has not been done. */
pt_status pt_atomic_file_commit(pt_atomic_file *file, bool durable, pt_error *error);

/* Removes the temporary file if it was not committed. */
void pt_atomic_file_close(pt_atomic_file *file);

/* Renames the closed file TEMP_PATH to PATH, for a caller that learns the name only at the end.
 * It gets the permissions of a file at PATH. A symbolic link at PATH is replaced. */
pt_status pt_atomic_file_rename(const char *temp_path, const char *path, pt_error *error);

/* Replaces PATH by what it links to, also if that is yet to be made. Yields 0 or an errno value. */
int pt_follow_links(pt_buffer *path);

#endif
