/* Threads that work on a series of batches at once, and finish them in order. */
#ifndef PT_BASE_THREAD_POOL_H
#define PT_BASE_THREAD_POOL_H

#include <stdbool.h>
#include <stddef.h>

#include "base/status.h"

/* A batch lives in one of the caller's SLOTS and passes the stages below in turn. Every thread
 * does every stage: so N threads keep N cores busy, and a batch mostly stays in one cache. */
typedef struct pt_pool_config {
    void *context;
    size_t threads; /* the calling one included */
    size_t slots;   /* at least THREADS; bounds the batches under way */

    /* One at a time. False when there are no more batches. */
    bool (*fill)(void *context, size_t slot);
    /* Many at a time. */
    void (*prepare)(void *context, size_t slot);
    /* One at a time, in order: for what depends on the surveys of all earlier batches. */
    void (*sequence)(void *context, size_t slot);
    /* Many at a time. THREAD is less than THREADS. */
    void (*work)(void *context, size_t thread, size_t slot);
    /* One at a time, in order. False stops the pool; later batches are dropped. */
    bool (*finish)(void *context, size_t slot);
} pt_pool_config;

/* Returns when all is done. If threads cannot be had, it works with fewer. Fails only for want of
 * memory, before any stage is called. */
pt_status pt_pool_run(const pt_pool_config *config);

/* The CPUs that this process may use. */
size_t pt_cpu_count(void);

#endif
