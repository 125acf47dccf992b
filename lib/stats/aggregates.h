/* The mean, sum, least and greatest value of expressions in each group of --by. They are kept as
 * whole numbers after the group's other sums, so they are exact however the games are divided. */
#ifndef PT_STATS_AGGREGATES_H
#define PT_STATS_AGGREGATES_H

#include "format/table/cell.h"

typedef enum pt_aggregate_kind {
    PT_AGGREGATE_MEAN,
    PT_AGGREGATE_SUM,
    PT_AGGREGATE_LEAST,
    PT_AGGREGATE_GREATEST,
    PT_AGGREGATE_KINDS
} pt_aggregate_kind;

enum {
    PT_MAX_AGGREGATES = 50
};

/* The names of the options, and the prefixes of the columns. */
extern const char *const pt_aggregate_names[PT_AGGREGATE_KINDS];

/* How many expressions there are of each kind. They are numbered in the order of the kinds. */
typedef struct pt_aggregates {
    size_t counts[PT_AGGREGATE_KINDS];
} pt_aggregates;

static inline size_t pt_aggregate_count(const pt_aggregates *aggregates)
{
    const size_t *counts = aggregates->counts;
    return counts[PT_AGGREGATE_MEAN] + counts[PT_AGGREGATE_SUM] + counts[PT_AGGREGATE_LEAST] +
           counts[PT_AGGREGATE_GREATEST];
}

pt_aggregate_kind pt_aggregate_kind_of(const pt_aggregates *aggregates, size_t index);

/* How many numbers a group needs for them, and how many of those, at the end, are maxima. */
size_t pt_aggregates_width(const pt_aggregates *aggregates);
size_t pt_aggregates_maxima(const pt_aggregates *aggregates);

/* Adds VALUE, unless it is not a number, to aggregate INDEX in a group's NUMBERS. */
void pt_aggregate_add(const pt_aggregates *aggregates, size_t index, const pt_cell *value,
                      uint64_t *numbers);

/* Missing if no value was added. */
pt_cell pt_aggregate_result(const pt_aggregates *aggregates, size_t index, const uint64_t *numbers);

#endif
