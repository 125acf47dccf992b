/* The fast SAN writer, compiled for x86-64 CPUs with AVX2. */
#include "notation/fast_san.h"

#ifdef __x86_64__
#define LANES 4
#define FAST_SAN pt_fast_san_avx2
#include "notation/fast_san_kernel.h"
#endif
