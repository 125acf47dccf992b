#include "io/original_bytes.h"

#include <stdlib.h>

#include "base/assert.h"

void pt_originals_add(pt_originals *originals, uint64_t offset, size_t size, pt_text stored)
{
    PT_ASSERT(!originals->count || originals->spans[originals->count - 1].offset <= offset);
    size_t stored_offset = originals->stored.size;
    pt_buffer_add_text(&originals->stored, stored);
    if (!PT_RESERVE(originals->spans, originals->capacity, originals->count + 1))
        originals->stored.failed = true;
    if (!originals->stored.failed)
        originals->spans[originals->count++] =
            (pt_converted_span){offset, stored_offset, (uint32_t)size, (uint32_t)stored.size};
}

static pt_text stored_bytes(const pt_originals *originals, const pt_converted_span *span)
{
    return (pt_text){originals->stored.data + span->stored_offset, span->stored_size};
}

/* The index of the first span that starts at OFFSET or later. */
static size_t first_span_from(const pt_originals *originals, uint64_t offset)
{
    size_t low = 0;
    for (size_t high = originals->count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (originals->spans[middle].offset < offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void remove_first_spans(pt_originals *originals, size_t count)
{
    const pt_converted_span *last = &originals->spans[count - 1];
    size_t removed = last->stored_offset + last->stored_size;
    originals->stored.size -= removed;
    memmove(originals->stored.data, originals->stored.data + removed, originals->stored.size);
    originals->count -= count;
    for (size_t i = 0; i < originals->count; i++) {
        originals->spans[i] = originals->spans[count + i];
        originals->spans[i].stored_offset -= removed;
    }
}

void pt_originals_move(pt_originals *from, uint64_t offset, size_t size, pt_originals *to)
{
    size_t count = first_span_from(from, offset + size);
    to->count = to->stored.size = 0;
    for (size_t i = 0; i < count; i++) {
        const pt_converted_span *span = &from->spans[i];
        pt_originals_add(to, span->offset - offset, span->size, stored_bytes(from, span));
    }
    if (count)
        remove_first_spans(from, count);

    to->has_doubt = from->has_doubt && from->doubt_offset < offset + size;
    if (to->has_doubt) {
        to->doubt_offset = from->doubt_offset - offset;
        to->doubt = from->doubt;
        from->has_doubt = false;
    }
}

pt_text pt_originals_restore(const pt_originals *originals, uint64_t offset, pt_text text,
                             pt_buffer *scratch)
{
    size_t done = 0;
    scratch->size = 0;
    for (size_t i = first_span_from(originals, offset); i < originals->count; i++) {
        const pt_converted_span *span = &originals->spans[i];
        if (span->offset + span->size > offset + text.size)
            break;
        size_t start = (size_t)(span->offset - offset);
        pt_buffer_add(scratch, text.data + done, start - done);
        pt_buffer_add_text(scratch, stored_bytes(originals, span));
        done = start + span->size;
    }
    if (done == 0)
        return text;
    pt_buffer_add_text(scratch, pt_text_after(text, done));
    return pt_buffer_text(scratch);
}

void pt_originals_free(pt_originals *originals)
{
    free(originals->spans);
    pt_buffer_free(&originals->stored);
    *originals = (pt_originals){0};
}
