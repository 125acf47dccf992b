#include "base/distinct.h"

#include <stdlib.h>

#include "base/bytes.h"
#include "base/external_sort.h"
#include "base/hash_map.h"

enum {
    RANK_SIZE = 8
};

struct pt_distinct {
    size_t memory;
    pt_distinct_write_fn *write;
    void *context;
    pt_map seen;
    pt_sorter *by_key, *by_rank;
    pt_buffer scratch;
};

pt_distinct *pt_distinct_new(size_t memory, pt_distinct_write_fn *write, void *context)
{
    pt_distinct *distinct = calloc(1, sizeof *distinct);
    if (distinct)
        *distinct = (pt_distinct){.memory = memory, .write = write, .context = context};
    return distinct;
}

void pt_distinct_free(pt_distinct *distinct)
{
    if (!distinct)
        return;
    pt_map_free(&distinct->seen);
    pt_sorter_free(distinct->by_key);
    pt_sorter_free(distinct->by_rank);
    pt_buffer_free(&distinct->scratch);
    free(distinct);
}

static pt_status defer_item(pt_distinct *distinct, pt_text key, pt_text item, pt_error *error)
{
    if (!distinct->by_key) {
        pt_status status = pt_sorter_new(distinct->memory / 2, NULL, &distinct->by_key, error);
        if (status != PT_OK)
            return status;
    }
    distinct->scratch.size = 0;
    pt_buffer_add_be64(&distinct->scratch, pt_sorter_count(distinct->by_key));
    pt_buffer_add_text(&distinct->scratch, item);
    if (distinct->scratch.failed)
        return pt_fail_memory(error);
    return pt_sorter_add(distinct->by_key, key, pt_buffer_text(&distinct->scratch), error);
}

pt_status pt_distinct_add(pt_distinct *distinct, pt_text key, pt_text item, pt_error *error)
{
    if (pt_map_memory(&distinct->seen) >= distinct->memory / 2)
        return pt_map_find(&distinct->seen, key) ? PT_OK : defer_item(distinct, key, item, error);
    bool added = false;
    if (!pt_map_insert(&distinct->seen, key, &added))
        return pt_fail_memory(error);
    return added ? distinct->write(distinct->context, item, error) : PT_OK;
}

/* The sort is stable, so the first item of each key comes first. */
static pt_status sort_first_items(pt_distinct *distinct, pt_error *error)
{
    pt_buffer *last = &distinct->scratch;
    pt_text key;
    pt_text ranked;
    pt_status status = pt_sorter_new(distinct->memory / 2, NULL, &distinct->by_rank, error);
    for (bool first = true; status == PT_OK; first = false) {
        status = pt_sorter_next(distinct->by_key, &key, &ranked, error);
        if (status != PT_OK || (!first && pt_text_equal(key, pt_buffer_text(last))))
            continue;
        last->size = 0;
        pt_buffer_add_text(last, key);
        status = last->failed ? pt_fail_memory(error)
                              : pt_sorter_add(distinct->by_rank, (pt_text){ranked.data, RANK_SIZE},
                                              pt_text_after(ranked, RANK_SIZE), error);
    }
    return status == PT_END ? PT_OK : status;
}

pt_status pt_distinct_end(pt_distinct *distinct, pt_error *error)
{
    if (!distinct->by_key)
        return PT_OK;
    pt_map_free(&distinct->seen);
    pt_status status = sort_first_items(distinct, error);
    while (status == PT_OK) {
        pt_text rank;
        pt_text item;
        status = pt_sorter_next(distinct->by_rank, &rank, &item, error);
        if (status == PT_OK)
            status = distinct->write(distinct->context, item, error);
    }
    return status == PT_END ? PT_OK : status;
}
