#include "base/cpu.h"

#include <stdlib.h>
#include <string.h>

pt_cpu pt_cpu_level(void)
{
#ifdef __x86_64__
    const char *named = getenv("PARTIE_CPU");
    if (named && strcmp(named, "portable") == 0)
        return PT_CPU_PORTABLE;
    if ((named && strcmp(named, "sse2") == 0) || !__builtin_cpu_supports("avx2") ||
        !__builtin_cpu_supports("popcnt") || !__builtin_cpu_supports("bmi") ||
        !__builtin_cpu_supports("bmi2"))
        return PT_CPU_SSE2;
    if ((named && strcmp(named, "avx2") == 0) || !__builtin_cpu_supports("avx512bw") ||
        !__builtin_cpu_supports("avx512vbmi2"))
        return PT_CPU_AVX2;
    return PT_CPU_AVX512;
#else
    return PT_CPU_PORTABLE;
#endif
}
