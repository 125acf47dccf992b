#include "repair/reparse.h"

#include "format/detect.h"

void pt_reparser_start(pt_reparser *strict, const pt_read_options *options)
{
    pt_batch *batch = &strict->batch;
    strict->options = *options;
    strict->options.format = NULL;
    strict->options.keep_broken = false;
    strict->reader.options = &strict->options;
    strict->next = 0;
    pt_buffer_add_char(&batch->bytes, '\n');
    batch->format = pt_format_detect(pt_buffer_text(&batch->bytes));
    batch->marker = pt_structural_portable;
    batch->newline = '\n';
    if (batch->bytes.failed || !pt_batch_split(batch))
        batch->record_count = 0;
}

pt_game *pt_reparser_next(pt_reparser *strict)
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

bool pt_reparser_failed(const pt_reparser *strict)
{
    return strict->batch.failed || strict->batch.bytes.failed || pt_reader_failed(&strict->reader);
}

void pt_reparser_free(pt_reparser *strict)
{
    pt_reader_free(&strict->reader);
    pt_batch_free(&strict->batch);
}
