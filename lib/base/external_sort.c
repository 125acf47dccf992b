#include "base/external_sort.h"

#include <stdlib.h>

#include "base/assert.h"
#include "base/sort_merge.h"
#include "base/thread_pool.h"

enum {
    THREADS_TO_COMPRESS = 8,
    THREAD_MEMORY = 1 << 20, /* for a compressor and its frames */
    MIN_FRAME = 4 << 10,
    MAX_FRAME = 120 << 10,
    /* The temporary file may keep this many times the sorter's memory in the page cache. */
    CACHED_MEMORIES = 2
};

typedef enum sorter_phase {
    ADDING,
    REWOUND,
    READING
} sorter_phase;

struct pt_sorter {
    sorter_phase phase;
    uint64_t count;
    size_t largest_key;
    size_t largest_payload;

    pt_sort_block block;
    size_t rank;              /* of the block's next record, while reading */
    pt_sort_record in_memory; /* that record, if there is one */

    pt_run_file file;
    bool is_last_pass;
    pt_merge_plan plan;
    pt_merge *merge;        /* uses the memory that the block does not */
    pt_sort_record spilled; /* the next record of the runs, if HAS_SPILLED */
    bool has_spilled;

    pt_status status;
    pt_error error;
};

pt_status pt_sorter_new(size_t memory, const char *folder, pt_sorter **sorter, pt_error *error)
{
    memory = PT_MAX(memory, (size_t)PT_SORTER_MIN_MEMORY);
    size_t buffer_size = PT_MIN(memory / 16, PT_SPILL_BLOCK);
    *sorter = malloc(sizeof **sorter);
    if (!*sorter)
        return pt_fail_memory(error);
    **sorter = (pt_sorter){.block.limit = memory - sizeof **sorter - buffer_size,
                           .file = {.spill = pt_spill_in(folder, buffer_size), .threads = 1}};
    (*sorter)->file.spill.cached = PT_MIN(memory, UINT64_MAX / CACHED_MEMORIES) * CACHED_MEMORIES;
    return PT_OK;
}

/* The threads get at most an eighth of the memory. A merge holds one frame of each run, so frames
 * are small enough for several hundred runs. */
void pt_sorter_use_threads(pt_sorter *sorter, size_t threads)
{
    PT_ASSERT(sorter->count == 0);
    const size_t memory = sorter->block.limit;
    threads = PT_MIN(threads ? threads : pt_cpu_count(), (size_t)PT_SORT_MAX_THREADS);
    const size_t affordable = PT_MIN(threads, memory / 8 / THREAD_MEMORY);
    sorter->file.threads = PT_MAX(affordable, 1);
    if (threads < THREADS_TO_COMPRESS)
        return;
    sorter->file.frame_size = PT_MAX(PT_MIN(memory / 1024, (size_t)MAX_FRAME), (size_t)MIN_FRAME);
    sorter->block.limit -= affordable * THREAD_MEMORY;
}

/* A sorter remembers its first error. After that the functions below do nothing, and this one
 * returns the error. */
static pt_status first_error(const pt_sorter *sorter, pt_error *error)
{
    if (sorter->status != PT_OK && error)
        *error = sorter->error;
    return sorter->status;
}

/* Records ERRNUM as an error, unless it is 0. Returns true if there has been no error. */
static bool check_read(pt_sorter *sorter, int errnum)
{
    if (errnum && sorter->status == PT_OK)
        sorter->status = pt_fail_system(&sorter->error, errnum, "read a temporary file",
                                        sorter->file.spill.folder);
    return sorter->status == PT_OK;
}

static void finish_file(pt_sorter *sorter)
{
    if (sorter->status == PT_OK)
        sorter->status = pt_spill_finish(&sorter->file.spill, &sorter->error);
}

static void write_run(pt_sorter *sorter, pt_record_source *next, void *context)
{
    if (sorter->status != PT_OK)
        return;
    pt_status status = pt_run_file_add(&sorter->file, next, context, &sorter->error);
    if (status != PT_OK)
        sorter->status = status;
}

static bool next_of_block(void *context, pt_sort_record *record)
{
    pt_sorter *sorter = context;
    if (sorter->rank == sorter->block.count)
        return false;
    pt_sort_block_record(&sorter->block, sorter->rank++, record);
    return true;
}

static void spill_block(pt_sorter *sorter)
{
    pt_sort_block *block = &sorter->block;
    if (block->count == 0)
        return;
    pt_sort_block_sort(block, sorter->file.threads);
    sorter->rank = 0;
    write_run(sorter, next_of_block, sorter);
    block->size = block->count = 0;
}

/* The source of one record. CONTEXT points to a pointer to it, which is then set to NULL. */
static bool next_alone(void *context, pt_sort_record *record)
{
    const pt_sort_record **only = context;
    if (!*only)
        return false;
    *record = **only;
    *only = NULL;
    return true;
}

pt_status pt_sorter_add(pt_sorter *sorter, pt_text key, pt_text payload, pt_error *error)
{
    if (sorter->phase != ADDING)
        return pt_fail(error, PT_ERR_USAGE, "a sorter takes no record once it is being read");
    if (sorter->status == PT_OK && !pt_sort_block_add(&sorter->block, key, payload)) {
        spill_block(sorter);
        const pt_sort_record *record = &(pt_sort_record){key, payload};
        if (!pt_sort_block_add(&sorter->block, key, payload))
            write_run(sorter, next_alone, (void *)&record);
    }
    sorter->count++;
    sorter->largest_key = PT_MAX(sorter->largest_key, key.size);
    sorter->largest_payload = PT_MAX(sorter->largest_payload, payload.size);
    return first_error(sorter, error);
}

static bool next_of_merge(void *context, pt_sort_record *record)
{
    pt_sorter *sorter = context;
    bool found = false;
    return sorter->status == PT_OK &&
           check_read(sorter, pt_merge_next(sorter->merge, record, &found)) && found;
}

/* Replaces the file by one with fewer, longer runs. */
static void merge_pass(pt_sorter *sorter)
{
    pt_run_file from = sorter->file;
    from.is_last_pass = true;
    sorter->file = pt_run_file_like(&from);
    for (size_t first = 0; first < from.count && sorter->status == PT_OK;
         first += sorter->plan.ways) {
        size_t count = PT_MIN(from.count - first, sorter->plan.ways);
        check_read(sorter, pt_merge_start(sorter->merge, &from, first, count));
        write_run(sorter, next_of_merge, sorter);
    }
    finish_file(sorter);
    pt_run_file_free(&from);
}

static pt_merge_plan plan_merge(const pt_sorter *sorter)
{
    return pt_merge_plan_for(sorter->block.limit, &sorter->file, sorter->largest_key,
                             sorter->largest_payload);
}

/* The last block stays in memory if the merge buffers fit beside it. That saves writing and
 * reading one run. */
static void finish_adding(pt_sorter *sorter)
{
    pt_sort_block *block = &sorter->block;
    if (sorter->file.count == 0) {
        pt_sort_block_sort(block, sorter->file.threads);
        return;
    }
    pt_sort_block_trim(block);
    sorter->plan = plan_merge(sorter);
    if (pt_merge_memory(sorter->plan) + block->capacity <= block->limit) {
        pt_sort_block_sort(block, sorter->file.threads);
    } else {
        spill_block(sorter);
        pt_sort_block_free(block);
        sorter->plan = plan_merge(sorter);
    }
    finish_file(sorter);
    sorter->merge = pt_merge_new(sorter->plan);
    if (!sorter->merge && sorter->status == PT_OK)
        sorter->status = pt_fail_memory(&sorter->error);
    while (sorter->status == PT_OK && sorter->file.count > sorter->plan.ways)
        merge_pass(sorter);
}

static void move_to_rank(pt_sorter *sorter, size_t rank)
{
    sorter->rank = rank;
    if (sorter->status == PT_OK && rank < sorter->block.count)
        pt_sort_block_record(&sorter->block, rank, &sorter->in_memory);
}

static void start_reading(pt_sorter *sorter)
{
    if (sorter->status == PT_OK && sorter->phase == ADDING)
        finish_adding(sorter);
    sorter->phase = READING;
    move_to_rank(sorter, 0);
    sorter->has_spilled = false;
    sorter->file.is_last_pass = sorter->is_last_pass;
    if (sorter->status == PT_OK && sorter->merge)
        check_read(sorter, pt_merge_start(sorter->merge, &sorter->file, 0, sorter->file.count));
}

pt_status pt_sorter_next(pt_sorter *sorter, pt_text *key, pt_text *payload, pt_error *error)
{
    if (sorter->phase != READING)
        start_reading(sorter);
    if (sorter->status != PT_OK)
        return first_error(sorter, error);
    if (sorter->merge && !sorter->has_spilled &&
        !check_read(sorter, pt_merge_next(sorter->merge, &sorter->spilled, &sorter->has_spilled)))
        return first_error(sorter, error);
    bool has_in_memory = sorter->rank < sorter->block.count;
    if (!has_in_memory && !sorter->has_spilled) {
        *key = *payload = (pt_text){0};
        return PT_END;
    }
    bool takes_spilled =
        sorter->has_spilled &&
        (!has_in_memory || pt_text_compare(sorter->spilled.key, sorter->in_memory.key) <= 0);
    const pt_sort_record record = takes_spilled ? sorter->spilled : sorter->in_memory;
    if (takes_spilled)
        sorter->has_spilled = false;
    else
        move_to_rank(sorter, sorter->rank + 1);
    *key = record.key;
    *payload = record.payload;
    return PT_OK;
}

void pt_sorter_rewind(pt_sorter *sorter)
{
    PT_ASSERT(!sorter->is_last_pass);
    if (sorter->phase == READING)
        sorter->phase = REWOUND;
}

void pt_sorter_begin_last_pass(pt_sorter *sorter)
{
    PT_ASSERT(sorter->phase != READING);
    sorter->is_last_pass = true;
}

void pt_sorter_clear(pt_sorter *sorter)
{
    if (sorter->file.count) /* a block that was trimmed would have to be copied to grow */
        pt_sort_block_free(&sorter->block);
    pt_run_file_free(&sorter->file);
    free(sorter->merge);
    sorter->block.size = sorter->block.count = 0;
    *sorter = (pt_sorter){.block = sorter->block,
                          .file = sorter->file,
                          .status = sorter->status,
                          .error = sorter->error};
}

uint64_t pt_sorter_count(const pt_sorter *sorter)
{
    return sorter->count;
}

size_t pt_sorter_memory(const pt_sorter *sorter)
{
    return sizeof *sorter + sorter->file.spill.block_size + sorter->block.capacity +
           (sorter->merge ? pt_merge_memory(sorter->plan) : 0);
}

void pt_sorter_free(pt_sorter *sorter)
{
    if (!sorter)
        return;
    pt_run_file_free(&sorter->file);
    pt_sort_block_free(&sorter->block);
    free(sorter->merge);
    free(sorter);
}
