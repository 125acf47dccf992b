/* File descriptors: transfers that survive signals, and files that leave no trace. */
#ifndef PT_BASE_FILE_H
#define PT_BASE_FILE_H

#include "base/status.h"
#include "base/text.h"

/* These three yield 0, or else an errno value. They wait on a descriptor that does not block. */
int pt_file_write(int fd, pt_text bytes);

/* Reads what is there, up to SIZE bytes; *GOT is 0 only at the end or on a failure. */
int pt_file_read(int fd, char *to, size_t size, size_t *got);

/* Reads exactly SIZE bytes from OFFSET; to meet the end is EIO. */
int pt_file_read_at(int fd, char *to, size_t size, uint64_t offset);

/* FOLDER, or if that is NULL, TMPDIR or else /tmp. */
const char *pt_temp_folder(const char *folder);

/* Opens a file with no name in pt_temp_folder(FOLDER), to read and write. Closing deletes it. */
pt_status pt_temp_file_open(const char *folder, int *fd, pt_error *error);

#endif
