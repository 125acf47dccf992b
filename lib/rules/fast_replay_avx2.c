/* The fast replay, compiled for x86-64 CPUs with AVX2. */
#include "rules/fast_replay.h"

#ifdef __x86_64__
#define LANES 4
#define FAST_REPLAY pt_fast_replay_avx2
#include "rules/fast_replay_kernel.h"
#endif
