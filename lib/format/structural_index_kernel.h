/* The SIMD kernel that builds a structural index. It is compiled once for each kind of CPU. The
 * including file defines LANES, the bytes in a vector; KERNEL, the attributes of the functions; and
 * movemask(), which collects the top bit of each byte of a vector. */
#include "format/structural_index.h"
#include "rules/types.h"

typedef unsigned char bytes __attribute__((vector_size(LANES)));

/* The result of comparing each byte of a vector. AVX-512 gives a bit for each, and the others a
 * byte. */
#if LANES == 64
typedef uint64_t flags;
#else
typedef signed char flags __attribute__((vector_size(LANES)));
#endif

/* Classes that are needed only to compute the delimiters. */
enum {
    LAST_ZERO_OR_ONE = PT_CHAR_CLASSES, /* no digit follows it */
    WORD,
    CLASSES
};

/* A set of ASCII bytes, each at the index of its low four bits, which a shuffle can look up. */
typedef unsigned char byte_set[16];
#define MEMBER(c) [(c) % 16] = (c)

KERNEL static inline uint64_t movemask(flags lanes);

KERNEL PT_HOT_INLINE bytes bytes_at(const char *at)
{
    bytes loaded;
    memcpy(&loaded, at, LANES);
    return loaded;
}

KERNEL PT_HOT_INLINE flags equal(bytes a, bytes b)
{
#if LANES == 64
    return _mm512_cmpeq_epi8_mask((__m512i)a, (__m512i)b);
#else
    return a == b;
#endif
}

KERNEL PT_HOT_INLINE flags is_byte(bytes c, unsigned char byte)
{
    return equal(c, (bytes){0} + byte);
}

/* This compares the bytes as signed numbers. */
KERNEL PT_HOT_INLINE flags above(bytes c, signed char limit)
{
#if LANES == 64
    return _mm512_cmpgt_epi8_mask((__m512i)c, _mm512_set1_epi8(limit));
#else
    return (flags)c > limit;
#endif
}

KERNEL PT_HOT_INLINE flags among(bytes c, const byte_set set)
{
#if LANES >= 32
    /* If entry 0 is unused, it is set to 1, so that a NUL byte does not match it. */
    const __m128i table = _mm_loadu_si128((const void *)set) | _mm_cvtsi32_si128(!set[0]);
#endif
#if LANES == 64
    return equal(c, (bytes)_mm512_shuffle_epi8(_mm512_broadcast_i32x4(table), (__m512i)c));
#elif LANES == 32
    return equal(c, (bytes)_mm256_shuffle_epi8(_mm256_broadcastsi128_si256(table), (__m256i)c));
#else
    flags found = {0};
#pragma GCC unroll 16
    for (size_t i = 0; i < sizeof(byte_set); i++)
        if (set[i])
            found |= c == set[i];
    return found;
#endif
}

/* Classifies the bytes of the vector at AT, which is SHIFT bytes into its block. */
KERNEL PT_HOT_INLINE void classify_vector(const char *at, unsigned shift, unsigned char newline,
                                          uint64_t *found)
{
    static const byte_set signs = {MEMBER('%'), MEMBER('('), MEMBER(')'), MEMBER('*'), MEMBER('[')};
    static const byte_set braces = {MEMBER('{'), MEMBER('}')};
    static const byte_set quotes = {MEMBER('"'), MEMBER('\\'), MEMBER('\n'), MEMBER('\r')};
    static const byte_set bits = {MEMBER('0'), MEMBER('1')};
    const bytes c = bytes_at(at);
    const flags delimiter = among(c, signs) | is_byte(c | 0x40, '{') |
                            is_byte(c, 0xbd); /* ; and { differ only in bit 0x40 */
    const flags before_no_digit = above(bytes_at(at + 1) + (0x80 - '0'), -0x80 + 9);
    found[PT_CHAR_DELIMITER] |= movemask(delimiter) << shift;
    found[PT_CHAR_BRACE] |= movemask(among(c, braces)) << shift;
    found[PT_CHAR_QUOTE] |= movemask(among(c, quotes)) << shift;
    found[PT_CHAR_NEWLINE] |= movemask(is_byte(c, newline)) << shift;
    found[LAST_ZERO_OR_ONE] |= movemask(among(c, bits) & before_no_digit) << shift;
    found[WORD] |= movemask(above(c, '0' - 1)) << shift;
}

KERNEL static inline void index_blocks(const pt_structural_index *index, size_t blocks)
{
    const pt_structural_index to = *index; /* a local copy, so the stores cannot alias it */
    uint32_t lines = 0;
    uint64_t after_word = 0;
    for (size_t block = 0; block < blocks; block++) {
        const char *text = to.text.data + 64 * block;
        uint64_t found[CLASSES] = {0};
#pragma GCC unroll 4
        for (unsigned shift = 0; shift < 64; shift += LANES)
            classify_vector(text + shift, shift, (unsigned char)to.newline, found);

        uint64_t word = found[WORD] & ~found[PT_CHAR_BRACE];
        found[PT_CHAR_DELIMITER] |= found[LAST_ZERO_OR_ONE] & ~(word << 1 | after_word);
        after_word = word >> 63;
#pragma GCC unroll 4
        for (size_t kind = 0; kind < PT_CHAR_CLASSES; kind++)
            pt_store_le64(to.bits[kind] + 8 * block, found[kind]);

        to.lines[block] = lines;
        lines += pt_popcount(found[PT_CHAR_NEWLINE]);
    }
}
