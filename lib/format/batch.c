#include "format/batch.h"

#include <stdlib.h>

#include "base/assert.h"

pt_record *pt_batch_add_record(pt_batch *batch, pt_text text, bool is_stray)
{
    if (!PT_RESERVE(batch->records, batch->record_capacity, batch->record_count + 1)) {
        batch->failed = true;
        return NULL;
    }
    batch->games += !is_stray;
    pt_record *record = &batch->records[batch->record_count++];
    *record = (pt_record){.text = text, .is_stray = is_stray};
    return record;
}

bool pt_batch_place_warning(pt_batch *batch)
{
    if (!batch->originals.has_doubt || batch->oversize)
        return true;
    const char *at = batch->bytes.data + batch->originals.doubt_offset;
    size_t before = 0;
    for (; before < batch->record_count && batch->records[before].text.data <= at; before++)
        if (pt_record_has_warning(batch, &batch->records[before]))
            return true;
    const pt_record *added = pt_batch_add_record(batch, (pt_text){at, 0}, true);
    if (!added)
        return false;
    const pt_record stray = *added;
    memmove(&batch->records[before + 1], &batch->records[before],
            (batch->record_count - 1 - before) * sizeof stray);
    batch->records[before] = stray;
    return true;
}

static size_t count_lines(pt_text text, char newline)
{
    size_t lines = 0;
    for (size_t i = 0; i < text.size; i++)
        lines += text.data[i] == newline;
    return lines;
}

/* A game that is too large needs only its tags, so that the error can name it. */
static void split_oversize(pt_batch *batch, pt_text text)
{
    enum {
        HEAD_SIZE = 16 << 10
    };
    batch->lines = count_lines(text, batch->newline);
    if (batch->oversize == PT_OVERSIZE_REST)
        return;
    pt_text head = {text.data, PT_MIN(text.size, HEAD_SIZE)};
    batch->failed = !pt_structural_build(&batch->index, batch->classify, head, batch->newline);
    if (!batch->failed)
        batch->format->split(batch);
    if (batch->record_count == 0 || batch->records[0].is_stray) {
        batch->record_count = 0;
        pt_batch_add_record(batch, head, false);
    }
    batch->record_count = batch->games = !batch->failed;
}

bool pt_batch_split(pt_batch *batch)
{
    batch->record_count = batch->tag_count = batch->games = batch->lines = 0;
    batch->boundary = batch->next_resume = 0;
    batch->generation++;
    batch->classify = batch->classify ? batch->classify : pt_structural_portable;
    batch->newline = batch->newline == '\r' ? '\r' : '\n';
    char *padding = pt_buffer_reserve(&batch->bytes, PT_PADDING);
    batch->failed = !padding;
    if (!padding)
        return false;
    memset(padding, 0, PT_PADDING);

    pt_text text = pt_buffer_text(&batch->bytes);
    if (batch->oversize) {
        split_oversize(batch, text);
    } else if (batch->format->is_binary) {
        batch->format->split(batch);
    } else if (pt_structural_build(&batch->index, batch->classify, text, batch->newline)) {
        batch->lines = pt_structural_lines_before(&batch->index, padding);
        batch->format->split(batch);
    } else {
        batch->failed = true;
    }
    return !batch->failed;
}

void pt_batch_truncate(pt_batch *batch, size_t offset)
{
    PT_ASSERT(offset <= batch->index.text.size);
    const char *end = batch->bytes.data + offset;
    while (batch->record_count && batch->records[batch->record_count - 1].text.data >= end)
        batch->games -= !batch->records[--batch->record_count].is_stray;
    batch->lines = pt_structural_lines_before(&batch->index, end);
    batch->is_split = true;
}

size_t pt_batch_split_prefix(pt_batch *batch, size_t wanted, bool is_open_ended)
{
    batch->wanted = wanted;
    batch->is_open_ended = is_open_ended;
    pt_batch_split(batch);
    batch->wanted = 0;
    batch->is_open_ended = false;
    size_t size = is_open_ended || batch->boundary >= wanted ? batch->boundary : batch->bytes.size;
    if (!size || batch->failed)
        return 0;
    pt_batch_truncate(batch, size);
    return size;
}

void pt_batch_free(pt_batch *batch)
{
    pt_buffer_free(&batch->bytes);
    pt_originals_free(&batch->originals);
    pt_structural_free(&batch->index);
    free(batch->records);
    free(batch->tags);
    *batch = (pt_batch){0};
}
