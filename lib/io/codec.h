/* gzip, zstd, bzip2 and xz behind one interface, in both directions. */
#ifndef PT_IO_CODEC_H
#define PT_IO_CODEC_H

#include "base/buffer.h"
#include "base/status.h"

/* One call of a decompressor. It consumes bytes from the front of IN, and fills OUT from the front.
 */
typedef struct pt_codec_step {
    pt_text in;
    char *out;
    size_t room;
    const char *message; /* after PT_ERR_FORMAT */
} pt_codec_step;

/* The state of decompressing one frame: a gzip member, a zstd frame, or a bzip2 or xz stream. */
typedef struct pt_coder pt_coder;

/* In these functions, NAME is that of the file, for a message. */
typedef struct pt_codec {
    const char *name;
    const char *suffix;

    bool (*starts_frame)(pt_text head);
    pt_status (*start)(pt_coder *coder, const char *name, pt_error *error);
    /* Returns PT_OK if it needs another call, and PT_END when the frame has ended. Fails with
     * PT_ERR_FORMAT or PT_ERR_MEMORY. */
    pt_status (*step)(pt_coder *coder, pt_codec_step *step);
    void (*stop)(pt_coder *coder);

    /* Appends TEXT to OUT as one frame. Any thread may call this. */
    pt_status (*compress)(pt_text text, pt_buffer *out, const char *name, pt_error *error);
    size_t frame_size;      /* enough text that dividing a file costs little space */
    size_t compress_memory; /* about what a thread needs for such a frame */
} pt_codec;

extern const pt_codec *const pt_zstd_codec;

pt_status pt_coder_new(const pt_codec *codec, const char *name, pt_coder **coder, pt_error *error);

/* CODER may be NULL. */
void pt_coder_free(pt_coder *coder);

enum {
    PT_CODEC_HEAD = 10 /* bytes that are needed to recognize a frame */
};

/* Each yields NULL if there is none. */
const pt_codec *pt_codec_of_frame(pt_text head);
const pt_codec *pt_codec_of_name(pt_text file_name);

#endif
