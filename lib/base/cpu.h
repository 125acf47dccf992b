/* What the CPU can do beyond what the build assumes. */
#ifndef PT_BASE_CPU_H
#define PT_BASE_CPU_H

typedef enum pt_cpu {
    PT_CPU_PORTABLE,
    PT_CPU_SSE2, /* every x86-64 */
    PT_CPU_AVX2  /* with POPCNT, BMI1 and BMI2 */
} pt_cpu;

/* Marks a second copy of a hot function, to be called only at PT_CPU_AVX2. */
#ifdef __x86_64__
#define PT_FOR_AVX2 __attribute__((target("avx2,popcnt,bmi,bmi2")))
#else
#define PT_FOR_AVX2
#endif

/* The best that this CPU has, or the lower one that PARTIE_CPU names: portable or sse2. It reads
 * the environment, so ask once and keep the answer. */
pt_cpu pt_cpu_level(void);

#endif
