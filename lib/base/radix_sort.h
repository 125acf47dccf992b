/* A stable radix sort of 64-bit records in memory. */
#ifndef PT_BASE_RADIX_SORT_H
#define PT_BASE_RADIX_SORT_H

#include <stddef.h>
#include <stdint.h>

/* Sorts by the top BITS bits, keeping the order of equals. SCRATCH has as much room as RECORDS.
 * Returns the one of the two that holds the result. */
uint64_t *pt_radix_sort(uint64_t *records, uint64_t *scratch, size_t count, unsigned bits);

#endif
