/* Reads zip members that are compressed with Deflate64, which Windows uses for large files.
 *
 * libarchive lists such members but cannot decompress them, and neither can zlib. libunarr can, so
 * it opens the same archive a second time. */
#ifndef PT_IO_DEFLATE64_H
#define PT_IO_DEFLATE64_H

#include "io/raw_input.h"

typedef struct pt_deflate64 pt_deflate64;

/* Opens the zip archive in FILE, which must outlive it. Its central DIRECTORY is at that offset. */
pt_status pt_deflate64_open(const pt_raw_input *file, uint64_t directory, pt_deflate64 **reader,
                            pt_error *error);

/* Opens the member that has this PATH and SIZE, as a stream that borrows NAME. Members must be
 * asked for in the order of the directory. */
pt_status pt_deflate64_member(pt_deflate64 *reader, const char *path, uint64_t size,
                              const char *name, pt_stream **member, pt_error *error);

/* READER may be NULL. */
void pt_deflate64_close(pt_deflate64 *reader);

#endif
