#include "stats/group_sums.h"

#include <pthread.h>
#include <stdlib.h>

#include "base/assert.h"
#include "base/external_sort.h"

#define MAX_TOTAL (UINT64_C(1) << 62)

enum {
    PAGE_KEYS = 128
};

struct pt_group_sums {
    size_t width;
    size_t summed; /* the numbers after these are maxima */
    pthread_mutex_t lock;
    pt_sorter *sorter; /* may hold a key many times */
    uint64_t total;
    pt_first_name first;

    /* To add up equal keys, the reader stays one record ahead of the group that it last
     * returned. */
    bool is_reading;
    pt_text next_key, next_sums;
    pt_buffer key;
    uint64_t sums[PT_MAX_GROUP_WIDTH];
    pt_status status;
    pt_error error;
};

pt_group_sums *pt_group_sums_new(size_t width, size_t memory)
{
    pt_group_sums *groups = calloc(1, sizeof *groups);
    if (!groups)
        return NULL;
    groups->width = groups->summed = width;
    if (pt_sorter_new(memory, NULL, &groups->sorter, NULL) == PT_OK &&
        pthread_mutex_init(&groups->lock, NULL) == 0)
        return groups;
    pt_sorter_free(groups->sorter);
    free(groups);
    return NULL;
}

void pt_group_sums_free(pt_group_sums *groups)
{
    if (!groups)
        return;
    pthread_mutex_destroy(&groups->lock);
    pt_sorter_free(groups->sorter);
    pt_buffer_free(&groups->first.name);
    pt_buffer_free(&groups->key);
    free(groups);
}

size_t pt_group_sums_width(const pt_group_sums *groups)
{
    return groups->width;
}

void pt_group_sums_set_maxima(pt_group_sums *groups, size_t count)
{
    groups->summed = groups->width - count;
}

pt_status pt_group_sums_add(pt_group_sums *groups, pt_text key, const uint64_t *sums,
                            pt_error *error)
{
    PT_ASSERT(!groups->is_reading && groups->width <= PT_MAX_GROUP_WIDTH);
    char encoded[PT_MAX_GROUP_WIDTH * PT_VARINT_MAX];
    char *end = encoded;
    for (size_t i = 0; i < groups->summed; i++) {
        if (sums[i] > MAX_TOTAL - groups->total)
            return pt_fail(error, PT_ERR_LIMIT, "the counts are too large to add up");
        groups->total += sums[i];
        end = pt_write_varint(end, sums[i]);
    }
    for (size_t i = groups->summed; i < groups->width; i++)
        end = pt_write_varint(end, sums[i]);
    return pt_sorter_add(groups->sorter, key, pt_text_between(encoded, end), error);
}

void pt_first_name_offer(pt_first_name *first, uint64_t ordinal, pt_text name)
{
    if (!ordinal || (first->ordinal && first->ordinal <= ordinal))
        return;
    first->ordinal = ordinal;
    first->name.size = 0;
    pt_buffer_add_text(&first->name, name);
}

pt_first_name *pt_group_sums_first(pt_group_sums *groups)
{
    return &groups->first;
}

static void read_ahead(pt_group_sums *groups)
{
    groups->is_reading = true;
    groups->status =
        pt_sorter_next(groups->sorter, &groups->next_key, &groups->next_sums, &groups->error);
}

static bool has_failed(const pt_group_sums *groups)
{
    return groups->status != PT_OK && groups->status != PT_END;
}

bool pt_group_sums_next(pt_group_sums *groups, pt_group *entry)
{
    if (!groups->is_reading)
        read_ahead(groups);
    if (groups->status != PT_OK)
        return false;
    groups->key.size = 0;
    pt_buffer_add_text(&groups->key, groups->next_key);
    if (groups->key.failed)
        groups->status = pt_fail_memory(&groups->error);
    *entry = (pt_group){pt_buffer_text(&groups->key), groups->sums};
    memset(groups->sums, 0, groups->width * sizeof *groups->sums);
    while (groups->status == PT_OK && pt_text_equal(groups->next_key, entry->key)) {
        pt_cursor encoded = pt_cursor_of(groups->next_sums);
        for (size_t i = 0; i < groups->summed; i++)
            groups->sums[i] += pt_cursor_varint(&encoded);
        for (size_t i = groups->summed; i < groups->width; i++) {
            uint64_t value = pt_cursor_varint(&encoded);
            groups->sums[i] = PT_MAX(groups->sums[i], value);
        }
        read_ahead(groups);
    }
    return !has_failed(groups);
}

void pt_group_sums_rewind(pt_group_sums *groups)
{
    if (!groups->is_reading || has_failed(groups))
        return;
    pt_sorter_rewind(groups->sorter);
    read_ahead(groups);
}

bool pt_group_sums_check_key(pt_group_sums *groups, bool is_valid)
{
    if (!is_valid && !has_failed(groups))
        groups->status = pt_fail(&groups->error, PT_ERR_FORMAT,
                                 "a saved run is damaged: it has impossible counts");
    return is_valid;
}

pt_status pt_group_sums_status(const pt_group_sums *groups, pt_error *error)
{
    return has_failed(groups) ? pt_fail(error, groups->status, "%s", groups->error.message) : PT_OK;
}

uint64_t *pt_local_sums_row(pt_local_sums *local)
{
    uint64_t *sums = pt_map_insert(&local->map, pt_buffer_text(&local->key), NULL);
    local->failed |= !sums || local->key.failed;
    local->key.size = 0;
    return sums ? sums : local->spare;
}

uint64_t *pt_local_sums_row_at(pt_local_sums *local, uint8_t series, uint32_t number)
{
    uint64_t first = (uint64_t)series << 32 | (number - number % PAGE_KEYS);
    local->pages.value_size = PAGE_KEYS * local->map.value_size;
    uint64_t *page =
        pt_map_insert(&local->pages, (pt_text){(const char *)&first, sizeof first}, NULL);
    local->failed |= !page;
    return page ? page + number % PAGE_KEYS * (local->map.value_size / sizeof *page) : local->spare;
}

static pt_status add_page(pt_group_sums *groups, pt_text name, const uint64_t *sums,
                          pt_error *error)
{
    static const uint64_t nothing[PT_MAX_GROUP_WIDTH] = {0};
    uint64_t first = 0;
    memcpy(&first, name.data, sizeof first);
    pt_status status = PT_OK;
    for (uint32_t i = 0; i < PAGE_KEYS && status == PT_OK; i++, sums += groups->width) {
        char key[5] = {(char)(first >> 32)};
        pt_store_be32(key + 1, (uint32_t)first + i);
        if (memcmp(sums, nothing, groups->width * sizeof *sums) != 0)
            status = pt_group_sums_add(groups, (pt_text){key, sizeof key}, sums, error);
    }
    return status;
}

pt_status pt_local_sums_flush(pt_local_sums *local, pt_group_sums *groups, pt_error *error)
{
    pthread_mutex_lock(&groups->lock);
    pt_first_name_offer(&groups->first, local->first.ordinal, pt_buffer_text(&local->first.name));
    bool failed = local->failed || local->first.name.failed || groups->first.name.failed;
    pt_status status = failed ? pt_fail_memory(error) : PT_OK;
    for (size_t i = 0; i < local->map.count && status == PT_OK; i++)
        status = pt_group_sums_add(groups, pt_map_key(&local->map, i), pt_map_value(&local->map, i),
                                   error);
    for (size_t i = 0; i < local->pages.count && status == PT_OK; i++)
        status =
            add_page(groups, pt_map_key(&local->pages, i), pt_map_value(&local->pages, i), error);
    pthread_mutex_unlock(&groups->lock);
    pt_map_free(&local->map);
    pt_map_free(&local->pages);
    return status;
}

void pt_local_sums_free(pt_local_sums *local)
{
    pt_map_free(&local->map);
    pt_map_free(&local->pages);
    pt_buffer_free(&local->key);
    pt_buffer_free(&local->first.name);
}
