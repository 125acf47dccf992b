/* A thread pool that processes batches in parallel, and finishes them in input order. */
#ifndef PT_BASE_THREAD_POOL_H
#define PT_BASE_THREAD_POOL_H

#include <stdbool.h>
#include <stddef.h>

#include "base/status.h"
#include "base/task_queue.h"

/* A batch is stored in one of the caller's SLOTS, and goes through the five stages below. Every
 * thread runs every stage, so N threads keep N cores busy, and a batch mostly stays in the cache
 * of one core. */
typedef struct pt_pool_config {
    void *context;
    size_t threads; /* the calling one included */
    size_t slots;   /* at least THREADS; bounds the batches under way */

    /* Serial: reads the next batch into SLOT. Returns false when there are no more. */
    bool (*fill)(void *context, size_t slot);
    /* Parallel, and may be NULL: work that needs only this batch, such as counting its lines. */
    void (*prepare)(void *context, size_t slot);
    /* Serial and in order, and may be NULL: work that needs the results of PREPARE for all
     * earlier batches, such as finding the first line number. */
    void (*sequence)(void *context, size_t slot);
    /* Parallel: the main work. THREAD is less than THREADS. */
    void (*work)(void *context, size_t thread, size_t slot);
    /* Serial and in order, and may be NULL: writes the result. Returning false stops the pool, and
     * later batches are dropped. */
    bool (*finish)(void *context, size_t slot);

    /* May be NULL. A thread runs the tasks of this queue before it takes a new batch. */
    pt_task_queue *tasks;
} pt_pool_config;

/* Returns when all batches are finished. If threads cannot be created, it uses fewer. It fails
 * only if memory runs out, and then before any stage is called. */
pt_status pt_pool_run(const pt_pool_config *config);

/* The CPUs that this process may use. */
size_t pt_cpu_count(void);

#endif
