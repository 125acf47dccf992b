/* Prefaults memory with madvise. One system call is cheaper than a page fault for each new page. */
#ifndef PT_BASE_PREFAULT_H
#define PT_BASE_PREFAULT_H

#include <stddef.h>

/* Asks at once for the pages of allocated memory that is about to be written. Only a hint. */
void pt_prefault(void *start, size_t size);

#endif
