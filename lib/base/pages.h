/* Fresh memory costs a fault for each page, unless it is asked for ahead. */
#ifndef PT_BASE_PAGES_H
#define PT_BASE_PAGES_H

#include <stddef.h>

/* Asks at once for the pages of allocated memory that is about to be written. Only a hint. */
void pt_pages_populate(void *start, size_t size);

#endif
