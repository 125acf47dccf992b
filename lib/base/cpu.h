/* Detects the CPU's SIMD instructions at run time, so that one build runs well on any x86-64. */
#ifndef PT_BASE_CPU_H
#define PT_BASE_CPU_H

typedef enum pt_cpu {
    PT_CPU_PORTABLE,
    PT_CPU_SSE2,  /* every x86-64 */
    PT_CPU_AVX2,  /* with POPCNT, BMI1 and BMI2 */
    PT_CPU_AVX512 /* with VBMI2, because older CPUs slow down when they use AVX-512 */
} pt_cpu;

/* These mark a further copy of a hot function, to be called only from that level on. */
#ifdef __x86_64__
#define PT_FOR_AVX2 __attribute__((target("avx2,popcnt,bmi,bmi2")))
#define PT_FOR_AVX512 __attribute__((target("avx512bw,popcnt,bmi,bmi2")))
#else
#define PT_FOR_AVX2
#endif

/* The highest level of this CPU, or a lower one if the variable PARTIE_CPU is "portable",
 * "sse2" or "avx2". This reads the environment, so call it once and keep the result. */
pt_cpu pt_cpu_level(void);

#endif
