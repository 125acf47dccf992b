/* Reads the files in a zip, 7z or tar archive, each as a stream, with libarchive.
 *
 * libarchive gets only the archive itself. Compression around it, as in a .tar.gz, is removed by
 * io/decompress.h, because libarchive does not check the CRC of gzip data. */
#ifndef PT_IO_ARCHIVE_H
#define PT_IO_ARCHIVE_H

#include "base/task_queue.h"
#include "io/raw_input.h"

typedef struct pt_archive pt_archive;
typedef struct pt_archive_format pt_archive_format;

/* The format of a file that starts with HEAD, or NULL if it is no archive. */
const pt_archive_format *pt_archive_format_of(pt_text head);

/* Opens the archive in INPUT, which must outlive it. RAW is that same stream if it is an
 * origin, and else NULL. A zip or 7z archive has its directory at the end, so it is copied to a
 * temporary file unless RAW can seek. The members of a zip archive are inflated by TASKS, unless
 * that is NULL.
 */
pt_status pt_archive_open(const pt_archive_format *format, pt_stream *input, pt_raw_input *raw,
                          pt_task_queue *tasks, pt_archive **archive, pt_error *error);

/* Opens the next file; PT_END after the last. Folders, links and the resource forks of macOS are
 * skipped. The stream is named ARCHIVE/MEMBER, and must be freed before the next call, which may
 * also follow a failure. */
pt_status pt_archive_next(pt_archive *archive, pt_stream **member, pt_error *error);

/* ARCHIVE may be NULL. */
void pt_archive_close(pt_archive *archive);

#endif
