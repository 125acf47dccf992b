/* gzip, zstd, bzip2 and xz behind one interface, in both directions. */
#ifndef PT_IO_CODEC_H
#define PT_IO_CODEC_H

#include "base/status.h"
#include "base/text.h"

typedef enum pt_codec_action {
    PT_CODEC_RUN,   /* consume input; output may stay buffered */
    PT_CODEC_FLUSH, /* write out all buffered output */
    PT_CODEC_FINISH /* end the frame */
} pt_codec_action;

/* One call of a codec. It consumes bytes from the front of IN, and fills OUT from the front. */
typedef struct pt_codec_step {
    pt_text in;
    char *out;
    size_t room;
    pt_codec_action action; /* only when compressing */
    const char *message;    /* after PT_ERR_FORMAT */
} pt_codec_step;

/* The state of compressing or decompressing one frame: a gzip member, a zstd frame, or a bzip2 or
 * xz stream. */
typedef struct pt_coder pt_coder;

typedef struct pt_codec {
    const char *name;
    const char *suffix;
    bool (*starts_frame)(pt_text head);
    bool (*start)(pt_coder *coder);
    /* Returns PT_OK if it needs another call. When decompressing, PT_END means that the frame has
     * ended. When compressing, it means that a flush or finish is complete. Fails with
     * PT_ERR_FORMAT or PT_ERR_MEMORY. */
    pt_status (*step)(pt_coder *coder, pt_codec_step *step);
    void (*stop)(pt_coder *coder);
} pt_codec;

/* Returns NULL when memory runs out. */
pt_coder *pt_coder_new(const pt_codec *codec, bool compresses);

/* CODER may be NULL. */
void pt_coder_free(pt_coder *coder);

enum {
    PT_CODEC_HEAD = 10 /* bytes that are needed to recognize a frame */
};

/* Each yields NULL if there is none. */
const pt_codec *pt_codec_of_frame(pt_text head);
const pt_codec *pt_codec_of_name(pt_text file_name);

#endif
