/* Helpers for unit tests, which speak TAP. A test is a function that states expectations:
 *
 *     static void trims(void)
 *     {
 *         EXPECT_TEXT(pt_text_trim(PT_TEXT(" e4 ")), "e4");
 *     }
 *
 *     int main(void)
 *     {
 *         tap_run("trimming drops the spaces at both ends", trims);
 *         return tap_finish();
 *     }
 *
 * Expectations are for the main thread. Each yields whether it held. */
#ifndef TESTS_TAP_H
#define TESTS_TAP_H

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/compiler.h"
#include "base/hash.h"
#include "base/text.h"

#define EXPECT(condition) tap_expect((condition), #condition, __FILE__, __LINE__)
#define EXPECT_INT(actual, expected)                                                               \
    tap_expect_int((int64_t)(actual), (int64_t)(expected), #actual, __FILE__, __LINE__)
#define EXPECT_TEXT(actual, expected)                                                              \
    tap_expect_text((actual), (expected), #actual, __FILE__, __LINE__)
#define EXPECT_STRING(actual, expected)                                                            \
    tap_expect_text(pt_text_of(actual), (expected), #actual, __FILE__, __LINE__)

/* For what the rest of the program cannot do without: stops it if CONDITION is false. */
#define REQUIRE(condition) ((condition) ? (void)0 : tap_bail_out(#condition, __FILE__, __LINE__))

/* A loop over thousands of cases reports only its first failures. */
enum {
    TAP_MOST_REPORTS = 10
};

static struct {
    unsigned tests;
    unsigned failed_tests;
    uint64_t expectations; /* in the running test */
    uint64_t failures;
} tap;

/* Prints a comment, such as the case that a failed expectation was about. */
PT_PRINTF(1, 2) static inline void tap_note(const char *format, ...)
{
    if (tap.failures > TAP_MOST_REPORTS)
        return;
    va_list arguments;
    va_start(arguments, format);
    fputs("# ", stdout);
    vprintf(format, arguments);
    putchar('\n');
    va_end(arguments);
}

static inline bool tap_count(bool held)
{
    tap.expectations++;
    tap.failures += !held;
    return held;
}

static inline bool tap_expect(bool held, const char *source, const char *file, int line)
{
    if (!tap_count(held))
        tap_note("%s:%d: false: %s", file, line, source);
    return held;
}

static inline bool tap_expect_int(int64_t actual, int64_t expected, const char *source,
                                  const char *file, int line)
{
    if (!tap_count(actual == expected))
        tap_note("%s:%d: %s is %" PRId64 ", not %" PRId64, file, line, source, actual, expected);
    return actual == expected;
}

static inline bool tap_expect_text(pt_text actual, const char *expected, const char *source,
                                   const char *file, int line)
{
    bool held = tap_count(pt_text_is(actual, expected));
    if (!held)
        tap_note("%s:%d: %s is \"%.*s\", not \"%s\"", file, line, source, PT_TEXT_ARG(actual),
                 expected);
    return held;
}

static inline _Noreturn void tap_bail_out(const char *source, const char *file, int line)
{
    printf("Bail out! %s:%d: false: %s\n", file, line, source);
    exit(1);
}

/* Reports the expectations since the last report as one test, which fails if there were none.
 * For tests that are rows of a table. */
static inline void tap_report(const char *sentence)
{
    if (!tap.expectations)
        tap_note("the test expects nothing");
    bool passed = tap.expectations && !tap.failures;
    printf("%s %u - %s\n", passed ? "ok" : "not ok", ++tap.tests, sentence);
    fflush(stdout);
    tap.failed_tests += !passed;
    tap.expectations = tap.failures = 0;
}

static inline void tap_run(const char *sentence, void (*test)(void))
{
    test();
    tap_report(sentence);
}

static inline void tap_skip(const char *sentence, const char *reason)
{
    printf("ok %u - %s # SKIP %s\n", ++tap.tests, sentence, reason);
}

/* Prints the plan, and returns the status for main. */
static inline int tap_finish(void)
{
    if (tap.expectations)
        tap_report("the expectations after the last test hold");
    printf("1..%u\n", tap.tests);
    return tap.failed_tests > 0;
}

/* The path of FOLDER/NAME below the top of the source, valid until the next call. A test that is
 * run by hand is taken to run in build/. */
static inline const char *tap_path(const char *folder, const char *name)
{
    static char path[4096];
    const char *top = getenv("PARTIE_SOURCE");
    snprintf(path, sizeof path, "%s/%s/%s", top ? top : "..", folder, name);
    return path;
}

static inline const char *tap_fixture(const char *name)
{
    return tap_path("tests/fixtures", name);
}

/* *STATE starts as any seed, and the numbers are the same on every machine. */
static inline uint64_t tap_random(uint64_t *state)
{
    pt_random generator = {*state};
    uint64_t bits = pt_random_next(&generator);
    *state = generator.state;
    return bits;
}

/* A number from 0 to BOUND - 1. */
static inline size_t tap_below(uint64_t *state, size_t bound)
{
    return (size_t)(tap_random(state) % bound);
}

#endif
