/* The members of a zip archive, each as a stream. */
#ifndef PT_IO_ZIP_H
#define PT_IO_ZIP_H

#include <stdio.h>

#include "io/stream.h"

typedef struct pt_zip pt_zip;

/* Reads the archive in FILE, which it takes over. A zip is read from its end, so if FILE is NULL,
 * it copies STREAM to a temporary file. Its name is that of STREAM, which must outlive it. */
pt_status pt_zip_open(FILE *file, pt_stream *stream, pt_zip **zip, pt_error *error);

/* Opens the next file, passing over folders, links and what macOS adds; PT_END after the last.
 * The stream is named ARCHIVE/MEMBER, and must be freed, with the layers below it, before the
 * next call, which may follow a failure too. */
pt_status pt_zip_next(pt_zip *zip, pt_stream **member, pt_error *error);

/* How many bytes of the archive have been read. */
uint64_t pt_zip_taken(const pt_zip *zip);

/* ZIP may be NULL. */
void pt_zip_close(pt_zip *zip);

#endif
