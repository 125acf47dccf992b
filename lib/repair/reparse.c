#include "repair/reparse.h"

#include "format/detect.h"

void pt_reparser_start(pt_reparser *reparser, const pt_read_options *options)
{
    pt_batch *batch = &reparser->batch;
    reparser->options = *options;
    reparser->options.format = NULL;
    reparser->options.keep_broken = false;
    reparser->reader.options = &reparser->options;
    reparser->next = 0;
    pt_buffer_add_char(&batch->bytes, '\n');
    batch->format = pt_format_detect(pt_buffer_text(&batch->bytes));
    batch->marker = pt_structural_portable;
    batch->newline = '\n';
    if (batch->bytes.failed || !pt_batch_split(batch))
        batch->record_count = 0;
}

pt_game *pt_reparser_next(pt_reparser *reparser)
{
    while (reparser->next < reparser->batch.record_count) {
        size_t index = reparser->next++;
        if (reparser->batch.records[index].is_stray)
            continue;
        pt_reader_open(&reparser->reader, &reparser->batch, index, 1);
        pt_reader_need(&reparser->reader, PT_NEEDS_TREE);
        return &reparser->reader.game;
    }
    return NULL;
}

bool pt_reparser_failed(const pt_reparser *reparser)
{
    return reparser->batch.failed || reparser->batch.bytes.failed ||
           pt_reader_failed(&reparser->reader);
}

void pt_reparser_free(pt_reparser *reparser)
{
    pt_reader_free(&reparser->reader);
    pt_batch_free(&reparser->batch);
}
