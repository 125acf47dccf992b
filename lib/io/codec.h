/* gzip, zstd, bzip2 and xz behind one interface, in both directions. */
#ifndef PT_IO_CODEC_H
#define PT_IO_CODEC_H

#include "base/status.h"
#include "base/text.h"

typedef enum pt_codec_action {
    PT_CODEC_RUN,   /* take the input, and hold output back at will */
    PT_CODEC_FLUSH, /* hold nothing back */
    PT_CODEC_FINISH /* end the frame */
} pt_codec_action;

/* A step takes from the front of IN and fills from the front of OUT. */
typedef struct pt_codec_step {
    pt_text in;
    char *out;
    size_t room;
    pt_codec_action action; /* in packing */
    const char *message;    /* after PT_ERR_FORMAT */
} pt_codec_step;

typedef struct pt_coder {
    void *(*start)(void); /* NULL when memory runs out */
    /* PT_OK asks for another step. PT_END means the end of a frame in unpacking, and in packing
     * that a goal other than PT_CODEC_RUN is reached. Fails with PT_ERR_FORMAT or PT_ERR_MEMORY. */
    pt_status (*step)(void *state, pt_codec_step *step);
    void (*stop)(void *state);
} pt_coder;

typedef struct pt_codec {
    const char *name;
    const char *suffix;
    bool (*starts_frame)(pt_text head);
    pt_coder decompress; /* one frame: a gzip member, a zstd frame, a bzip2 or xz stream */
    pt_coder compress;
} pt_codec;

enum {
    PT_CODEC_HEAD = 10 /* bytes that tell a frame's codec */
};

/* Each yields NULL if there is none. */
const pt_codec *pt_codec_of_frame(pt_text head);
const pt_codec *pt_codec_of_name(pt_text file_name);

#endif
