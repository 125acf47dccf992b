/* Reads and writes on file descriptors that retry after signals, and unnamed temporary files. */
#ifndef PT_BASE_FILE_H
#define PT_BASE_FILE_H

#include "base/status.h"
#include "base/text.h"

/* These three return 0 or an errno value. On a non-blocking descriptor they wait with poll. */
int pt_file_write(int fd, pt_text bytes);

/* Reads what is there, up to SIZE bytes; *GOT is 0 only at the end or on a failure. */
int pt_file_read(int fd, char *to, size_t size, size_t *got);

/* Reads exactly SIZE bytes from OFFSET. Returns EIO if the file ends before that. */
int pt_file_read_at(int fd, char *to, size_t size, uint64_t offset);

/* FOLDER, or if that is NULL, TMPDIR or else /tmp. */
const char *pt_temp_folder(const char *folder);

/* Opens a file with no name in pt_temp_folder(FOLDER), to read and write. Closing deletes it. */
pt_status pt_temp_file_open(const char *folder, int *fd, pt_error *error);

#endif
