/* A SQLite file that keeps the answers of engines, so that no search is made twice. Each answer is
 * committed at once, so a run that is killed loses none. Threads and processes may share a file. */
#ifndef PT_ENGINE_CACHE_H
#define PT_ENGINE_CACHE_H

#include "base/buffer.h"
#include "base/status.h"

typedef struct pt_engine_cache pt_engine_cache;

/* Opens or creates the file PATH, which is borrowed. It uses only the answers that were stored with
 * the same description of the ENGINE. Fails with PT_ERR_IO, also if the file is not a cache. */
pt_status pt_engine_cache_open(const char *path, pt_text engine, pt_engine_cache **cache,
                               pt_error *error);

/* Appends the answer to REQUEST, if the cache has one. */
pt_status pt_engine_cache_find(pt_engine_cache *cache, pt_text request, pt_buffer *answer,
                               pt_error *error);

pt_status pt_engine_cache_store(pt_engine_cache *cache, pt_text request, pt_text answer,
                                pt_error *error);

/* CACHE may be NULL. */
void pt_engine_cache_close(pt_engine_cache *cache);

#endif
