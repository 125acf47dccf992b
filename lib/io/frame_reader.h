/* Decompresses zstd frames on several threads, ahead of the thread that reads their text.
 *
 * Each group of frames is a task (base/task_queue.h). The groups form a ring: when the text of one
 * has been read, the next frames of the input take its place.
 *
 * It reports no errors. At a frame that is damaged or too large, or at other data, it stops and
 * puts those bytes back, so that the caller reads them as a stream, as it does with one thread. */
#ifndef PT_IO_FRAME_READER_H
#define PT_IO_FRAME_READER_H

#include "base/task_queue.h"
#include "io/stream.h"

typedef struct pt_frame_reader pt_frame_reader;

/* INPUT stands at the start of a frame. Returns NULL if memory ran out. */
pt_frame_reader *pt_frame_reader_new(pt_stream *input, pt_task_queue *tasks);

/* Sets *TEXT to the text of the next frames, which stays valid until the next call. Returns false
 * when it has stopped. The input then stands at the first frame whose text was not given. */
bool pt_frame_reader_next(pt_frame_reader *reader, pt_stored_text *text);

/* READER may be NULL. */
void pt_frame_reader_free(pt_frame_reader *reader);

#endif
