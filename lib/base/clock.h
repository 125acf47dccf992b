/* A monotonic clock, for timeouts and progress. */
#ifndef PT_BASE_CLOCK_H
#define PT_BASE_CLOCK_H

#include <time.h>

/* Seconds since an arbitrary start. The value never decreases. */
static inline double pt_now(void)
{
    struct timespec time = {0};
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

#endif
