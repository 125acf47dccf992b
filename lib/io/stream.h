/* A buffered input stream. A source is a stack of them, in which each layer reads from the one
 * below: the raw file, a decompressor or archive member, the binary check, and the decoder. */
#ifndef PT_IO_STREAM_H
#define PT_IO_STREAM_H

#include "base/buffer.h"
#include "base/status.h"
#include "io/text_store.h"

enum {
    PT_STREAM_CHUNK = 128 * 1024 /* what a layer asks of the one below at a time */
};

typedef struct pt_stream pt_stream;

typedef struct pt_stream_type {
    /* Writes up to SIZE bytes at TO, and sets *GOT, which starts at 0. It is called again as
     * long as it returns PT_OK. On failure it sets the stream's ERROR. */
    pt_status (*produce)(pt_stream *stream, char *to, size_t size, size_t *got);
    /* Frees what the layer holds besides itself; may be NULL. */
    void (*release)(pt_stream *stream);
    /* Both or neither may be NULL. They are as pt_stream_lend and pt_stream_drop, but count from
     * the next byte to be produced. */
    bool (*lend)(pt_stream *stream, size_t back, size_t size, pt_loan *loan);
    void (*drop)(pt_stream *stream, size_t size);
} pt_stream_type;

/* The first member of each layer's own struct. */
struct pt_stream {
    const pt_stream_type *type;
    pt_stream *below;
    const char *name;
    pt_buffer ahead;  /* produced for a peek */
    size_t skipped;   /* of those bytes */
    pt_status status; /* what follows them: PT_OK for more, PT_END, or a failure */
    pt_error error;
    uint64_t ascii_run; /* the last so many bytes produced are known to be ASCII and not NUL */
};

/* A zeroed layer of SIZE bytes, or NULL. NAME is borrowed. */
void *pt_stream_new(size_t size, const pt_stream_type *type, pt_stream *below, const char *name);

/* Frees STREAM, which may be NULL, but not the layers below. */
void pt_stream_free(pt_stream *stream);

/* The next bytes, which stay in the stream: at least SIZE, unless it ends or fails before. */
pt_text pt_stream_peek(pt_stream *stream, size_t size);

/* Drops SIZE bytes that a peek has shown. */
static inline void pt_stream_skip(pt_stream *stream, size_t size)
{
    stream->skipped += size;
}

/* Puts BYTES back, which were the last to be read. */
void pt_stream_unread(pt_stream *stream, pt_text bytes);

/* Drops the NUL bytes that come next. */
void pt_stream_skip_zeros(pt_stream *stream);

/* Forgets the peeked bytes and the end or failure, after a seek. */
void pt_stream_reset(pt_stream *stream);

/* The buffered bytes, or else a new chunk. Empty at the end or after a failure. */
pt_text pt_stream_chunk(pt_stream *stream);

/* Takes SIZE bytes, or fewer if the stream ends or fails before. */
size_t pt_stream_read(pt_stream *stream, char *to, size_t size);

/* Lends SIZE bytes of plain text, of which the first BACK were the last to be read. Returns false
 * unless they are in a text store. The stream stays where it is. */
bool pt_stream_lend(pt_stream *stream, size_t back, size_t size, pt_loan *loan);

/* Passes over the next SIZE bytes, which have just been lent. */
void pt_stream_drop(pt_stream *stream, size_t size);

/* Whether the BACK bytes that were last read, and all peeked ones, are known to be ASCII and not
 * NUL. */
bool pt_stream_is_ascii(const pt_stream *stream, size_t back);

/* The failure that has stopped STREAM, or else PT_OK. */
pt_status pt_stream_failure(const pt_stream *stream, pt_error *error);

/* For the libraries that only read through a pointer, but do not declare it const. */
static inline void *pt_unconst(const void *pointer)
{
    union {
        const void *in;
        void *out;
    } both = {pointer};
    return both.out;
}

#endif
