/* Whatever partie-repair writes is PGN that the ordinary reader accepts, and it does not depend on
 * the size of the batches. */
#include "repair/repair.h"
#include "batches.h"
#include "format/pgn/pgn.h"
#include "fuzz.h"

enum {
    WORK = 2000 /* a narrow beam takes the same paths as a wide one, and many more inputs */
};

static void read_back(pt_batch *written)
{
    const pt_read_options options = {0};
    pt_reader reader = {.options = &options};
    if (!pt_batch_split(written) || written->games == 0)
        abort();
    for (size_t i = 0; i < written->record_count; i++) {
        pt_reader_open(&reader, written, i, 1);
        if (written->records[i].is_stray || !pt_reader_need(&reader, PT_NEEDS_TREE))
            abort();
    }
    pt_reader_free(&reader);
}

static pt_status repair_one(void *repairer, pt_job *job)
{
    pt_reader *reader = job->reader;
    pt_batch written = {.format = &pt_format_pgn};
    const pt_changes *changes = NULL;
    if (pt_repair(repairer, reader, &written.bytes, &changes) != PT_OK)
        abort();
    /* A game is written, or else it is reported. */
    if (!written.bytes.size && !reader->game.broken)
        abort();
    if (written.bytes.size && !reader->game.unplayable)
        read_back(&written);
    pt_buffer_add_text(job->out, pt_buffer_text(&written.bytes));
    pt_batch_free(&written);
    return PT_OK;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static pt_repairer *repairer;
    if (!repairer && !(repairer = pt_repairer_new(WORK)))
        abort();
    const pt_read_options options = {.format = &pt_format_damaged,
                                     .keep_broken = size % 2,
                                     .language = size % 3 ? pt_languages[size % 3 - 1] : NULL};
    const pt_step step = {repairer, .takes_unplayable = true, .game = repair_one};
    require_same_in_batches((pt_text){size ? (const char *)data : "", size}, options,
                            (const pt_step[]){step, step});
    return 0;
}
