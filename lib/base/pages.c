#include "base/pages.h"

#include <stdint.h>
#include <sys/mman.h>
#include <unistd.h>

void pt_pages_populate(void *start, size_t size)
{
#ifdef MADV_POPULATE_WRITE
    size_t into_page = (uintptr_t)start % (uintptr_t)sysconf(_SC_PAGESIZE);
    (void)madvise((char *)start - into_page, into_page + size, MADV_POPULATE_WRITE);
#else
    (void)start;
    (void)size;
#endif
}
