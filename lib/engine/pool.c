#include "engine/pool.h"

#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "engine/cache.h"
#include "notation/fen.h"

enum {
    MAX_FAILURES_IN_A_ROW = 5
};

/* One call of pt_engine_pool_search. It is in the queue until all its searches have started. */
typedef struct search_group {
    struct search_group *next;
    pt_engine_search *searches;
    size_t count, started, finished;
    pt_status status;
    pt_error *error;
    pthread_cond_t done;
} search_group;

typedef struct engine_thread {
    pt_engine_pool *pool;
    pthread_t thread;
    pt_engine engine;
    pt_buffer request, answer; /* the key and the value in the cache */
} engine_thread;

struct pt_engine_pool {
    const pt_engine_pool_options *options;
    pt_engine_info info;
    pt_engine_cache *cache;

    pthread_mutex_t lock; /* for the next four members, and for the groups */
    pthread_cond_t has_work;
    search_group *queue;
    size_t failures;
    bool is_closing;

    size_t thread_count;
    engine_thread threads[];
};

/* Stops the engine after a fault, and makes the CAUSE a whole sentence. */
static pt_status fail_search(engine_thread *self, const pt_position *pos, pt_status status,
                             const pt_error *cause, pt_error *error)
{
    pt_engine_stop(&self->engine, false);
    if (status == PT_ERR_MEMORY || status == PT_ERR_IO)
        return pt_fail(error, status == PT_ERR_IO ? PT_ERR_ENGINE : status, "%s", cause->message);
    char fen[PT_FEN_SIZE];
    return pt_fail(error, PT_ERR_ENGINE, "in the position %.*s, the engine %s",
                   (int)(pt_fen_format(fen, pos) - fen), fen, cause->message);
}

static pt_status find_in_cache(engine_thread *self, const pt_engine_search *search, pt_error *error)
{
    self->request.size = 0;
    pt_buffer_printf(&self->request, "%s %.*s multipv %zu", pt_variant_name(search->pos.variant),
                     PT_TEXT_ARG(search->arguments), search->multipv);
    pt_engine_add_limits(&self->request, self->engine.settings, search->is_deep);
    if (self->request.failed)
        return pt_fail_memory(error);
    return pt_engine_cache_find(self->pool->cache, pt_buffer_text(&self->request), &self->answer,
                                error);
}

static pt_status ask_engine(engine_thread *self, pt_engine_search *search, pt_error *error)
{
    pt_error cause;
    self->answer.size = 0;
    pt_status status = pt_engine_run(&self->engine, search, &self->answer, &cause);
    pt_text answer = pt_buffer_text(&self->answer);
    if (status == PT_OK)
        status = pt_engine_answer_parse(answer, search, &cause);
    if (status != PT_OK)
        return fail_search(self, &search->pos, status, &cause, error);
    pt_engine_cache *cache = self->pool->cache;
    return cache ? pt_engine_cache_store(cache, pt_buffer_text(&self->request), answer, error)
                 : PT_OK;
}

static pt_status run_search(engine_thread *self, pt_engine_search *search, pt_error *error)
{
    self->answer.size = 0;
    pt_status status = self->pool->cache ? find_in_cache(self, search, error) : PT_OK;
    bool is_cached = self->answer.size &&
                     pt_engine_answer_parse(pt_buffer_text(&self->answer), search, NULL) == PT_OK;
    if (status == PT_OK && !is_cached)
        status = ask_engine(self, search, error);
    if (self->pool->options->progress && !search->is_deep)
        self->pool->options->progress(is_cached);
    return status;
}

/* Takes the next search of the queue. The lock is held, except while the search runs. */
static void serve_next(engine_thread *self)
{
    pt_engine_pool *pool = self->pool;
    search_group *group = pool->queue;
    pt_engine_search *search = &group->searches[group->started++];
    if (group->started == group->count)
        pool->queue = group->next;
    if (group->status == PT_OK && pool->failures >= MAX_FAILURES_IN_A_ROW)
        group->status = pt_fail(group->error, PT_ERR_ENGINE, "the engine has failed too often");
    if (group->status == PT_OK) {
        pt_error error;
        pthread_mutex_unlock(&pool->lock);
        pt_status status = run_search(self, search, &error);
        pthread_mutex_lock(&pool->lock);
        if (status != PT_OK && group->status == PT_OK) {
            group->status = pt_fail(group->error, status, "%s", error.message);
            pool->failures++;
        }
    }
    if (++group->finished < group->count)
        return;
    if (group->status == PT_OK)
        pool->failures = 0;
    pthread_cond_signal(&group->done);
}

static void *serve_queue(void *argument)
{
    engine_thread *self = argument;
    pt_engine_pool *pool = self->pool;
    pthread_mutex_lock(&pool->lock);
    while (!pool->is_closing) {
        if (pool->queue)
            serve_next(self);
        else
            pthread_cond_wait(&pool->has_work, &pool->lock);
    }
    pthread_mutex_unlock(&pool->lock);
    pt_engine_stop(&self->engine, true);
    pt_buffer_free(&self->request);
    pt_buffer_free(&self->answer);
    return NULL;
}

pt_status pt_engine_pool_search(pt_engine_pool *pool, pt_engine_search *searches, size_t count,
                                pt_error *error)
{
    if (!count)
        return PT_OK;
    search_group group = {
        .searches = searches, .count = count, .error = error, .done = PTHREAD_COND_INITIALIZER};
    pthread_mutex_lock(&pool->lock);
    search_group **end = &pool->queue;
    while (*end)
        end = &(*end)->next;
    *end = &group;
    pthread_cond_broadcast(&pool->has_work);
    while (group.finished < count)
        pthread_cond_wait(&group.done, &pool->lock);
    pthread_mutex_unlock(&pool->lock);
    pthread_cond_destroy(&group.done);
    return group.status; // NOLINT(clang-analyzer-core.StackAddressEscape): it has left the queue
}

/* The description has the size and the time of the program's file, because its author may build it
 * again under the same name. */
static pt_status open_cache(pt_engine_pool *pool, pt_error *error)
{
    const pt_engine_settings *settings = &pool->options->engine;
    struct stat file;
    if (stat(settings->path, &file) != 0)
        return pt_fail_system(error, errno, "read", settings->path);
    pt_buffer description = {0};
    pt_buffer_printf(&description, "%s\n%jd bytes of %jd.%09ld", pool->info.name,
                     (intmax_t)file.st_size, (intmax_t)file.st_mtim.tv_sec, file.st_mtim.tv_nsec);
    for (size_t i = 0; i < settings->options.count; i++)
        pt_buffer_printf(&description, "\n%s", settings->options.items[i]);
    pt_status status = description.failed ? pt_fail_memory(error)
                                          : pt_engine_cache_open(pool->options->cache_path,
                                                                 pt_buffer_text(&description),
                                                                 &pool->cache, error);
    pt_buffer_free(&description);
    return status;
}

static pt_status start_first_engine(pt_engine_pool *pool, pt_error *error)
{
    pt_engine *first = &pool->threads[0].engine;
    pt_error cause;
    pt_status status = pt_engine_start(first, &cause);
    pool->info = first->info;
    if (status == PT_ERR_ENGINE)
        return pt_fail(error, status, "%s: does not start as a UCI engine: it %s",
                       first->settings->path, cause.message);
    if (status != PT_OK)
        return pt_fail(error, status, "%s%s", status == PT_ERR_USAGE ? "the engine " : "",
                       cause.message);
    return PT_OK;
}

/* If not all threads can be created, the pool works with fewer. */
static pt_status start_threads(pt_engine_pool *pool, pt_error *error)
{
    for (; pool->thread_count < pool->options->engines; pool->thread_count++) {
        engine_thread *next = &pool->threads[pool->thread_count];
        if (pthread_create(&next->thread, NULL, serve_queue, next) != 0)
            break;
    }
    return pool->thread_count ? PT_OK : pt_fail_memory(error);
}

pt_status pt_engine_pool_new(const pt_engine_pool_options *options, pt_engine_pool **pool,
                             pt_error *error)
{
    pt_engine_pool *made = calloc(1, sizeof *made + options->engines * sizeof(engine_thread));
    if (!made)
        return pt_fail_memory(error);
    made->options = options;
    pthread_mutex_init(&made->lock, NULL);
    pthread_cond_init(&made->has_work, NULL);
    for (size_t i = 0; i < options->engines; i++)
        made->threads[i] = (engine_thread){.pool = made, .engine.settings = &options->engine};
    pt_status status = start_first_engine(made, error);
    if (status == PT_OK && options->cache_path)
        status = open_cache(made, error);
    if (status == PT_OK)
        status = start_threads(made, error);
    if (status == PT_OK) {
        *pool = made;
    } else {
        pt_engine_stop(&made->threads[0].engine, false);
        pt_engine_pool_free(made);
    }
    return status;
}

const pt_engine_info *pt_engine_pool_info(const pt_engine_pool *pool)
{
    return &pool->info;
}

pt_status pt_engine_pool_accepts(const pt_engine_pool *pool, const pt_position *start,
                                 pt_error *error)
{
    if (!pt_is_chess(start->variant) || (start->variant == PT_CHESS960 && !pool->info.has_chess960))
        return pt_fail(error, PT_ERR_ENGINE, "the engine cannot analyse %s",
                       pt_variant_tag(start->variant));
    /* Stockfish crashes on such positions. */
    for (pt_color color = PT_WHITE; color <= PT_BLACK; color++)
        if (pt_popcount(start->by_color[color]) > 16 ||
            pt_popcount(pt_pieces(start, color, PT_PAWN)) > 8)
            return pt_fail(error, PT_ERR_ENGINE, "a side has more than 16 pieces or 8 pawns");
    return PT_OK;
}

void pt_engine_pool_free(pt_engine_pool *pool)
{
    if (!pool)
        return;
    pthread_mutex_lock(&pool->lock);
    pool->is_closing = true;
    pthread_cond_broadcast(&pool->has_work);
    pthread_mutex_unlock(&pool->lock);
    for (size_t i = 0; i < pool->thread_count; i++)
        pthread_join(pool->threads[i].thread, NULL);
    pt_engine_cache_close(pool->cache);
    pthread_cond_destroy(&pool->has_work);
    pthread_mutex_destroy(&pool->lock);
    free(pool);
}
