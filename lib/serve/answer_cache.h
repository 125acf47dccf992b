/* A cache of finished answers, which threads share. To find the top games of a frequent position, a
 * search reads thousands of games, and clients ask for the same few positions again and again.
 *
 * A key includes the version of the databases, so no entry is ever wrong. When the cache is full it
 * is emptied, which also drops the entries of old versions. */
#ifndef PT_SERVE_ANSWER_CACHE_H
#define PT_SERVE_ANSWER_CACHE_H

#include <pthread.h>

#include "base/buffer.h"
#include "base/hash_map.h"

typedef struct pt_answer_cache {
    pthread_mutex_t lock;
    size_t max_memory;
    pt_map answers; /* from a key to a pt_text in the map's arena */
} pt_answer_cache;

void pt_answer_cache_init(pt_answer_cache *cache, size_t max_memory);
void pt_answer_cache_free(pt_answer_cache *cache);

/* Appends the answer for KEY to OUT, or returns false if there is none. */
bool pt_answer_cache_find(pt_answer_cache *cache, pt_text key, pt_buffer *out);

/* Stores a copy of ANSWER, unless memory runs out. */
void pt_answer_cache_add(pt_answer_cache *cache, pt_text key, pt_text answer);

#endif
