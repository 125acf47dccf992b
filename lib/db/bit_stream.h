/* Reads and writes streams of bits, least significant bit first, with the unary, Golomb-Rice and
 * Elias gamma codes that the posting lists use. */
#ifndef PT_DB_BIT_STREAM_H
#define PT_DB_BIT_STREAM_H

#include "base/assert.h"
#include "base/bytes.h"

enum {
    PT_MAX_BITS_PER_CALL = 56,
    PT_MAX_RICE_SHIFT = 40
};

/* Returns the number of bits that are needed to store any number below COUNT. */
PT_HOT_INLINE unsigned pt_bit_width(uint64_t count)
{
    return count > 1 ? pt_log2(count - 1) + 1 : 0;
}

PT_HOT_INLINE uint64_t pt_low_bits(uint64_t value, unsigned count)
{
    return value & ((UINT64_C(1) << count) - 1);
}

/* The caller reserves space at TO for all bits, plus 8 bytes, because each write stores a whole
 * 64-bit word. */
typedef struct pt_bit_writer {
    char *to;
    uint64_t pending;
    unsigned count; /* bits in PENDING: fewer than 8, and already stored at TO */
} pt_bit_writer;

/* Writes VALUE in COUNT bits. It must fit them, and COUNT is at most PT_MAX_BITS_PER_CALL. */
PT_HOT_INLINE void pt_put_bits(pt_bit_writer *writer, uint64_t value, unsigned count)
{
    PT_ASSERT(count <= PT_MAX_BITS_PER_CALL && value >> count == 0);
    uint64_t bits = writer->pending | value << writer->count;
    count += writer->count;
    pt_store_le64(writer->to, bits);
    writer->to += count / 8;
    writer->pending = bits >> (count & 56);
    writer->count = count & 7;
}

/* Writes a Rice code: VALUE >> SHIFT zeros, a one, and the low SHIFT bits of VALUE. SHIFT is at
 * most PT_MAX_RICE_SHIFT. */
PT_HOT_INLINE void pt_put_rice(pt_bit_writer *writer, uint64_t value, unsigned shift)
{
    uint64_t zeros = value >> shift;
    for (; PT_UNLIKELY(zeros >= 16); zeros -= 16)
        pt_put_bits(writer, 0, 16);
    pt_put_bits(writer, (pt_low_bits(value, shift) << 1 | 1) << zeros, (unsigned)zeros + 1 + shift);
}

/* Writes an Elias gamma code: log2(VALUE) zeros, a one, and the bits of VALUE below its highest.
 * VALUE is from 1 to 2^32. */
static inline void pt_put_gamma(pt_bit_writer *writer, uint64_t value)
{
    unsigned size = pt_log2(value);
    pt_put_bits(writer, 0, size);
    pt_put_bits(writer, pt_low_bits(value, size) << 1 | 1, size + 1);
}

/* Reading past the end is safe and gives zeros. Check pt_bits_overran afterwards. */
typedef struct pt_bit_reader {
    pt_text bytes;
    uint64_t at; /* in bits */
} pt_bit_reader;

PT_HOT_INLINE bool pt_bits_overran(const pt_bit_reader *reader)
{
    return reader->at > 8 * (uint64_t)reader->bytes.size;
}

/* Returns at least the next PT_MAX_BITS_PER_CALL bits, without consuming them. */
PT_HOT_INLINE uint64_t pt_peek_bits(const pt_bit_reader *reader)
{
    uint64_t byte = reader->at / 8;
    if (PT_LIKELY(byte + 8 <= reader->bytes.size))
        return pt_load_le64(reader->bytes.data + byte) >> (reader->at & 7);
    char rest[8] = {0};
    if (byte < reader->bytes.size)
        memcpy(rest, reader->bytes.data + byte, reader->bytes.size - (size_t)byte);
    return pt_load_le64(rest) >> (reader->at & 7);
}

/* Whether only the zeros that fill the last byte are left. */
PT_HOT_INLINE bool pt_bits_are_used_up(const pt_bit_reader *reader)
{
    return reader->at + 8 > 8 * (uint64_t)reader->bytes.size && !pt_peek_bits(reader);
}

PT_HOT_INLINE uint64_t pt_get_bits(pt_bit_reader *reader, unsigned count)
{
    uint64_t value = pt_low_bits(pt_peek_bits(reader), count);
    reader->at += count;
    return value;
}

/* Reads a unary code: zeros and the one after them. Returns the number of zeros. */
PT_HOT_INLINE uint64_t pt_get_unary(pt_bit_reader *reader)
{
    uint64_t start = reader->at;
    uint64_t bits = 0;
    while (PT_UNLIKELY(!(bits = pt_peek_bits(reader)))) {
        reader->at += PT_MAX_BITS_PER_CALL;
        if (pt_bits_overran(reader))
            return 0;
    }
    reader->at += (unsigned)__builtin_ctzll(bits) + 1;
    return reader->at - start - 1;
}

PT_HOT_INLINE uint64_t pt_get_rice(pt_bit_reader *reader, unsigned shift)
{
    /* Nearly every code fits the bits that one load gives. */
    uint64_t bits = pt_peek_bits(reader);
    unsigned zeros = (unsigned)__builtin_ctzll(bits | UINT64_C(1) << 63);
    if (PT_LIKELY(zeros + shift < PT_MAX_BITS_PER_CALL)) {
        reader->at += zeros + 1 + shift;
        return (uint64_t)zeros << shift | pt_low_bits(bits >> zeros >> 1, shift);
    }
    uint64_t high = pt_get_unary(reader);
    return high << shift | pt_get_bits(reader, shift);
}

/* Reads an Elias gamma code. A damaged code gives 2^32 or more. */
PT_HOT_INLINE uint64_t pt_get_gamma(pt_bit_reader *reader)
{
    uint64_t zeros = pt_get_unary(reader);
    unsigned size = (unsigned)PT_MIN(zeros, 32);
    return UINT64_C(1) << size | pt_get_bits(reader, size);
}

#endif
