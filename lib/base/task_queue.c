#include "base/task_queue.h"

/* Returns the link that points to TASK, or else the NULL link at the end of the queue. */
static pt_task **link_to(pt_task_queue *queue, const pt_task *task)
{
    pt_task **link = &queue->first;
    while (*link && *link != task)
        link = &(*link)->next;
    return link;
}

void pt_task_submit(pt_task_queue *queue, pt_task *task)
{
    pthread_mutex_lock(&queue->lock);
    task->is_pending = true;
    task->next = NULL;
    *link_to(queue, NULL) = task;
    pthread_cond_broadcast(&queue->changed);
    pthread_mutex_unlock(&queue->lock);
}

void pt_task_run_or_sleep(pt_task_queue *queue)
{
    pt_task *task = queue->first;
    if (!task) {
        pthread_cond_wait(&queue->changed, &queue->lock);
        return;
    }
    queue->first = task->next;
    pthread_mutex_unlock(&queue->lock);
    task->run(task);
    pthread_mutex_lock(&queue->lock);
    task->is_pending = false;
    pthread_cond_broadcast(&queue->changed);
}

void pt_task_wait(pt_task_queue *queue, const pt_task *task)
{
    pthread_mutex_lock(&queue->lock);
    while (task->is_pending)
        pt_task_run_or_sleep(queue);
    pthread_mutex_unlock(&queue->lock);
}

void pt_task_cancel(pt_task_queue *queue, pt_task *task)
{
    pthread_mutex_lock(&queue->lock);
    pt_task **link = link_to(queue, task);
    if (*link) {
        *link = task->next;
        task->is_pending = false;
    }
    while (task->is_pending)
        pthread_cond_wait(&queue->changed, &queue->lock);
    pthread_mutex_unlock(&queue->lock);
}

void pt_task_queue_free(pt_task_queue *queue)
{
    pthread_cond_destroy(&queue->changed);
    pthread_mutex_destroy(&queue->lock);
}
