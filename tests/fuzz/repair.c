/* Whatever partie-repair writes is PGN that the ordinary reader accepts. */
#include <stdlib.h>

#include "format/pgn/pgn.h"
#include "fuzz.h"
#include "repair/repair.h"

enum {
    WORK = 2000 /* a narrow beam takes the same paths as a wide one, and many more inputs */
};

static void split(pt_batch *batch, const pt_format *format)
{
    batch->format = format;
    batch->marker = pt_structural_portable;
    batch->newline = '\n';
    batch->is_first = batch->is_last = true;
    if (!pt_batch_split(batch))
        abort();
}

static void read_back(pt_batch *written)
{
    const pt_read_options options = {0};
    pt_reader reader = {.options = &options};
    split(written, &pt_format_pgn);
    if (written->games == 0)
        abort();
    for (size_t i = 0; i < written->record_count; i++) {
        pt_reader_open(&reader, written, i, 1);
        if (written->records[i].is_stray || !pt_reader_need(&reader, PT_NEEDS_TREE))
            abort();
    }
    pt_reader_free(&reader);
}

static void repair_one(pt_repairer *repairer, pt_reader *reader)
{
    pt_batch written = {0};
    const pt_changes *changes = NULL;
    if (pt_repair(repairer, reader, &written.bytes, &changes) != PT_OK)
        abort();
    /* A game is written, or else it is reported. */
    if (!written.bytes.size && !reader->game.broken)
        abort();
    if (written.bytes.size && !reader->game.unplayable)
        read_back(&written);
    pt_batch_free(&written);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static pt_repairer *repairer;
    if (!repairer && !(repairer = pt_repairer_new(WORK)))
        abort();
    const pt_read_options options = {.keep_broken = size % 2,
                                     .language = size % 3 ? pt_languages[size % 3 - 1] : NULL};
    pt_reader reader = {.options = &options};
    pt_batch batch = {0};
    pt_buffer_add(&batch.bytes, data, size);
    split(&batch, &pt_format_damaged);
    for (size_t i = 0; i < batch.record_count; i++) {
        pt_reader_open(&reader, &batch, i, 1);
        if (!batch.records[i].is_stray)
            repair_one(repairer, &reader);
    }
    pt_reader_free(&reader);
    pt_batch_free(&batch);
    return 0;
}
