#include "base/thread_pool.h"

#include <pthread.h>
#include <sched.h>
#include <stdint.h>
#include <stdlib.h>
#include <unistd.h>

typedef struct slot_state {
    enum {
        FREE,
        BUSY,
        WORKED
    } stage;
    uint64_t batch;
} slot_state;

typedef struct pool {
    const pt_pool_config *config;
    pt_task_queue *tasks; /* its lock guards the pool too */
    slot_state *slots;
    uint64_t filled, sequenced, finished; /* counts of batches */
    bool filling, finishing;              /* a thread is in that stage */
    bool drained, stopped;
} pool;

typedef struct member {
    pool *shared;
    size_t index;
    pthread_t thread;
} member;

/* The functions below are called with the lock held. They release it while a stage runs. */

/* Returns SLOT if it is free, since the thread used it last and has it in its cache. Else
 * returns any free slot. */
static size_t free_slot(const pool *p, size_t slot)
{
    for (size_t i = 0; i < p->config->slots; i++, slot = (slot + 1) % p->config->slots)
        if (p->slots[slot].stage == FREE)
            return slot;
    return SIZE_MAX;
}

static bool fill(pool *p, size_t *slot)
{
    while (!p->drained && !p->stopped &&
           (p->tasks->first || p->filling || free_slot(p, *slot) == SIZE_MAX))
        pt_task_run_or_sleep(p->tasks);
    if (p->drained || p->stopped)
        return false;
    *slot = free_slot(p, *slot);
    p->slots[*slot] = (slot_state){BUSY, p->filled++};
    p->filling = true;
    pthread_mutex_unlock(&p->tasks->lock);
    bool got = p->config->fill(p->config->context, *slot);
    pthread_mutex_lock(&p->tasks->lock);
    p->filling = false;
    p->drained = !got;
    pthread_cond_broadcast(&p->tasks->changed);
    return got;
}

static void process(pool *p, size_t thread, size_t slot)
{
    const pt_pool_config *config = p->config;
    pthread_mutex_unlock(&p->tasks->lock);
    if (config->prepare)
        config->prepare(config->context, slot);
    pthread_mutex_lock(&p->tasks->lock);
    while (p->sequenced != p->slots[slot].batch)
        pthread_cond_wait(&p->tasks->changed, &p->tasks->lock);
    if (config->sequence)
        config->sequence(config->context, slot);
    p->sequenced++;
    pthread_cond_broadcast(&p->tasks->changed);
    pthread_mutex_unlock(&p->tasks->lock);
    config->work(config->context, thread, slot);
    pthread_mutex_lock(&p->tasks->lock);
    p->slots[slot].stage = WORKED;
}

static size_t due_slot(const pool *p)
{
    for (size_t slot = 0; slot < p->config->slots; slot++)
        if (p->slots[slot].stage == WORKED && p->slots[slot].batch == p->finished)
            return slot;
    return SIZE_MAX;
}

/* No thread waits for its turn. The thread that completes the next batch in order also finishes
 * all later batches that are ready. */
static void finish_due(pool *p)
{
    for (size_t slot = 0; !p->finishing && !p->stopped && (slot = due_slot(p)) != SIZE_MAX;) {
        p->finishing = true;
        pthread_mutex_unlock(&p->tasks->lock);
        bool go_on = !p->config->finish || p->config->finish(p->config->context, slot);
        pthread_mutex_lock(&p->tasks->lock);
        p->finishing = false;
        p->stopped = !go_on;
        p->finished++;
        p->slots[slot].stage = FREE;
        pthread_cond_broadcast(&p->tasks->changed);
    }
}

static void *serve(void *argument)
{
    const member *self = argument;
    pool *p = self->shared;
    pthread_mutex_lock(&p->tasks->lock);
    for (size_t slot = self->index; fill(p, &slot);) {
        process(p, self->index, slot);
        finish_due(p);
    }
    pthread_mutex_unlock(&p->tasks->lock);
    return NULL;
}

pt_status pt_pool_run(const pt_pool_config *config)
{
    pt_task_queue no_tasks = PT_TASK_QUEUE(0);
    pool p = {.config = config, .tasks = config->tasks ? config->tasks : &no_tasks};
    p.slots = calloc(config->slots, sizeof *p.slots);
    member *members = calloc(config->threads, sizeof *members);
    bool ready = p.slots && members;
    if (ready) {
        size_t started = 1;
        for (; started < config->threads; started++) {
            members[started] = (member){.shared = &p, .index = started};
            if (pthread_create(&members[started].thread, NULL, serve, &members[started]) != 0)
                break;
        }
        members[0].shared = &p;
        serve(&members[0]);
        while (--started)
            pthread_join(members[started].thread, NULL);
    }
    pt_task_queue_free(&no_tasks);
    free(members);
    free(p.slots);
    return ready ? PT_OK : PT_ERR_MEMORY;
}

size_t pt_cpu_count(void)
{
#ifdef CPU_COUNT
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return (size_t)CPU_COUNT(&allowed);
#endif
    long online = sysconf(_SC_NPROCESSORS_ONLN);
    return online > 0 ? (size_t)online : 1;
}
