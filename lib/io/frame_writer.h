/* Compresses output in frames, on several threads.
 *
 * Each frame has a fixed amount of text, so the bytes are the same for any number of threads. It
 * collects one frame for each thread, and then runs a thread pool on them. zstd frames get the
 * headers of pzstd (io/zstd_frames.h), unless there is only one. */
#ifndef PT_IO_FRAME_WRITER_H
#define PT_IO_FRAME_WRITER_H

#include "io/codec.h"

/* Start with zeros, and set the first five members. */
typedef struct pt_frame_writer {
    const pt_codec *codec;
    const char *name; /* of the file, for messages */
    size_t threads;   /* at least 1 */
    void *context;
    /* Takes the compressed bytes in order, on one thread at a time. */
    pt_status (*emit)(void *context, pt_text bytes, pt_error *error);

    pt_buffer text; /* that is in no frame yet */
    bool has_frames;
    struct pt_frame_slot *slots;
} pt_frame_writer;

pt_status pt_frame_writer_add(pt_frame_writer *writer, pt_text text, pt_error *error);

/* Writes the text so far, which ends a frame early. */
pt_status pt_frame_writer_flush(pt_frame_writer *writer, pt_error *error);

/* Writes the text so far, and makes the output a complete file, even if it has no text. */
pt_status pt_frame_writer_finish(pt_frame_writer *writer, pt_error *error);

/* Writes the text so far, and then a frame that is cut short, so that a reader sees that there was
 * an error. */
void pt_frame_writer_abort(pt_frame_writer *writer);

void pt_frame_writer_free(pt_frame_writer *writer);

#endif
