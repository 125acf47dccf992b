#include "pipeline/pipeline.h"

#include <stdlib.h>

#include "base/thread_pool.h"
#include "format/pgn/write.h"

/* The result of some records in a row, of which only the last has output, messages or rejected
 * text. These end at the offsets here, in the buffers of its slot. So the thread that writes has
 * nothing to do for the many games that a search passes over. */
typedef struct outcome {
    size_t output_end, messages_end, rejects_end;
    uint64_t plies;
    uint32_t games, errors, warnings, left_out, kept_broken;
} outcome;

typedef struct slot {
    pt_batch batch;
    pt_batch_start start;
    bool lacks_games; /* the batch ends a file that has text but no game */
    pt_buffer output, messages, rejects;
    outcome *outcomes;
    size_t outcome_count, outcome_capacity;
    pt_status input_status; /* if this is a failure, the slot has no batch */
    pt_status status;       /* a failure here ends the run, after the outcomes are written */
    pt_error error;
} slot;

typedef struct worker {
    pt_reader reader;
    pt_walk walk;
    void *state;
    char gap[PT_CACHE_LINE]; /* so that no two threads write to one cache line */
} worker;

typedef struct pipeline {
    const pt_pipeline *run;
    const pt_step *step;
    pt_batch_source *source;
    slot *slots;
    worker *workers;
    bool rejecting; /* the last game was left out, so the rest of an oversized one follows it */
    pt_totals *totals;
    pt_status status;
    pt_error *error;
} pipeline;

static bool read_batch(void *context, size_t index)
{
    pipeline *p = context;
    slot *s = &p->slots[index];
    s->status = PT_OK;
    s->output.size = s->messages.size = s->rejects.size = s->outcome_count = 0;
    s->input_status = pt_batch_source_next(p->source, &s->batch, &s->error);
    if (s->input_status == PT_ERR_MEMORY)
        s->status = PT_ERR_MEMORY;
    return s->input_status != PT_END;
}

static void split_batch(void *context, size_t index)
{
    slot *s = &((pipeline *)context)->slots[index];
    if (s->input_status == PT_OK &&
        !(pt_batch_source_split(&s->batch) &&
          PT_RESERVE(s->outcomes, s->outcome_capacity, s->batch.record_count)))
        s->status = pt_fail_memory(&s->error);
}

static void number_batch(void *context, size_t index)
{
    pipeline *p = context;
    slot *s = &p->slots[index];
    if (s->input_status == PT_OK && s->status == PT_OK)
        s->lacks_games = pt_batch_source_count(p->source, &s->batch, &s->start, &s->error) != PT_OK;
}

/* Runs the step on the open game. Returns whether the game counts as used. */
static bool take_step(const pipeline *p, worker *w, slot *s)
{
    const pt_step *step = p->step;
    pt_game *game = &w->reader.game;
    if (!pt_reader_need(&w->reader, step->needs) || (game->unplayable && !step->takes_unplayable))
        return false;
    if (step->game && !pt_reader_failed(&w->reader)) {
        pt_job job = {game, &w->reader, &s->output, &w->walk, w->state, &s->error};
        s->status = step->game(step->context, &job);
    }
    return !game->broken || (pt_reader_need(&w->reader, PT_NEEDS_TAGS) &&
                             (!game->unplayable || step->takes_unplayable));
}

static void take_game(const pipeline *p, worker *w, slot *s, outcome *done)
{
    const pt_game *game = &w->reader.game;
    size_t output_start = s->output.size;
    done->games++;
    bool readable = pt_reader_need(&w->reader, p->step->needs);
    done->plies += readable && !game->broken ? game->plies : 0;
    if (game->broken && p->step->broken)
        p->step->broken(p->step->context, &w->reader);
    bool is_used = take_step(p, w, s);
    done->left_out += !is_used;
    done->kept_broken += game->broken && is_used;
    if (!is_used)
        s->output.size = output_start;
    if (game->broken && p->run->reject && !s->batch.oversize)
        pt_pgn_copy(&s->rejects, game);
}

/* Turns *NUMBER into the number of the game within its shard. Returns false if the game belongs to
 * another shard. */
static bool in_shard(const pipeline *p, const slot *s, uint64_t *number)
{
    pt_shard shard = p->run->inputs.shard;
    if (!s->batch.has_all_shards)
        return true;
    uint64_t index = *number - (*number > 0);
    *number = index / shard.parts + (*number > 0);
    return index % shard.parts + 1 == shard.part;
}

/* Counts DONE, and starts the next outcome in it. */
static void add_outcome(slot *s, outcome *done)
{
    done->output_end = s->output.size;
    done->messages_end = s->messages.size;
    done->rejects_end = s->rejects.size;
    s->outcomes[s->outcome_count++] = *done;
    *done = (outcome){done->output_end, done->messages_end, .rejects_end = done->rejects_end};
}

static void process_batch(void *context, size_t thread, size_t index)
{
    const pipeline *p = context;
    slot *s = &p->slots[index];
    worker *w = &p->workers[thread];
    pt_game *game = &w->reader.game;
    uint64_t games = 0;
    outcome done = {0};
    for (size_t i = 0; s->input_status == PT_OK && s->status == PT_OK && i < s->batch.record_count;
         i++) {
        bool is_stray = s->batch.records[i].is_stray;
        games += !is_stray;
        uint64_t number = is_stray ? 0 : s->start.games + games;
        if (!in_shard(p, s, &number))
            continue;
        pt_reader_open(&w->reader, &s->batch, i, s->start.line);
        game->number = number;
        game->ordinal = s->start.ordinal + games;
        if (!is_stray)
            take_game(p, w, s, &done);
        if (game->diagnostic_count) {
            pt_report_counts counts =
                pt_report_game(&s->messages, game, s->batch.newline, &p->run->report);
            done.errors += counts.errors;
            done.warnings += counts.warnings;
        }
        if (pt_reader_failed(&w->reader) || s->output.failed || s->messages.failed ||
            s->rejects.failed || s->status == PT_ERR_MEMORY)
            s->status = pt_fail_memory(&s->error);
        if (s->status != PT_OK && s->status != PT_END)
            return;
        if (s->output.size + s->messages.size + s->rejects.size >
            done.output_end + done.messages_end + done.rejects_end)
            add_outcome(s, &done);
    }
    if (done.games || done.errors || done.warnings)
        add_outcome(s, &done);
}

typedef pt_status write_fn(void *context, pt_text bytes, pt_error *error);

/* Passes the bytes of BUFFER from *DONE to END to TO. */
static void pass(pipeline *p, write_fn *to, void *context, const pt_buffer *buffer, size_t *done,
                 size_t end)
{
    if (to && end > *done && p->status == PT_OK)
        p->status = to(context, (pt_text){buffer->data + *done, end - *done}, p->error);
    *done = end;
}

static void write_outcomes(pipeline *p, const slot *s)
{
    const pt_pipeline *run = p->run;
    const pt_step *step = p->step;
    write_fn *take = step->collect ? step->collect : run->write;
    void *taker = step->collect ? step->context : run->context;
    pt_totals *totals = p->totals;
    outcome passed = {0};
    size_t output_end = 0;
    for (size_t i = 0; i < s->outcome_count && p->status == PT_OK; i++) {
        const outcome *done = &s->outcomes[i];
        totals->games += done->games;
        totals->plies += done->plies;
        totals->errors += done->errors;
        totals->warnings += done->warnings;
        totals->left_out += done->left_out;
        totals->kept_broken += done->kept_broken;
        if (done->messages_end > passed.messages_end)
            pass(p, take, taker, &s->output, &passed.output_end, output_end);
        pass(p, run->message, run->context, &s->messages, &passed.messages_end, done->messages_end);
        pass(p, run->reject, run->context, &s->rejects, &passed.rejects_end, done->rejects_end);
        output_end = done->output_end;
        if (step->collect && !step->collects_many)
            pass(p, take, taker, &s->output, &passed.output_end, output_end);
    }
    pass(p, take, taker, &s->output, &passed.output_end, output_end);
}

static void report_input_error(pipeline *p, const char *message)
{
    p->totals->input_errors++;
    if (p->run->input_error)
        p->run->input_error(p->run->context, message);
}

/* Frees the buffers after a huge game, so that not every slot grows to that size. */
static void shrink(slot *s)
{
    if (s->batch.bytes.capacity > 16 * (size_t)PT_BATCH_SIZE) {
        pt_batch_free(&s->batch);
        pt_buffer_free(&s->output);
        pt_buffer_free(&s->rejects);
    }
}

static void reject_batch(pipeline *p, slot *s)
{
    pt_text stored =
        pt_originals_restore(&s->batch.originals, 0, pt_buffer_text(&s->batch.bytes), &s->rejects);
    if (s->rejects.failed)
        p->status = pt_fail_memory(p->error);
    if (p->run->reject && stored.size && p->status == PT_OK)
        p->status = p->run->reject(p->run->context, stored, p->error);
}

static void finish_batch(pipeline *p, slot *s)
{
    const pt_pipeline *run = p->run;
    write_outcomes(p, s);
    if (run->after_batch && p->status == PT_OK && s->status == PT_OK)
        p->status = run->after_batch(run->context, &s->batch, s->start.line,
                                     pt_buffer_text(&s->output), p->error);
    p->totals->lines += s->batch.lines;
    if (s->batch.oversize != PT_OVERSIZE_REST)
        p->rejecting = s->outcome_count > 0;
    if (s->batch.oversize && p->rejecting)
        reject_batch(p, s);
    if (s->lacks_games && s->status == PT_OK)
        report_input_error(p, s->error.message);
    if (s->batch.note && run->note && p->status == PT_OK && s->status == PT_OK)
        run->note(run->context, s->batch.note);
    if (run->progress)
        run->progress(run->context, s->batch.bytes_done, p->totals->games);
    shrink(s);
}

static bool finish(void *context, size_t index)
{
    pipeline *p = context;
    slot *s = &p->slots[index];
    if (s->input_status == PT_OK)
        finish_batch(p, s);
    else if (s->status == PT_OK)
        report_input_error(p, s->error.message);
    if (p->status == PT_OK && s->status != PT_OK)
        p->status = pt_fail(p->error, s->status, "%s", s->error.message);
    return p->status == PT_OK;
}

static void end_workers(pipeline *p, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        worker *w = &p->workers[i];
        pt_error error;
        if (w->state && p->step->end_worker) {
            pt_status status = p->step->end_worker(p->step->context, w->state, &error);
            if (p->status == PT_OK && status != PT_OK)
                p->status = pt_fail(p->error, status, "%s", error.message);
        }
        free(w->state);
        pt_reader_free(&w->reader);
        pt_walk_free(&w->walk);
    }
}

static void free_slots(slot *slots, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        pt_batch_free(&slots[i].batch);
        pt_buffer_free(&slots[i].output);
        pt_buffer_free(&slots[i].messages);
        pt_buffer_free(&slots[i].rejects);
        free(slots[i].outcomes);
    }
    free(slots);
}

pt_status pt_pipeline_run(const pt_pipeline *run, const pt_step *step, pt_totals *totals,
                          pt_error *error)
{
    size_t threads = step->is_serial ? 1 : run->threads ? run->threads : pt_cpu_count();
    pipeline p = {.run = run, .step = step, .totals = totals, .error = error};
    pt_task_queue tasks = PT_TASK_QUEUE(PT_MIN(threads, run->decompress_threads));
    const pt_pool_config plan = {&p,           threads,       2 * threads, read_batch, split_batch,
                                 number_batch, process_batch, finish,      &tasks};
    p.source = pt_batch_source_new(&run->inputs, tasks.width > 1 ? &tasks : NULL);
    p.slots = calloc(plan.slots, sizeof *p.slots);
    p.workers = calloc(threads, sizeof *p.workers);
    bool ready = p.source && p.slots && p.workers;
    for (size_t i = 0; ready && i < threads; i++) {
        p.workers[i].reader.options = &run->inputs.read;
        p.workers[i].state =
            step->worker_size ? calloc(1, step->worker_size + PT_CACHE_LINE) : NULL;
        ready = p.workers[i].state || !step->worker_size;
    }
    if (!ready || pt_pool_run(&plan) != PT_OK)
        p.status = pt_fail_memory(error);
    if (p.status == PT_END)
        p.status = PT_OK;
    end_workers(&p, p.workers ? threads : 0);
    free(p.workers);
    free_slots(p.slots, p.slots ? plan.slots : 0);
    pt_batch_source_free(p.source);
    pt_task_queue_free(&tasks);
    return p.status;
}
