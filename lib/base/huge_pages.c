#include "base/huge_pages.h"

#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>

void pt_prefer_huge_pages(void *data, size_t size)
{
#ifdef MADV_HUGEPAGE
    size_t skipped = (0 - (uintptr_t)data) % PT_HUGE_PAGE;
    if (size >= skipped + PT_HUGE_PAGE)
        (void)madvise((char *)data + skipped, (size - skipped) / PT_HUGE_PAGE * PT_HUGE_PAGE,
                      MADV_HUGEPAGE);
#else
    (void)data;
    (void)size;
#endif
}

void *pt_calloc_table(size_t count, size_t size)
{
    void *table = calloc(count, size);
    if (table && count * size >= 2 * (size_t)PT_HUGE_PAGE)
        pt_prefer_huge_pages(table, count * size);
    return table;
}
