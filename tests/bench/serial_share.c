/* Measures the serial share of a tool: the CPU time that more cores could not share.
 *
 * The linker sends the tool's calls of pt_pool_run and pt_task_submit here, so the tool needs no
 * switch for this. The time in tasks and in the parallel stages of all pools is added up, and all
 * other time of the process counts as serial: its start, the serial stages, the locks and the
 * threads outside pools. That errs on the high side, since reading and writing can overlap. At the
 * exit, both times go to standard error.
 */
#include <stdatomic.h>
#include <stdint.h>
#include <stdio.h>
#include <time.h>

#include "base/thread_pool.h"

pt_status real_pool_run(const pt_pool_config *config) __asm__("__real_pt_pool_run");
pt_status timed_pool_run(const pt_pool_config *config) __asm__("__wrap_pt_pool_run");

void real_task_submit(pt_task_queue *queue, pt_task *task) __asm__("__real_pt_task_submit");
void timed_task_submit(pt_task_queue *queue, pt_task *task) __asm__("__wrap_pt_task_submit");

static atomic_int_least64_t parallel_time;

/* A parallel stage may run a pool of its own, whose time on this thread must not count twice. */
static _Thread_local unsigned depth;

static int64_t nanoseconds(clockid_t clock)
{
    struct timespec now = {0};
    (void)clock_gettime(clock, &now);
    return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

static void enter_parallel(void)
{
    if (depth++ == 0)
        parallel_time -= nanoseconds(CLOCK_THREAD_CPUTIME_ID);
}

static void leave_parallel(void)
{
    if (--depth == 0)
        parallel_time += nanoseconds(CLOCK_THREAD_CPUTIME_ID);
}

static bool fill(void *context, size_t slot)
{
    const pt_pool_config *real = context;
    return real->fill(real->context, slot);
}

static void prepare(void *context, size_t slot)
{
    const pt_pool_config *real = context;
    enter_parallel();
    real->prepare(real->context, slot);
    leave_parallel();
}

static void sequence(void *context, size_t slot)
{
    const pt_pool_config *real = context;
    real->sequence(real->context, slot);
}

static void work(void *context, size_t thread, size_t slot)
{
    const pt_pool_config *real = context;
    enter_parallel();
    real->work(real->context, thread, slot);
    leave_parallel();
}

static bool finish(void *context, size_t slot)
{
    const pt_pool_config *real = context;
    return real->finish(real->context, slot);
}

pt_status timed_pool_run(const pt_pool_config *config)
{
    /* A pool that is given one thread shares nothing. */
    if (config->threads == 1)
        return real_pool_run(config);
    pt_pool_config real = *config;
    pt_pool_config timed = *config;
    timed.context = &real;
    timed.fill = fill;
    timed.prepare = real.prepare ? prepare : NULL;
    timed.sequence = real.sequence ? sequence : NULL;
    timed.work = work;
    timed.finish = real.finish ? finish : NULL;
    return real_pool_run(&timed);
}

/* The jobs of the benchmark have only one kind of task. */
static void (*_Atomic real_run)(pt_task *task);

static void run_task(pt_task *task)
{
    enter_parallel();
    real_run(task);
    leave_parallel();
}

void timed_task_submit(pt_task_queue *queue, pt_task *task)
{
    real_run = task->run;
    task->run = run_task;
    real_task_submit(queue, task);
}

__attribute__((destructor)) static void report(void)
{
    int64_t total = nanoseconds(CLOCK_PROCESS_CPUTIME_ID);
    (void)fprintf(stderr, "serial %.6f total %.6f\n", (double)(total - parallel_time) / 1e9,
                  (double)total / 1e9);
}
