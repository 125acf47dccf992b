/* The lowest layer of a source: the stored bytes of a file, of standard input or in memory. */
#ifndef PT_IO_ORIGIN_H
#define PT_IO_ORIGIN_H

#include <stdio.h>

#include "io/stream.h"

typedef struct pt_origin {
    pt_stream stream;
    int fd; /* -1 for memory */
    pt_text memory;
    bool is_named_file; /* regular, and opened by its name */
    uint64_t inode;
    uint64_t size; /* 0 if unknown */
    uint64_t taken;
} pt_origin;

/* PATH NULL is standard input. NAME and BYTES are borrowed. pt_stream_free closes an origin. */
pt_status pt_origin_open(const char *path, const char *name, pt_origin **origin, pt_error *error);
pt_status pt_origin_open_memory(pt_text bytes, const char *name, pt_origin **origin,
                                pt_error *error);

/* For a named file. */
pt_status pt_origin_seek(pt_origin *origin, uint64_t offset, pt_error *error);

/* The same bytes as a FILE that can seek, or NULL if there is no such way to them. The origin
 * itself is not to be read afterwards. */
FILE *pt_origin_reopen(const pt_origin *origin);

#endif
