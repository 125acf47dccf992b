/* The body of a pt_marker, which is compiled once for each kind of CPU. The including file defines
 * LANES, the bytes in a vector; KERNEL, the attributes of its functions; and gather(), which
 * turns the top bits of a vector's bytes into an integer. */
#include "format/marks.h"
#include "rules/types.h"

typedef unsigned char bytes __attribute__((vector_size(LANES)));
typedef signed char flags __attribute__((vector_size(LANES)));

/* What a block is searched for besides the marks themselves. */
enum {
    ZERO_OR_ONE = PT_MARKS,
    DIGIT,
    WORD,
    NOT_ASCII,
    CLASSES
};

KERNEL static inline uint64_t gather(flags lanes);

/* Adds the marks of the vector at AT, which is SHIFT bytes into its block. */
KERNEL static inline void mark_vector(const char *at, unsigned shift, unsigned char newline,
                                      uint64_t *found)
{
    bytes c;
    memcpy(&c, at, LANES);
    flags open = c == '{';
    /* Each pair differs in one bit: ( ) and ; { and 0 1. */
    flags event =
        ((c | 1) == ')') | ((c | 0x40) == '{') | (c == '[') | (c == '%') | (c == '*') | (c == 0xbd);
    flags quote = (c == '"') | (c == '\\');
    found[PT_MARK_EVENT] |= gather(event) << shift;
    found[PT_MARK_BRACE] |= gather(open | (c == '}')) << shift;
    found[PT_MARK_QUOTE] |= gather(quote) << shift;
    found[PT_MARK_NEWLINE] |= gather(c == newline) << shift;
    found[ZERO_OR_ONE] |= gather((c | 1) == '1') << shift;
    found[DIGIT] |= gather((flags)c <= '9') << shift; /* or less */
    found[WORD] |= gather((flags)c >= '0') << shift;
    found[NOT_ASCII] |= gather((flags)c);
}

KERNEL static inline void mark_blocks(const pt_marks *marks, size_t blocks)
{
    const pt_marks to = *marks; /* a copy, which the stores cannot be thought to change */
    pt_block_counts tally = {0, 0};
    uint64_t after_word = 0;
    for (size_t block = 0; block < blocks; block++) {
        const char *text = to.text.data + 64 * block;
        uint64_t found[CLASSES] = {0};
#pragma GCC unroll 4
        for (unsigned shift = 0; shift < 64; shift += LANES)
            mark_vector(text + shift, shift, (unsigned char)to.newline, found);

        uint64_t word = found[WORD] & ~found[PT_MARK_BRACE];
        uint64_t digits = found[DIGIT] & word;
        found[PT_MARK_QUOTE] |= found[PT_MARK_NEWLINE];
        uint64_t before_digit = digits >> 1 | (uint64_t)pt_is_digit(text[64]) << 63;
        found[PT_MARK_EVENT] |= found[ZERO_OR_ONE] & ~(word << 1 | after_word) & ~before_digit;
        after_word = word >> 63;
#pragma GCC unroll 4
        for (size_t kind = 0; kind < PT_MARKS; kind++)
            pt_store_le64(to.bits[kind] + 8 * block, found[kind]);

        to.tallies[block] = tally;
        tally.lines += pt_count(found[PT_MARK_NEWLINE]);
        tally.wide_blocks += found[NOT_ASCII] != 0;
    }
    to.tallies[blocks] = tally;
}
