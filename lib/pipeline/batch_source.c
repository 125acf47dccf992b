#include "pipeline/batch_source.h"

#include <stdlib.h>

#include "db/db_input.h"
#include "format/chessbase/chessbase.h"
#include "format/scid/input.h"
#include "pipeline/chunker.h"

/* The first driver whose probe accepts a file reads it. The last one reads all other files. */
static const pt_input_driver *const drivers[] = {&pt_db_driver, &pt_text_driver};

/* The databases that are stored as several files. Each names its driver. */
static const pt_file_set_kind *const set_kinds[] = {&pt_chessbase_set, &pt_si4_set, &pt_si5_set,
                                                    NULL};

bool pt_is_part_of_input(const char *path, const char *input)
{
    return pt_are_in_one_set(set_kinds, path, input);
}

struct pt_batch_source {
    const pt_inputs *inputs;
    struct pt_task_queue *tasks;
    pt_structural_fn *classify;
    pt_arena arena;
    size_t next_input;
    uint64_t bytes_before, bytes_done; /* of the earlier inputs, and of the current one */
    pt_input_request request;
    pt_set_finder sets;
    const pt_input_driver *driver; /* NULL between files */
    void *state;

    /* For pt_batch_source_count. */
    pt_batch_start next_start;
    bool has_text;
};

pt_batch_source *pt_batch_source_new(const pt_inputs *inputs, struct pt_task_queue *tasks)
{
    pt_batch_source *source = calloc(1, sizeof *source);
    if (!source)
        return NULL;
    source->inputs = inputs;
    source->tasks = tasks;
    source->classify = pt_structural_choose();
    source->sets.kinds = set_kinds;
    source->request = (pt_input_request){
        .format = inputs->read.format,
        .encoding = inputs->encoding,
        .shard = inputs->shard.parts > 1 ? inputs->shard : (pt_shard){1, 1},
        .batch_size = inputs->batch_size ? inputs->batch_size : PT_BATCH_SIZE,
        .arena = &source->arena,
    };
    return source;
}

static void close_driver(pt_batch_source *source)
{
    if (source->driver)
        source->driver->close(source->state);
    free(source->state);
    source->driver = NULL;
    source->state = NULL;
}

void pt_batch_source_free(pt_batch_source *source)
{
    if (!source)
        return;
    close_driver(source);
    pt_source_close(source->request.source);
    pt_set_finder_free(&source->sets);
    pt_arena_free(&source->arena);
    free(source);
}

static pt_status open_driver(pt_batch_source *source, const pt_input_driver *driver,
                             const char *name, pt_error *error)
{
    pt_input_request *request = &source->request;
    request->name = pt_arena_copy(&source->arena, (pt_text){name, strlen(name) + 1}).data;
    if (source->arena.failed || !(source->state = calloc(1, driver->state_size)))
        return pt_fail_memory(error);
    source->driver = driver;
    pt_status status = driver->open(source->state, request, error);
    if (status != PT_OK)
        close_driver(source);
    return status;
}

static pt_status open_set_driver(pt_batch_source *source, pt_error *error)
{
    pt_file_set *set = source->request.set = &source->sets.set;
    return open_driver(source, set->kind->driver, set->files[0].name, error);
}

/* Opens the driver for the next member or file set in the current input, or closes the input and
 * returns PT_END. */
static pt_status open_next_in_source(pt_batch_source *source, pt_error *error)
{
    pt_input_request *request = &source->request;
    pt_status status = pt_source_next_member(request->source, error);
    if (status == PT_OK) {
        const pt_input_driver *const *driver = drivers;
        while (driver < drivers + PT_COUNT(drivers) - 1 && !(*driver)->probe(request->source))
            driver++;
        return open_driver(source, *driver, pt_source_name(request->source), error);
    }
    if (status == PT_END)
        status = pt_set_finder_open_unpacked(&source->sets, error);
    if (status == PT_OK) {
        source->sets.set.stored_size = pt_source_offset(request->source);
        return open_set_driver(source, error);
    }
    if (status == PT_END) {
        source->bytes_done = pt_source_offset(request->source);
        pt_source_close(request->source);
        request->source = NULL;
    }
    return status;
}

/* Opens the next input and its first driver. Returns PT_END if it has nothing to read. */
static pt_status open_next_input(pt_batch_source *source, pt_error *error)
{
    const pt_inputs *inputs = source->inputs;
    source->bytes_before += source->bytes_done;
    source->bytes_done = 0;
    size_t i = source->next_input;
    size_t used = 0;
    pt_status status = inputs->contents ? PT_END
                                        : pt_set_finder_open(&source->sets, inputs->paths + i,
                                                             inputs->count - i, &used, error);
    source->next_input += used ? used : 1;
    if (used) {
        source->bytes_done = source->sets.set.stored_size;
        return status == PT_OK ? open_set_driver(source, error) : status;
    }
    const char *path = inputs->paths[i];
    pt_source *opened = NULL;
    status = inputs->contents ? pt_source_open_memory(path, inputs->contents[i], inputs->encoding,
                                                      &opened, error)
                              : pt_source_open(path, inputs->encoding, &opened, error);
    if (status != PT_OK)
        return status;
    pt_source_set_tasks(opened, source->tasks, inputs->shard.parts > 1);
    pt_source_collect_sets(opened, &source->sets);
    source->request.source = opened;
    source->request.path = inputs->contents || strcmp(path, "-") == 0 ? NULL : path;
    return open_next_in_source(source, error);
}

/* Goes to the next member of the current input, or to the first member of a later input. */
static pt_status open_next_member(pt_batch_source *source, pt_error *error)
{
    pt_status status = source->request.source ? open_next_in_source(source, error) : PT_END;
    while (status == PT_END && source->next_input < source->inputs->count)
        status = open_next_input(source, error);
    return status;
}

/* Empties BATCH, but keeps its memory. */
static void reset(const pt_batch_source *source, pt_batch *batch)
{
    batch->file = source->request.name;
    batch->note = NULL;
    batch->classify = source->classify;
    batch->oversize = PT_OVERSIZE_NONE;
    batch->bytes.size = batch->header.size = batch->column = batch->resume = 0;
    batch->is_split = batch->has_all_shards = batch->originals.has_doubt = batch->failed = false;
}

pt_status pt_batch_source_next(pt_batch_source *source, pt_batch *batch, pt_error *error)
{
    for (;; close_driver(source)) {
        pt_status status = source->driver ? PT_OK : open_next_member(source, error);
        if (status != PT_OK)
            return status;
        reset(source, batch);
        status = source->driver->next_batch(source->state, batch, error);
        source->bytes_done = source->driver->progress(source->state);
        batch->bytes_done = source->bytes_before + source->bytes_done;
        if (status != PT_END)
            return status;
    }
}

bool pt_batch_source_split(pt_batch *batch)
{
    if (batch->loan.store) {
        if (pt_buffer_reserve(&batch->bytes, batch->loan.text.size + PT_PADDING))
            pt_buffer_add_text(&batch->bytes, batch->loan.text);
        pt_loan_return(&batch->loan);
    }
    return !batch->bytes.failed && (batch->is_split || pt_batch_split(batch)) &&
           pt_batch_place_warning(batch);
}

pt_status pt_batch_source_count(pt_batch_source *source, const pt_batch *batch,
                                pt_batch_start *start, pt_error *error)
{
    pt_batch_start *next = &source->next_start;
    if (batch->is_first)
        *next = (pt_batch_start){.line = 1, .ordinal = next->ordinal};
    *start = *next;
    next->line += batch->lines;
    next->games += batch->games;
    next->ordinal += batch->games;
    source->has_text = batch->record_count || (source->has_text && !batch->is_first);
    if (batch->is_last && source->has_text && !next->games && !batch->may_lack_games)
        return pt_fail(error, PT_ERR_FORMAT, "%s: no game was found in it", batch->file);
    return PT_OK;
}
