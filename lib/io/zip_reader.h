/* Inflates the members of a zip archive on several threads, ahead of the thread that reads them.
 *
 * libarchive still lists the members, and this is only a cache for their data. It takes the
 * ordinary members named *.pgn, in a ring of groups as io/frame_reader.h does. It reports no
 * errors: what is unusual, damaged or too large is left to libarchive, as it is with one thread. */
#ifndef PT_IO_ZIP_READER_H
#define PT_IO_ZIP_READER_H

#include "base/task_queue.h"
#include "io/raw_input.h"

typedef struct pt_zip_reader pt_zip_reader;

/* The central DIRECTORY of the archive is at that offset in FILE, which must outlive the reader.
 * Returns NULL if memory ran out. */
pt_zip_reader *pt_zip_reader_new(const pt_raw_input *file, uint64_t directory,
                                 pt_task_queue *tasks);

/* Sets *TEXT to the member whose compressed data starts at OFFSET, or returns false. The offsets
 * must increase. The text stays valid until the next call. */
bool pt_zip_reader_find(pt_zip_reader *reader, uint64_t offset, pt_stored_text *text);

/* READER may be NULL. */
void pt_zip_reader_free(pt_zip_reader *reader);

#endif
