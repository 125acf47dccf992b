#include "format/batch.h"

#include <stdlib.h>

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

static size_t count_lines(pt_text text, char newline)
{
    size_t lines = 0;
    for (size_t i = 0; i < text.size; i++)
        lines += text.data[i] == newline;
    return lines;
}

/* Of a game past the limit only the tags are wanted, to name it. */
static void split_excess(pt_batch *batch, pt_text text)
{
    enum {
        HEAD_SIZE = 16 << 10
    };
    batch->lines = count_lines(text, batch->newline);
    if (batch->oversize == PT_OVERSIZE_REST)
        return;
    pt_text head = {text.data, PT_MIN(text.size, HEAD_SIZE)};
    batch->failed = !pt_structural_build(&batch->index, batch->marker, head, batch->newline);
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
    batch->generation++;
    batch->marker = batch->marker ? batch->marker : pt_structural_portable;
    batch->newline = batch->newline == '\r' ? '\r' : '\n';
    char *padding = pt_buffer_reserve(&batch->bytes, PT_PADDING);
    batch->failed = !padding;
    if (!padding)
        return false;
    memset(padding, 0, PT_PADDING);

    pt_text text = pt_buffer_text(&batch->bytes);
    if (batch->oversize) {
        split_excess(batch, text);
    } else if (batch->format->is_binary) {
        batch->format->split(batch);
    } else if (pt_structural_build(&batch->index, batch->marker, text, batch->newline)) {
        batch->lines = pt_structural_lines_before(&batch->index, padding);
        batch->format->split(batch);
    } else {
        batch->failed = true;
    }
    return !batch->failed;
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
