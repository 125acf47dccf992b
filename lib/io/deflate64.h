/* Reads zip members that are compressed with Deflate64, which Windows uses for large files.
 *
 * libarchive lists such members but cannot decompress them, and neither can zlib. libunarr can, so
 * it opens the same archive a second time. */
#ifndef PT_IO_DEFLATE64_H
#define PT_IO_DEFLATE64_H

#include "io/origin.h"

typedef struct pt_deflate64 pt_deflate64;

/* Opens the member of the zip archive in FILE that has this PATH and SIZE, as a stream that borrows
 * NAME. *READER starts as NULL, and is kept for the later members of the same archive. */
pt_status pt_deflate64_member(pt_deflate64 **reader, const pt_origin *file, const char *path,
                              uint64_t size, const char *name, pt_stream **member, pt_error *error);

/* READER may be NULL. */
void pt_deflate64_close(pt_deflate64 *reader);

#endif
