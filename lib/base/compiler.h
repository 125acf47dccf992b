/* The few compiler extensions that the code uses, which gcc and clang both have. */
#ifndef PT_BASE_COMPILER_H
#define PT_BASE_COMPILER_H

#define PT_PRINTF(pattern, first) __attribute__((format(printf, pattern, first)))
#define PT_LIKELY(condition) __builtin_expect(!!(condition), 1)
#define PT_UNLIKELY(condition) __builtin_expect(!!(condition), 0)

/* For the primitives that run once a ply or a tag, where a call costs as much as the work. They are
 * inlined at every level of optimisation. */
#define PT_HOT_INLINE static inline __attribute__((always_inline))

/* The bytes that one __builtin_prefetch loads. */
#define PT_CACHE_LINE 64

#define PT_COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define PT_MIN(a, b) ((a) < (b) ? (a) : (b))
#define PT_MAX(a, b) ((a) > (b) ? (a) : (b))

#endif
