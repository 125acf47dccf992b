/* The lowest layer of a source: the stored bytes of a file, of standard input or in memory. */
#ifndef PT_IO_RAW_INPUT_H
#define PT_IO_RAW_INPUT_H

#include "io/stream.h"

enum {
    PT_RAW_INPUT_TAIL = 256
};

/* Reading a regular file fails if it is truncated or rewritten meanwhile. It may grow. */
typedef struct pt_raw_input {
    pt_stream stream;
    int fd; /* -1 for memory */
    pt_text memory;
    bool is_named_file; /* regular, and opened by its name */
    uint64_t size;      /* 0 if unknown */
    uint64_t offset;
    uint64_t end; /* reading a file stops at this offset, which is UINT64_MAX at first */
    char tail[PT_RAW_INPUT_TAIL]; /* the last bytes taken from a regular file */
    size_t tail_size;
} pt_raw_input;

/* PATH NULL is standard input. NAME and BYTES are borrowed. pt_stream_free closes an origin. */
pt_status pt_raw_input_open(const char *path, const char *name, pt_raw_input **raw,
                            pt_error *error);
pt_status pt_raw_input_open_memory(pt_text bytes, const char *name, pt_raw_input **raw,
                                   pt_error *error);

/* Copies the rest of STREAM to a temporary file, and opens that under the stream's name. */
pt_status pt_raw_input_copy(pt_stream *stream, pt_raw_input **raw, pt_error *error);

/* Returns STREAM if it is the raw input of a file whose size is known, and otherwise NULL. */
pt_raw_input *pt_regular_file_of(pt_stream *stream);

/* The offset of the next byte that the stream gives. */
static inline uint64_t pt_raw_input_tell(const pt_raw_input *raw)
{
    return raw->offset - (raw->stream.ahead.size - raw->stream.skipped);
}

/* Copies SIZE bytes from OFFSET, or returns false. Any thread may call this, and it does not
 * disturb the stream. */
bool pt_raw_input_read_at(const pt_raw_input *raw, uint64_t offset, char *to, size_t size);

/* For an origin whose size is known. OFFSET is at most that size. */
pt_status pt_raw_input_seek(pt_raw_input *raw, uint64_t offset, pt_error *error);

#endif
