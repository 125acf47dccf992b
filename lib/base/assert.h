/* PT_ASSERT states an invariant that a function relies on but does not check, such as "the move is
 * legal". It is for our own mistakes only: bad input needs an error message.
 *
 * Assertions are on if PT_ASSERTIONS is defined, as it is in the sanitizer builds of .ci/run.
 * Otherwise the condition is compiled but not evaluated, so it must have no side effects. */
#ifndef PT_BASE_ASSERT_H
#define PT_BASE_ASSERT_H

#ifdef PT_ASSERTIONS
#undef NDEBUG
#include <assert.h>
#define PT_ASSERT(condition) assert(condition)
#else
#define PT_ASSERT(condition) ((void)sizeof(!(condition)))
#endif

#endif
