/* Remembers the stored bytes of text that was converted from a detected code page.
 *
 * Everything above lib/io reads UTF-8. But a tool that only copies games, such as grep or sort,
 * writes them in the bytes that they had, so that a wrong guess at the code page damages nothing.
 */
#ifndef PT_IO_ORIGINAL_BYTES_H
#define PT_IO_ORIGINAL_BYTES_H

#include "base/buffer.h"
#include "base/status.h"

/* SIZE bytes of UTF-8 at OFFSET, which were made from STORED_SIZE bytes at STORED_OFFSET. */
typedef struct pt_converted_span {
    uint64_t offset;
    size_t stored_offset; /* in pt_originals.stored */
    uint32_t size, stored_size;
} pt_converted_span;

/* The converted spans of a text, in order. All zeros is an empty list. */
typedef struct pt_originals {
    pt_converted_span *spans;
    size_t count, capacity;
    pt_buffer stored; /* its FAILED tells that memory ran out for either */

    /* The warning for the first place in a file where the code page was not certain, if that
     * place is in this text. */
    bool has_doubt;
    uint64_t doubt_offset;
    pt_error doubt;
} pt_originals;

/* Records that STORED became the SIZE bytes at OFFSET, which follow all earlier spans. */
void pt_originals_add(pt_originals *originals, uint64_t offset, size_t size, pt_text stored);

/* Replaces the content of TO with what FROM knows of the SIZE bytes at OFFSET, and removes that
 * from FROM, which has nothing before OFFSET. The offsets in TO count from OFFSET. */
void pt_originals_move(pt_originals *from, uint64_t offset, size_t size, pt_originals *to);

/* The stored bytes of TEXT, which starts at OFFSET: either TEXT itself, or a copy in SCRATCH. */
pt_text pt_originals_restore(const pt_originals *originals, uint64_t offset, pt_text text,
                             pt_buffer *scratch);

void pt_originals_free(pt_originals *originals);

#endif
