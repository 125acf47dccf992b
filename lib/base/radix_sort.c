#include "base/radix_sort.h"

#include <string.h>

enum {
    WIDEST_DIGIT = 12
};

static void sort_by_digit(const uint64_t *restrict from, uint64_t *restrict to, size_t count,
                          unsigned shift, unsigned width)
{
    uint64_t mask = (UINT64_C(1) << width) - 1;
    uint32_t places[1 << WIDEST_DIGIT];
    memset(places, 0, sizeof *places << width);
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++)
        places[from[i] >> shift & mask]++;
    for (uint32_t digit = 0, place = 0; digit <= mask; digit++) {
        place += places[digit];
        places[digit] = place - places[digit];
    }
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++)
        to[places[from[i] >> shift & mask]++] = from[i];
}

uint64_t *pt_radix_sort(uint64_t *records, uint64_t *scratch, size_t count, unsigned bits)
{
    for (unsigned passes = (bits + WIDEST_DIGIT - 1) / WIDEST_DIGIT; passes; passes--) {
        unsigned width = bits / passes;
        sort_by_digit(records, scratch, count, 64 - bits, width);
        uint64_t *sorted = scratch;
        scratch = records;
        records = sorted;
        bits -= width;
    }
    return records;
}
