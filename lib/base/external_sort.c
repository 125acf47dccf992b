#include "base/external_sort.h"

#include <stdlib.h>

#include "base/sort_merge.h"
#include "base/spill.h"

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

    pt_spill file; /* of the runs */
    uint64_t runs;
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
                           .file = pt_spill_in(folder, buffer_size)};
    return PT_OK;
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
        sorter->status =
            pt_fail_system(&sorter->error, errnum, "read a temporary file", sorter->file.folder);
    return sorter->status == PT_OK;
}

static void write_bytes(pt_sorter *sorter, pt_text bytes)
{
    if (sorter->status == PT_OK)
        sorter->status = pt_spill_write(&sorter->file, bytes, &sorter->error);
}

static void finish_file(pt_sorter *sorter)
{
    if (sorter->status == PT_OK)
        sorter->status = pt_spill_finish(&sorter->file, &sorter->error);
}

static void write_record(pt_sorter *sorter, pt_sort_record record)
{
    char header[PT_SORT_HEADER_MAX];
    write_bytes(sorter, pt_text_between(header, pt_sort_write_header(header, record)));
    write_bytes(sorter, record.key);
    write_bytes(sorter, record.payload);
}

static void begin_run(pt_sorter *sorter, uint64_t size)
{
    char header[PT_SORT_RUN_HEADER];
    pt_store_le64(header, size);
    write_bytes(sorter, (pt_text){header, sizeof header});
    sorter->runs++;
}

static void spill_block(pt_sorter *sorter)
{
    pt_sort_block *block = &sorter->block;
    if (block->count == 0)
        return;
    pt_sort_block_sort(block);
    begin_run(sorter, block->size);
    for (size_t rank = 0; rank < block->count; rank++) {
        pt_sort_record record;
        pt_sort_block_record(block, rank, &record);
        write_record(sorter, record);
    }
    block->size = block->count = 0;
}

static void spill_alone(pt_sorter *sorter, pt_sort_record record)
{
    char header[PT_SORT_HEADER_MAX];
    size_t header_size = (size_t)(pt_sort_write_header(header, record) - header);
    begin_run(sorter, header_size + record.key.size + record.payload.size);
    write_record(sorter, record);
}

pt_status pt_sorter_add(pt_sorter *sorter, pt_text key, pt_text payload, pt_error *error)
{
    if (sorter->phase != ADDING)
        return pt_fail(error, PT_ERR_USAGE, "a sorter takes no record once it is being read");
    if (sorter->status == PT_OK && !pt_sort_block_add(&sorter->block, key, payload)) {
        spill_block(sorter);
        if (!pt_sort_block_add(&sorter->block, key, payload))
            spill_alone(sorter, (pt_sort_record){key, payload});
    }
    sorter->count++;
    sorter->largest_key = PT_MAX(sorter->largest_key, key.size);
    sorter->largest_payload = PT_MAX(sorter->largest_payload, payload.size);
    return first_error(sorter, error);
}

/* Merges COUNT runs from *OFFSET in the file FROM into one new run. */
static void merge_group(pt_sorter *sorter, int from, uint64_t *offset, size_t count)
{
    uint64_t start = *offset;
    if (!check_read(sorter, pt_merge_start(sorter->merge, from, offset, count)))
        return;
    begin_run(sorter, *offset - start - count * PT_SORT_RUN_HEADER);
    pt_sort_record record = {0};
    bool found = false;
    while (check_read(sorter, pt_merge_next(sorter->merge, &record, &found)) && found)
        write_record(sorter, record);
}

/* Replaces the file by one with fewer, longer runs. */
static void merge_pass(pt_sorter *sorter)
{
    pt_spill from = sorter->file;
    uint64_t left = sorter->runs;
    sorter->file = pt_spill_in(from.folder, from.block_size);
    sorter->runs = 0;
    for (uint64_t offset = 0; left && sorter->status == PT_OK;) {
        size_t count = (size_t)PT_MIN(left, sorter->plan.ways);
        merge_group(sorter, from.fd, &offset, count);
        left -= count;
    }
    finish_file(sorter);
    pt_spill_free(&from);
}

static pt_merge_plan plan_merge(const pt_sorter *sorter)
{
    return pt_merge_plan_for(sorter->block.limit, sorter->runs, sorter->largest_key,
                             sorter->largest_payload);
}

/* The last block stays in memory if the merge buffers fit beside it. That saves writing and
 * reading one run. */
static void finish_adding(pt_sorter *sorter)
{
    pt_sort_block *block = &sorter->block;
    if (sorter->runs == 0) {
        pt_sort_block_sort(block);
        return;
    }
    pt_sort_block_trim(block);
    sorter->plan = plan_merge(sorter);
    if (pt_merge_memory(sorter->plan) + block->capacity <= block->limit) {
        pt_sort_block_sort(block);
    } else {
        spill_block(sorter);
        pt_sort_block_free(block);
        sorter->plan = plan_merge(sorter);
    }
    finish_file(sorter);
    sorter->merge = pt_merge_new(sorter->plan);
    if (!sorter->merge && sorter->status == PT_OK)
        sorter->status = pt_fail_memory(&sorter->error);
    while (sorter->status == PT_OK && sorter->runs > sorter->plan.ways)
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
    uint64_t offset = 0;
    if (sorter->status == PT_OK && sorter->merge)
        check_read(sorter,
                   pt_merge_start(sorter->merge, sorter->file.fd, &offset, (size_t)sorter->runs));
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
    if (sorter->phase == READING)
        sorter->phase = REWOUND;
}

void pt_sorter_clear(pt_sorter *sorter)
{
    pt_spill_free(&sorter->file);
    free(sorter->merge);
    if (sorter->runs) /* a block that was trimmed would have to be copied to grow */
        pt_sort_block_free(&sorter->block);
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
    return sizeof *sorter + sorter->file.block_size + sorter->block.capacity +
           (sorter->merge ? pt_merge_memory(sorter->plan) : 0);
}

void pt_sorter_free(pt_sorter *sorter)
{
    if (!sorter)
        return;
    pt_spill_free(&sorter->file);
    pt_sort_block_free(&sorter->block);
    free(sorter->merge);
    free(sorter);
}
