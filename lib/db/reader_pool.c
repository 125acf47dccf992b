#include "db/reader_pool.h"

#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "base/clock.h"
#include "db/db_file.h"
#include "db/sqlite.h"

enum {
    IDLE_SECONDS = 1,
    CACHED_PAGES = 1024,        /* for each connection */
    STEPS_PER_CLOCK_READ = 2000 /* of SQLite's virtual machine */
};

struct pt_reader_pool {
    pt_strings paths;
    pthread_mutex_t lock;
    pthread_cond_t returned;
    size_t borrowed;
    double last_use;
    size_t size;
    pt_db_reader readers[];
};

static pt_status fail_as_late(pt_error *error)
{
    return pt_fail(error, PT_ERR_BUSY, "the search took too long; see the option --timeout");
}

static int interrupt_if_late(void *context)
{
    pt_db_reader *reader = context;
    reader->is_late = pt_now() > reader->deadline;
    return reader->is_late;
}

/* A writer needs a moment without readers to switch to its write-ahead log. SQLite holds new
 * readers back for it, but not those of a process that is reading already. Our overlapping
 * transactions would starve the writer, so they take turns while it waits. */
static bool writer_is_waiting(const pt_reader_pool *pool, const pt_db_reader *reader)
{
    for (size_t i = 0; i < pool->paths.count && reader->dbs[i]; i++) {
        sqlite3_file *file = NULL;
        int is_reserved = 0;
        if (sqlite3_file_control(reader->dbs[i]->handle, "main", SQLITE_FCNTL_FILE_POINTER,
                                 &file) == SQLITE_OK &&
            file->pMethods->xCheckReservedLock(file, &is_reserved) == SQLITE_OK && is_reserved)
            return true;
    }
    return false;
}

static pt_db_reader *find_free_reader(pt_reader_pool *pool)
{
    if (pool->borrowed == pool->size)
        return NULL;
    pt_db_reader *reader = pool->readers;
    while (reader->is_borrowed)
        reader++;
    return pool->borrowed && writer_is_waiting(pool, reader) ? NULL : reader;
}

static pt_db_reader *wait_for_reader(pt_reader_pool *pool, double deadline)
{
    time_t seconds = (time_t)deadline;
    const struct timespec until = {seconds, (long)((deadline - (double)seconds) * 1e9)};
    pthread_mutex_lock(&pool->lock);
    pt_db_reader *reader = find_free_reader(pool);
    while (!reader && pthread_cond_timedwait(&pool->returned, &pool->lock, &until) == 0)
        reader = find_free_reader(pool);
    if (reader) {
        reader->is_borrowed = true;
        pool->borrowed++;
    }
    pthread_mutex_unlock(&pool->lock);
    return reader;
}

static pt_status open_connection(const char *path, int busy_timeout_ms, pt_db **db, pt_error *error)
{
    pt_status status = pt_db_open_within(path, busy_timeout_ms, db, error);
    if (status == PT_OK) {
        (*db)->caches_ratings = true;
        pt_db_set_page_cache(*db, CACHED_PAGES);
    }
    return status;
}

/* Another file of the same name can have the same generation, so the version also names the file.
 */
static pt_status begin_next_transaction(pt_db_reader *reader, const char *path, pt_error *error)
{
    struct stat file;
    if (stat(path, &file) != 0)
        return pt_fail_system(error, errno, "open", path);
    pt_db **db = &reader->dbs[reader->transactions];
    if (*db && pt_db_has_moved(*db)) {
        pt_db_close(*db);
        *db = NULL;
    }
    int busy_timeout_ms = (int)((reader->deadline - pt_now()) * 1000);
    pt_status status = *db ? PT_OK : open_connection(path, busy_timeout_ms, db, error);
    if (status != PT_OK)
        return status;
    sqlite3_progress_handler((*db)->handle, STEPS_PER_CLOCK_READ, interrupt_if_late, reader);
    sqlite3_busy_timeout((*db)->handle, busy_timeout_ms);
    if ((status = pt_db_begin(*db, error)) != PT_OK)
        return status;
    reader->transactions++;
    const uint64_t version[] = {(*db)->generation, file.st_ino, (uint64_t)file.st_ctim.tv_sec,
                                (uint64_t)file.st_ctim.tv_nsec};
    pt_buffer_add(&reader->version, version, sizeof version);
    return reader->version.failed ? pt_fail_memory(error) : PT_OK;
}

pt_status pt_reader_pool_borrow(pt_reader_pool *pool, double deadline, pt_db_reader **reader,
                                pt_error *error)
{
    pt_db_reader *self = wait_for_reader(pool, deadline);
    if (!self)
        return fail_as_late(error);
    self->deadline = deadline;
    self->is_late = false;
    pt_status status = PT_OK;
    for (size_t i = 0; i < pool->paths.count && status == PT_OK; i++)
        status = begin_next_transaction(self, pool->paths.items[i], error);
    if (status != PT_OK)
        return pt_reader_pool_return(pool, self, status, error);
    for (size_t i = 0; i < pool->paths.count; i++)
        if (pt_db_is_stale(self->dbs[i]))
            self->version.size = 0;
    *reader = self;
    return PT_OK;
}

pt_status pt_reader_pool_return(pt_reader_pool *pool, pt_db_reader *reader, pt_status status,
                                pt_error *error)
{
    while (reader->transactions) {
        pt_db *db = reader->dbs[--reader->transactions];
        pt_db_end(db);
        sqlite3_progress_handler(db->handle, 0, NULL, NULL);
    }
    pt_buffer_free(&reader->version);
    if (status != PT_OK && reader->is_late)
        status = fail_as_late(error);
    pthread_mutex_lock(&pool->lock);
    reader->is_borrowed = false;
    pool->borrowed--;
    pool->last_use = pt_now();
    pthread_cond_signal(&pool->returned);
    pthread_mutex_unlock(&pool->lock);
    return status;
}

static void close_files(pt_reader_pool *pool)
{
    for (pt_db_reader *reader = pool->readers; reader < pool->readers + pool->size; reader++)
        for (size_t i = 0; reader->dbs && i < pool->paths.count; i++) {
            pt_db_close(reader->dbs[i]);
            reader->dbs[i] = NULL;
        }
}

void pt_reader_pool_close_idle(pt_reader_pool *pool)
{
    pthread_mutex_lock(&pool->lock);
    if (pool->borrowed == 0 && pt_now() - pool->last_use > IDLE_SECONDS)
        close_files(pool);
    pthread_mutex_unlock(&pool->lock);
}

pt_status pt_reader_pool_new(pt_strings paths, size_t size, pt_reader_pool **pool, pt_error *error)
{
    pt_reader_pool *self = calloc(1, sizeof *self + size * sizeof *self->readers);
    if (!self)
        return pt_fail_memory(error);
    self->paths = paths;
    self->size = size;
    pthread_condattr_t monotonic;
    pthread_condattr_init(&monotonic);
    pthread_condattr_setclock(&monotonic, CLOCK_MONOTONIC);
    pthread_cond_init(&self->returned, &monotonic);
    pthread_condattr_destroy(&monotonic);
    pthread_mutex_init(&self->lock, NULL);

    pt_status status = PT_OK;
    for (size_t i = 0; i < size && status == PT_OK; i++)
        if (!(self->readers[i].dbs = calloc(paths.count, sizeof(pt_db *))))
            status = pt_fail_memory(error);
    for (size_t i = 0; i < paths.count && status == PT_OK; i++)
        status =
            open_connection(paths.items[i], PT_DB_BUSY_TIMEOUT_MS, &self->readers[0].dbs[i], error);
    if (status == PT_OK)
        *pool = self;
    else
        pt_reader_pool_free(self);
    return status;
}

void pt_reader_pool_free(pt_reader_pool *pool)
{
    if (!pool)
        return;
    close_files(pool);
    for (size_t i = 0; i < pool->size; i++)
        free(pool->readers[i].dbs);
    pthread_cond_destroy(&pool->returned);
    pthread_mutex_destroy(&pool->lock);
    free(pool);
}
