#include "stats/group_sums.h"

#include <pthread.h>
#include <stdlib.h>

#include "base/external_sort.h"

#define GREATEST_TOTAL (UINT64_C(1) << 62)

enum {
    PAGE_KEYS = 128
};

struct pt_group_sums {
    size_t width;
    pthread_mutex_t lock;
    pt_sorter *sorter; /* may hold a key many times */
    uint64_t total;
    uint64_t first_ordinal;
    pt_buffer first;

    /* The reading is one record ahead of the entry that it has handed out. */
    bool is_reading;
    pt_text next_key, next_sums;
    pt_buffer key;
    uint64_t sums[PT_MAX_GROUP_WIDTH];
    pt_status status;
    pt_error error;
};

pt_group_sums *pt_group_sums_new(size_t width, size_t memory)
{
    pt_group_sums *tally = calloc(1, sizeof *tally);
    if (!tally)
        return NULL;
    tally->width = width;
    if (pt_sorter_new(memory, NULL, &tally->sorter, NULL) == PT_OK &&
        pthread_mutex_init(&tally->lock, NULL) == 0)
        return tally;
    pt_sorter_free(tally->sorter);
    free(tally);
    return NULL;
}

void pt_group_sums_free(pt_group_sums *tally)
{
    if (!tally)
        return;
    pthread_mutex_destroy(&tally->lock);
    pt_sorter_free(tally->sorter);
    pt_buffer_free(&tally->first);
    pt_buffer_free(&tally->key);
    free(tally);
}

size_t pt_group_sums_width(const pt_group_sums *tally)
{
    return tally->width;
}

pt_status pt_group_sums_add(pt_group_sums *tally, pt_text key, const uint64_t *sums,
                            pt_error *error)
{
    char packed[PT_MAX_GROUP_WIDTH * PT_VARINT_MAX];
    char *end = packed;
    for (size_t i = 0; i < tally->width; i++) {
        if (sums[i] > GREATEST_TOTAL - tally->total)
            return pt_fail(error, PT_ERR_LIMIT, "the counts are too large to add up");
        tally->total += sums[i];
        end = pt_write_varint(end, sums[i]);
    }
    return pt_sorter_add(tally->sorter, key, pt_text_between(packed, end), error);
}

static void keep_first(uint64_t *kept_ordinal, pt_buffer *kept, uint64_t ordinal, pt_text name)
{
    if (*kept_ordinal && *kept_ordinal <= ordinal)
        return;
    *kept_ordinal = ordinal;
    kept->size = 0;
    pt_buffer_add_text(kept, name);
}

pt_status pt_group_sums_offer_first(pt_group_sums *tally, uint64_t ordinal, pt_text name,
                                    pt_error *error)
{
    keep_first(&tally->first_ordinal, &tally->first, ordinal, name);
    return tally->first.failed ? pt_fail_memory(error) : PT_OK;
}

bool pt_group_sums_first(const pt_group_sums *tally, pt_text *name)
{
    *name = pt_buffer_text(&tally->first);
    return tally->first_ordinal != 0;
}

static void read_ahead(pt_group_sums *tally)
{
    tally->is_reading = true;
    tally->status =
        pt_sorter_next(tally->sorter, &tally->next_key, &tally->next_sums, &tally->error);
}

static bool has_failed(const pt_group_sums *tally)
{
    return tally->status != PT_OK && tally->status != PT_END;
}

bool pt_group_sums_next(pt_group_sums *tally, pt_group *entry)
{
    if (!tally->is_reading)
        read_ahead(tally);
    if (tally->status != PT_OK)
        return false;
    tally->key.size = 0;
    pt_buffer_add_text(&tally->key, tally->next_key);
    if (tally->key.failed)
        tally->status = pt_fail_memory(&tally->error);
    *entry = (pt_group){pt_buffer_text(&tally->key), tally->sums};
    memset(tally->sums, 0, tally->width * sizeof *tally->sums);
    while (tally->status == PT_OK && pt_text_equal(tally->next_key, entry->key)) {
        pt_cursor packed = pt_cursor_of(tally->next_sums);
        for (size_t i = 0; i < tally->width; i++)
            tally->sums[i] += pt_cursor_varint(&packed);
        read_ahead(tally);
    }
    return !has_failed(tally);
}

void pt_group_sums_rewind(pt_group_sums *tally)
{
    if (!tally->is_reading || has_failed(tally))
        return;
    pt_sorter_rewind(tally->sorter);
    read_ahead(tally);
}

bool pt_group_sums_check_key(pt_group_sums *tally, bool sound)
{
    if (!sound && !has_failed(tally))
        tally->status =
            pt_fail(&tally->error, PT_ERR_FORMAT, "a saved run holds counts that no game can give");
    return sound;
}

pt_status pt_group_sums_status(const pt_group_sums *tally, pt_error *error)
{
    return has_failed(tally) ? pt_fail(error, tally->status, "%s", tally->error.message) : PT_OK;
}

uint64_t *pt_local_sums_row(pt_local_sums *counter)
{
    uint64_t *sums = pt_map_insert(&counter->map, pt_buffer_text(&counter->key), NULL);
    counter->failed |= !sums || counter->key.failed;
    counter->key.size = 0;
    return sums ? sums : counter->spare;
}

uint64_t *pt_local_sums_row_at(pt_local_sums *counter, uint8_t series, uint32_t number)
{
    uint64_t first = (uint64_t)series << 32 | (number - number % PAGE_KEYS);
    counter->pages.value_size = PAGE_KEYS * counter->map.value_size;
    uint64_t *page =
        pt_map_insert(&counter->pages, (pt_text){(const char *)&first, sizeof first}, NULL);
    counter->failed |= !page;
    return page ? page + number % PAGE_KEYS * (counter->map.value_size / sizeof *page)
                : counter->spare;
}

static pt_status add_page(pt_group_sums *tally, pt_text name, const uint64_t *sums, pt_error *error)
{
    static const uint64_t nothing[PT_MAX_GROUP_WIDTH] = {0};
    uint64_t first = 0;
    memcpy(&first, name.data, sizeof first);
    pt_status status = PT_OK;
    for (uint32_t i = 0; i < PAGE_KEYS && status == PT_OK; i++, sums += tally->width) {
        char key[5] = {(char)(first >> 32)};
        pt_store_be32(key + 1, (uint32_t)first + i);
        if (memcmp(sums, nothing, tally->width * sizeof *sums) != 0)
            status = pt_group_sums_add(tally, (pt_text){key, sizeof key}, sums, error);
    }
    return status;
}

void pt_local_sums_offer_first(pt_local_sums *counter, uint64_t ordinal, pt_text name)
{
    keep_first(&counter->first_ordinal, &counter->first, ordinal, name);
    counter->failed |= counter->first.failed;
}

pt_status pt_local_sums_flush(pt_local_sums *counter, pt_group_sums *tally, pt_error *error)
{
    pt_status status = counter->failed ? pt_fail_memory(error) : PT_OK;
    pthread_mutex_lock(&tally->lock);
    if (status == PT_OK && counter->first_ordinal)
        status = pt_group_sums_offer_first(tally, counter->first_ordinal,
                                           pt_buffer_text(&counter->first), error);
    for (size_t i = 0; i < counter->map.count && status == PT_OK; i++)
        status = pt_group_sums_add(tally, pt_map_key(&counter->map, i),
                                   pt_map_value(&counter->map, i), error);
    for (size_t i = 0; i < counter->pages.count && status == PT_OK; i++)
        status = add_page(tally, pt_map_key(&counter->pages, i), pt_map_value(&counter->pages, i),
                          error);
    pthread_mutex_unlock(&tally->lock);
    pt_map_free(&counter->map);
    pt_map_free(&counter->pages);
    return status;
}

void pt_local_sums_free(pt_local_sums *counter)
{
    pt_map_free(&counter->map);
    pt_map_free(&counter->pages);
    pt_buffer_free(&counter->key);
    pt_buffer_free(&counter->first);
}
