/* Each map task takes a few groups of games, and makes a run: the records of all partitions, one
 * partition after the other. A reduce task reads its piece of every run. */
#include "db/write/map_reduce.h"

#include <stdatomic.h>
#include <stdlib.h>

enum {
    PIECE_SIZE = 2048,   /* from this size on, a read costs little more than its copying */
    READ_SIZE = 4 << 20, /* a larger partition is read in parts */
    KEPT_SCRATCH = 2     /* times reduce_memory; larger buffers are freed after their partition */
};

typedef struct shuffle_run {
    const char *data;      /* NULL if it was spilled */
    const pt_spill *spill; /* then it is in this file, from OFFSET on */
    uint64_t offset;
} shuffle_run;

typedef struct shuffle_thread {
    pt_buffer *partitions;
    pt_buffer group;
    pt_spill spill; /* threads that wrote to one file would wait for each other */
    pt_partition input;
} shuffle_thread;

typedef struct shuffle_task {
    size_t number;
    pt_buffer output;
    pt_status status;
    pt_error error;
} shuffle_task;

typedef struct pt_shuffle {
    const pt_map_reduce *job;
    size_t thread_count;
    shuffle_thread *threads;
    shuffle_task *tasks; /* the slots of the thread pool */
    size_t next_task, task_count;

    size_t groups_per_run, run_count;
    shuffle_run *runs;
    uint32_t *starts; /* for each run, the offset of each partition's piece, and of the end */

    char *arena; /* for the runs that stay in memory */
    size_t arena_size;
    atomic_uint_fast64_t arena_used;
} pt_shuffle;

static uint32_t *starts_of(const pt_shuffle *self, size_t run)
{
    return self->starts + run * (self->job->partitions + 1);
}

static bool take_task(void *context, size_t slot)
{
    pt_shuffle *self = context;
    shuffle_task *task = &self->tasks[slot];
    task->number = self->next_task++;
    task->output.size = 0;
    return task->number < self->task_count;
}

/* Moves the records of THREAD's partitions to the run NUMBER. */
static pt_status write_run(pt_shuffle *self, shuffle_thread *thread, size_t number, pt_error *error)
{
    uint32_t *starts = starts_of(self, number);
    uint64_t size = 0;
    for (size_t i = 0; i < self->job->partitions; starts[++i] = (uint32_t)size)
        if (thread->partitions[i].failed || (size += thread->partitions[i].size) > UINT32_MAX)
            return pt_fail_memory(error);
    uint64_t place = atomic_fetch_add(&self->arena_used, size);
    char *data = place + size < self->arena_size ? self->arena + place : NULL;
    self->runs[number] = (shuffle_run){data, &thread->spill, thread->spill.size};
    pt_status status = PT_OK;
    for (size_t i = 0; i < self->job->partitions && status == PT_OK; i++) {
        pt_text piece = pt_buffer_text(&thread->partitions[i]);
        if (data)
            memcpy(data + starts[i], piece.data, piece.size);
        else
            status = pt_spill_write(&thread->spill, piece, error);
        thread->partitions[i].size = 0;
    }
    return status;
}

static void map_groups(void *context, size_t thread_number, size_t slot)
{
    pt_shuffle *self = context;
    const pt_map_reduce *job = self->job;
    shuffle_thread *thread = &self->threads[thread_number];
    shuffle_task *task = &self->tasks[slot];
    size_t first = task->number * self->groups_per_run;
    size_t end = PT_MIN(first + self->groups_per_run, job->lines->group_count);
    for (size_t group = first; group < end; group++) {
        pt_line_cursor games;
        task->status = pt_main_lines_open(job->lines, group, &thread->group, &games, &task->error);
        if (task->status != PT_OK)
            return;
        job->map(job->context, &games, thread->partitions);
    }
    task->status = write_run(self, thread, task->number, &task->error);
}

static bool end_map_task(void *context, size_t slot)
{
    const pt_shuffle *self = context;
    const pt_map_reduce *job = self->job;
    const shuffle_task *task = &self->tasks[slot];
    pt_db *db = job->lines->db;
    if (pt_db_set_status(db, task->status, &task->error) && task->number == 0 && job->meanwhile)
        job->meanwhile(job->context);
    return pt_db_ok(db);
}

static pt_status read_piece(pt_partition *partition, size_t number)
{
    const shuffle_run *run = &partition->shuffle->runs[number];
    const uint32_t *start = starts_of(partition->shuffle, number) + partition->number;
    size_t size = start[1] - start[0];
    char *to = pt_buffer_reserve(&partition->records, size);
    if (!to)
        return pt_fail_memory(&partition->error);
    partition->records.size += size;
    if (!run->data)
        return pt_spill_read(run->spill, to, size, run->offset + *start, &partition->error);
    memcpy(to, run->data + *start, size);
    return PT_OK;
}

bool pt_partition_read(pt_partition *partition, pt_text *records)
{
    size_t runs = partition->shuffle->run_count;
    size_t limit = PT_MIN(partition->shuffle->job->memory / 8, READ_SIZE);
    if (!partition->is_rewound) {
        if (partition->next_run == runs)
            return false;
        partition->records.size = 0;
        while (partition->next_run < runs && partition->records.size <= limit &&
               partition->status == PT_OK)
            partition->status = read_piece(partition, partition->next_run++);
    }
    partition->is_rewound = false;
    *records = pt_buffer_text(&partition->records);
    return partition->status == PT_OK;
}

void pt_partition_rewind(pt_partition *partition)
{
    partition->is_rewound = partition->records.size == partition->size;
    if (!partition->is_rewound)
        partition->next_run = 0;
}

static void reduce_partition(void *context, size_t thread, size_t slot)
{
    pt_shuffle *self = context;
    shuffle_task *task = &self->tasks[slot];
    pt_partition *input = &self->threads[thread].input;
    input->shuffle = self;
    input->number = task->number;
    input->next_run = input->size = 0;
    for (size_t run = 0; run < self->run_count; run++)
        input->size += starts_of(self, run)[task->number + 1] - starts_of(self, run)[task->number];
    self->job->reduce(self->job->context, input, &task->output);
    for (size_t i = 0; i < PT_COUNT(input->scratch); i++) {
        task->output.failed |= input->scratch[i].failed;
        input->scratch[i].size = 0;
        if (input->scratch[i].capacity > KEPT_SCRATCH * self->job->reduce_memory)
            pt_buffer_free(&input->scratch[i]);
    }
    task->error = input->error;
    task->status = task->output.failed ? pt_fail_memory(&task->error) : input->status;
}

static bool store_output(void *context, size_t slot)
{
    const pt_shuffle *self = context;
    const shuffle_task *task = &self->tasks[slot];
    pt_db *db = self->job->lines->db;
    if (pt_db_set_status(db, task->status, &task->error))
        self->job->store(self->job->context, pt_buffer_text(&task->output));
    return pt_db_ok(db);
}

/* If there is no memory, all runs are spilled. */
static void make_arena(pt_shuffle *self, size_t size)
{
    self->arena = realloc(*self->job->arena, size + 1);
    self->arena_size = self->arena ? size : 0;
    if (self->arena)
        *self->job->arena = self->arena;
}

/* Chooses the size of a run, and divides the memory between the threads and the runs. Returns false
 * if memory ran out. */
static bool plan_shuffle(pt_shuffle *self)
{
    const pt_map_reduce *job = self->job;
    size_t groups = job->lines->group_count;
    uint64_t group_size = job->expected_size / groups + 1;
    self->groups_per_run = (size_t)(job->partitions * PIECE_SIZE / group_size + 1);
    self->run_count = (groups - 1) / self->groups_per_run + 1;

    size_t thread_memory =
        PT_MAX((size_t)(2 * self->groups_per_run * group_size), job->reduce_memory);
    self->thread_count = PT_MIN(pt_db_threads(job->options), job->memory / thread_memory + 1);
    size_t free_memory = job->memory - PT_MIN(job->memory, self->thread_count * thread_memory);
    make_arena(self, (size_t)PT_MIN(free_memory, 4 * job->expected_size + PIECE_SIZE));

    self->runs = calloc(self->run_count, sizeof *self->runs);
    self->starts = calloc(self->run_count * (job->partitions + 1), sizeof *self->starts);
    self->threads = calloc(self->thread_count, sizeof *self->threads);
    bool is_ready = self->runs && self->starts && self->threads;
    for (size_t i = 0; self->threads && i < self->thread_count; i++) {
        self->threads[i].spill = pt_spill_in(NULL, PT_SPILL_BLOCK);
        self->threads[i].partitions = calloc(job->partitions, sizeof(pt_buffer));
        is_ready &= self->threads[i].partitions != NULL;
    }
    return is_ready;
}

/* Runs COUNT tasks, of which up to SLOTS may be under way. Returns pt_db_ok. */
static bool run_tasks(pt_shuffle *self, size_t count, size_t slots,
                      void (*work)(void *, size_t, size_t), bool (*finish)(void *, size_t))
{
    pt_db *db = self->job->lines->db;
    const pt_pool_config pool = {self,         PT_MIN(PT_MIN(self->thread_count, count), slots),
                                 slots,        .fill = take_task,
                                 .work = work, .finish = finish};
    self->next_task = 0;
    self->task_count = count;
    self->tasks = calloc(slots, sizeof *self->tasks);
    if (!self->tasks || pt_pool_run(&pool) != PT_OK)
        pt_db_no_memory(db);
    for (size_t i = 0; self->tasks && i < slots; i++)
        pt_buffer_free(&self->tasks[i].output);
    free(self->tasks);
    return pt_db_ok(db);
}

static void end_mapping(const pt_shuffle *self, shuffle_thread *thread)
{
    pt_error error;
    pt_db_set_status(self->job->lines->db, pt_spill_finish(&thread->spill, &error), &error);
    for (size_t i = 0; thread->partitions && i < self->job->partitions; i++)
        pt_buffer_free(&thread->partitions[i]);
    free(thread->partitions);
    pt_buffer_free(&thread->group);
}

static void end_reducing(shuffle_thread *thread)
{
    pt_spill_free(&thread->spill);
    pt_buffer_free(&thread->input.records);
    for (size_t i = 0; i < PT_COUNT(thread->input.scratch); i++)
        pt_buffer_free(&thread->input.scratch[i]);
}

bool pt_map_reduce_run(const pt_map_reduce *job)
{
    enum {
        MAP_SLOTS = 256 /* a waiting map task holds no records, so many can wait for MEANWHILE */
    };
    pt_db *db = job->lines->db;
    if (!pt_db_ok(db) || !job->lines->group_count)
        return pt_db_ok(db);
    pt_shuffle self = {.job = job};
    if (plan_shuffle(&self))
        run_tasks(&self, self.run_count, PT_MIN(self.run_count, MAP_SLOTS), map_groups,
                  end_map_task);
    else
        pt_db_no_memory(db);
    for (size_t i = 0; self.threads && i < self.thread_count; i++)
        end_mapping(&self, &self.threads[i]);
    if (pt_db_ok(db))
        run_tasks(&self, job->partitions, 3 * self.thread_count, reduce_partition, store_output);
    for (size_t i = 0; self.threads && i < self.thread_count; i++)
        end_reducing(&self.threads[i]);
    free(self.threads);
    free(self.starts);
    free(self.runs);
    return pt_db_ok(db);
}
