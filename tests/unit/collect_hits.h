/* Collects the hits of a selection in an array, for tests that compare them. */
#ifndef COLLECT_HITS_H
#define COLLECT_HITS_H

#include "select/selection.h"

typedef struct hit_list {
    pt_hit items[PT_MAX_PLIES + 1];
    size_t count;
} hit_list;

static pt_status collect_hit(void *context, pt_evaluator *eval, pt_hit hit)
{
    (void)eval;
    hit_list *list = context;
    list->items[list->count++] = hit;
    return list->count < PT_COUNT(list->items) ? PT_OK : PT_END;
}

/* *HITS stays valid until the next call. */
static size_t collect_hits(const pt_selection *selection, pt_evaluator *eval, const pt_hit **hits)
{
    static hit_list list;
    list.count = 0;
    pt_selection_each_hit(selection, eval, collect_hit, &list);
    *hits = list.items;
    return list.count;
}

#endif
