/* A queue of tasks that has no threads of its own. The threads of a pool (thread_pool.h) run the
 * tasks between their batches, and so does a thread that waits for a task. This lets the serial
 * stage of a pool hand out work, such as decompressing, without more threads than cores. */
#ifndef PT_BASE_TASK_QUEUE_H
#define PT_BASE_TASK_QUEUE_H

#include <pthread.h>
#include <stdbool.h>
#include <stddef.h>

/* Put this first in a struct with the task's data. Set RUN, and zero the rest. */
typedef struct pt_task {
    void (*run)(struct pt_task *task);
    bool is_pending; /* it is queued or running */
    struct pt_task *next;
} pt_task;

typedef struct pt_task_queue {
    size_t width; /* how many tasks are worth running at once */
    pthread_mutex_t lock;
    pthread_cond_t changed;
    pt_task *first;
} pt_task_queue;

#define PT_TASK_QUEUE(width)                                                                       \
    {                                                                                              \
        width, PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER, NULL                           \
    }

/* TASK must not be pending. Tasks start in the order in which they are submitted. */
void pt_task_submit(pt_task_queue *queue, pt_task *task);

/* Runs queued tasks until TASK is no longer pending. */
void pt_task_wait(pt_task_queue *queue, const pt_task *task);

/* Removes TASK from the queue, or waits for its end if it has started. */
void pt_task_cancel(pt_task_queue *queue, pt_task *task);

/* Runs the first task, or else sleeps until CHANGED is signalled. The caller holds LOCK. */
void pt_task_run_or_sleep(pt_task_queue *queue);

/* No task may be pending. */
void pt_task_queue_free(pt_task_queue *queue);

#endif
