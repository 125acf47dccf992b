#include "repair/strict.h"

#include "format/kinds.h"

void pt_strict_start(pt_strict *strict, const pt_read_options *options)
{
    pt_batch *batch = &strict->batch;
    strict->options = *options;
    strict->options.format = NULL;
    strict->options.keep_broken = false;
    strict->reader.options = &strict->options;
    strict->next = 0;
    pt_buffer_add_char(&batch->bytes, '\n');
    batch->format = pt_format_detect(pt_buffer_text(&batch->bytes));
    batch->marker = pt_mark_portably;
    batch->newline = '\n';
    if (batch->bytes.failed || !pt_batch_split(batch))
        batch->record_count = 0;
}

pt_game *pt_strict_next(pt_strict *strict)
{
    while (strict->next < strict->batch.record_count) {
        size_t index = strict->next++;
        if (strict->batch.records[index].is_stray)
            continue;
        pt_reader_open(&strict->reader, &strict->batch, index, 1);
        pt_reader_need(&strict->reader, PT_NEEDS_TREE);
        return &strict->reader.game;
    }
    return NULL;
}

bool pt_strict_failed(const pt_strict *strict)
{
    return strict->batch.failed || strict->batch.bytes.failed || pt_reader_failed(&strict->reader);
}

void pt_strict_free(pt_strict *strict)
{
    pt_reader_free(&strict->reader);
    pt_batch_free(&strict->batch);
}
