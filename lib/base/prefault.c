#include "base/prefault.h"

#include <stdint.h>
#include <sys/mman.h>
#include <unistd.h>

/* Older systems do not have this advice, so they get one that has no effect. */
#ifndef MADV_POPULATE_WRITE
#define MADV_POPULATE_WRITE MADV_NORMAL
#endif

void pt_prefault(void *start, size_t size)
{
    size_t into_page = (uintptr_t)start % (uintptr_t)sysconf(_SC_PAGESIZE);
    (void)madvise((char *)start - into_page, into_page + size, MADV_POPULATE_WRITE);
}
