/* Several copies of one engine, each with a thread, that share a queue of searches and a cache.
 * The unit of work is a position, so even a single game keeps all engines busy. */
#ifndef PT_ENGINE_POOL_H
#define PT_ENGINE_POOL_H

#include "engine/uci.h"

typedef struct pt_engine_pool_options {
    pt_engine_settings engine;
    size_t engines;
    const char *cache_path; /* or NULL */

    /* This is called on any thread after each search that is not deep. It may be NULL. */
    void (*progress)(bool was_cached);
} pt_engine_pool_options;

typedef struct pt_engine_pool pt_engine_pool;

/* Starts the first engine, so that a wrong program or option is reported at once. The others start
 * when they get a search that is not in the cache. OPTIONS is borrowed. */
pt_status pt_engine_pool_new(const pt_engine_pool_options *options, pt_engine_pool **pool,
                             pt_error *error);

const pt_engine_info *pt_engine_pool_info(const pt_engine_pool *pool);

/* Fails with PT_ERR_ENGINE, and the reason, if games from START are beyond the engine. */
pt_status pt_engine_pool_accepts(const pt_engine_pool *pool, const pt_position *start,
                                 pt_error *error);

/* Runs the COUNT SEARCHES, and waits for them. Many threads may call it at once.
 *
 * It fails with PT_ERR_ENGINE if an engine does. That engine is started again for later searches.
 * But after several calls in a row have failed, all later ones fail at once, since a hang would
 * cost a timeout each time. Any other failure is one of the cache or of memory. */
pt_status pt_engine_pool_search(pt_engine_pool *pool, pt_engine_search *searches, size_t count,
                                pt_error *error);

/* Ends the engines. POOL may be NULL. */
void pt_engine_pool_free(pt_engine_pool *pool);

#endif
