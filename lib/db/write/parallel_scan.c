#include "db/write/parallel_scan.h"

#include <pthread.h>
#include <stdlib.h>

enum {
    BATCH_SIZE = 64 << 10,
    MAX_THREADS = 6 /* one thread reads all rows, and cannot feed more */
};

typedef struct scan_slot {
    pt_buffer rows, output;
    uint64_t games;
    uint64_t damaged_id;
} scan_slot;

typedef struct scanner {
    const pt_parallel_scan *scan;
    pthread_mutex_t lock; /* held while the database is used */
    uint64_t next_id, games;
    scan_slot slots[2 * MAX_THREADS];
    pt_loader loaders[MAX_THREADS];
} scanner;

static bool read_rows(void *context, size_t index)
{
    scanner *self = context;
    const pt_parallel_scan *scan = self->scan;
    scan_slot *s = &self->slots[index];
    s->rows.size = s->output.size = 0;
    s->games = 0;
    pthread_mutex_lock(&self->lock);
    pt_row_scan rows = {.db = scan->db, .is_brief = scan->is_brief};
    pt_row_scan_pack(&rows, &self->next_id, scan->last, BATCH_SIZE, &s->rows);
    bool is_filled = pt_db_ok(scan->db) && s->rows.size;
    pthread_mutex_unlock(&self->lock);
    return is_filled;
}

static bool work_on(const pt_parallel_scan *scan, const pt_row *row, pt_loader *loader,
                    pt_buffer *out)
{
    pt_loader_open(loader, row, "");
    bool is_valid = pt_reader_need(&loader->reader, scan->needs);
    out->failed |= pt_reader_failed(&loader->reader);
    return out->failed || (is_valid && scan->work(scan->context, row, &loader->reader.game, out));
}

static void work(void *context, size_t thread, size_t index)
{
    scanner *self = context;
    scan_slot *s = &self->slots[index];
    pt_cursor bytes = pt_cursor_of(pt_buffer_text(&s->rows));
    for (; bytes.rest.size && !s->damaged_id; s->games++) {
        pt_row row;
        pt_row_unpack(&bytes, &row);
        if (!work_on(self->scan, &row, &self->loaders[thread], &s->output))
            s->damaged_id = row.numbers[PT_ROW_ID];
    }
}

static bool collect_output(void *context, size_t index)
{
    scanner *self = context;
    const pt_parallel_scan *scan = self->scan;
    const scan_slot *s = &self->slots[index];
    pthread_mutex_lock(&self->lock);
    if (s->output.failed)
        pt_db_no_memory(scan->db);
    else if (s->damaged_id)
        pt_db_fail(scan->db, PT_ERR_FORMAT, "the game with id %ju is damaged",
                   (uintmax_t)s->damaged_id);
    else
        scan->collect(scan->context, pt_buffer_text(&s->output));
    bool goes_on = pt_db_ok(scan->db);
    pthread_mutex_unlock(&self->lock);
    self->games += s->games;
    if (scan->options->progress && !scan->is_brief)
        scan->options->progress(scan->options->context, self->games);
    return goes_on;
}

bool pt_parallel_scan_run(const pt_parallel_scan *scan)
{
    scanner self = {.scan = scan, .lock = PTHREAD_MUTEX_INITIALIZER, .next_id = scan->first};
    size_t threads = pt_db_threads(scan->options);
    threads = PT_MIN(threads, MAX_THREADS);
    const pt_pool_config plan = {
        &self, threads, 2 * threads, .fill = read_rows, .work = work, .finish = collect_output};
    if (pt_db_ok(scan->db) && pt_pool_run(&plan) != PT_OK)
        pt_db_no_memory(scan->db);
    for (size_t i = 0; i < plan.slots; i++) {
        pt_buffer_free(&self.slots[i].rows);
        pt_buffer_free(&self.slots[i].output);
    }
    for (size_t i = 0; i < threads; i++)
        pt_loader_free(&self.loaders[i]);
    pthread_mutex_destroy(&self.lock);
    return pt_db_ok(scan->db);
}
