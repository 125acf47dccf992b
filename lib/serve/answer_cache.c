#include "serve/answer_cache.h"

void pt_answer_cache_init(pt_answer_cache *cache, size_t max_memory)
{
    *cache = (pt_answer_cache){.max_memory = max_memory, .answers = PT_MAP_OF(pt_text)};
    pthread_mutex_init(&cache->lock, NULL);
}

void pt_answer_cache_free(pt_answer_cache *cache)
{
    pt_map_free(&cache->answers);
    pthread_mutex_destroy(&cache->lock);
}

bool pt_answer_cache_find(pt_answer_cache *cache, pt_text key, pt_buffer *out)
{
    pthread_mutex_lock(&cache->lock);
    const pt_text *answer = pt_map_find(&cache->answers, key);
    if (answer)
        pt_buffer_add_text(out, *answer);
    pthread_mutex_unlock(&cache->lock);
    return answer != NULL;
}

void pt_answer_cache_add(pt_answer_cache *cache, pt_text key, pt_text answer)
{
    pthread_mutex_lock(&cache->lock);
    if (pt_map_memory(&cache->answers) > cache->max_memory)
        pt_map_clear(&cache->answers);
    pt_text copy = pt_arena_copy(&cache->answers.arena, answer);
    pt_text *stored = copy.size ? pt_map_insert(&cache->answers, key, NULL) : NULL;
    if (stored)
        *stored = copy;
    pthread_mutex_unlock(&cache->lock);
}
