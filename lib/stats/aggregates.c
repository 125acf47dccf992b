#include "stats/aggregates.h"

#include "select/expression.h"

/* A mean or a sum has these numbers. The total is POSITIVE - NEGATIVE + MILLIONTHS / 1e6, since
 * expressions have six decimal places. A least or greatest value has only one number. */
enum {
    TOTAL_VALUES,
    TOTAL_POSITIVE,
    TOTAL_NEGATIVE,
    TOTAL_MILLIONTHS,
    TOTAL_WIDTH
};

#define TOP_BIT (UINT64_C(1) << 63)

const char *const pt_aggregate_names[PT_AGGREGATE_KINDS] = {"mean", "sum", "least", "greatest"};

pt_aggregate_kind pt_aggregate_kind_of(const pt_aggregates *aggregates, size_t index)
{
    pt_aggregate_kind kind = PT_AGGREGATE_MEAN;
    for (; kind < PT_AGGREGATE_GREATEST && index >= aggregates->counts[kind]; kind++)
        index -= aggregates->counts[kind];
    return kind;
}

/* Where the numbers of aggregate INDEX begin. */
static size_t aggregate_offset(const pt_aggregates *aggregates, size_t index)
{
    size_t totals = aggregates->counts[PT_AGGREGATE_MEAN] + aggregates->counts[PT_AGGREGATE_SUM];
    return index + PT_MIN(index, totals) * (TOTAL_WIDTH - 1);
}

size_t pt_aggregates_width(const pt_aggregates *aggregates)
{
    return aggregate_offset(aggregates, pt_aggregate_count(aggregates));
}

size_t pt_aggregates_maxima(const pt_aggregates *aggregates)
{
    return aggregates->counts[PT_AGGREGATE_LEAST] + aggregates->counts[PT_AGGREGATE_GREATEST];
}

/* Encodes VALUE as an integer with the same order. It is never 0, which means "no value". */
static uint64_t ordered_bits(double value)
{
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return bits & TOP_BIT ? ~bits : bits | TOP_BIT;
}

static double value_of_bits(uint64_t bits)
{
    bits = bits & TOP_BIT ? bits & ~TOP_BIT : ~bits;
    double value = 0;
    memcpy(&value, &bits, sizeof value);
    return value;
}

/* A total that would overflow stops at a number that pt_group_sums_add refuses. */
static void add_to_total(uint64_t *total, double value)
{
    double whole = floor(value);
    uint64_t *part = &total[whole < 0 ? TOTAL_NEGATIVE : TOTAL_POSITIVE];
    *part = PT_MIN(*part, TOP_BIT - 1) + (uint64_t)fmin(fabs(whole), 0x1p63);
    total[TOTAL_MILLIONTHS] += (uint64_t)llround((value - whole) * 1e6);
    total[TOTAL_VALUES]++;
}

void pt_aggregate_add(const pt_aggregates *aggregates, size_t index, const pt_cell *value,
                      uint64_t *numbers)
{
    double number = 0;
    if (!pt_cell_number(value, &number) || !isfinite(number))
        return;
    numbers += aggregate_offset(aggregates, index);
    pt_aggregate_kind kind = pt_aggregate_kind_of(aggregates, index);
    if (kind <= PT_AGGREGATE_SUM) {
        add_to_total(numbers, number);
    } else {
        uint64_t bits = ordered_bits(kind == PT_AGGREGATE_LEAST ? -number : number);
        *numbers = PT_MAX(*numbers, bits);
    }
}

pt_cell pt_aggregate_result(const pt_aggregates *aggregates, size_t index, const uint64_t *numbers)
{
    numbers += aggregate_offset(aggregates, index);
    pt_aggregate_kind kind = pt_aggregate_kind_of(aggregates, index);
    if (!*numbers)
        return pt_cell_missing();
    if (kind > PT_AGGREGATE_SUM)
        return pt_cell_trimmed((kind == PT_AGGREGATE_LEAST ? -1 : 1) * value_of_bits(*numbers), 6);
    const uint64_t million = 1000000;
    uint64_t carried = numbers[TOTAL_MILLIONTHS] / million;
    int64_t whole = (int64_t)(numbers[TOTAL_POSITIVE] + carried) - (int64_t)numbers[TOTAL_NEGATIVE];
    double total = (double)whole + (double)(numbers[TOTAL_MILLIONTHS] % million) / 1e6;
    return kind == PT_AGGREGATE_SUM ? pt_cell_trimmed(total, 6)
                                    : pt_cell_trimmed(total / (double)numbers[TOTAL_VALUES], 4);
}
