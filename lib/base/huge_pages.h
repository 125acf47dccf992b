/* Asks the kernel for huge pages. They make random access to a large table faster, because the CPU
 * finds their addresses in its TLB. A small table is better without them, since each is cleared
 * whole at its first use. */
#ifndef PT_BASE_HUGE_PAGES_H
#define PT_BASE_HUGE_PAGES_H

#include <stddef.h>

enum {
    PT_HUGE_PAGE = 2 << 20
};

/* This is only advice, for the whole huge pages within the SIZE bytes at DATA. */
void pt_prefer_huge_pages(void *data, size_t size);

/* As calloc, with that advice if the table is large. */
void *pt_calloc_table(size_t count, size_t size);

#endif
