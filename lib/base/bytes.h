/* Serializes integers with a fixed byte order or as varints, and reads them back with bounds
 * checks. */
#ifndef PT_BASE_BYTES_H
#define PT_BASE_BYTES_H

#include "base/buffer.h"

#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
#define PT_ORDER_le(bits, value) __builtin_bswap##bits(value)
#define PT_ORDER_be(bits, value) (value)
#else
#define PT_ORDER_le(bits, value) (value)
#define PT_ORDER_be(bits, value) __builtin_bswap##bits(value)
#endif

/* The logarithm to base 2, rounded down; 0 for 0. */
PT_HOT_INLINE unsigned pt_log2(uint64_t value)
{
    return 63 - (unsigned)__builtin_clzll(value | 1);
}

/* For le64, as an example, this defines pt_load_le64 and pt_store_le64, which work at any
 * alignment, and pt_buffer_add_le64. Sort keys use big-endian integers, because memcmp orders
 * those as numbers. */
#define PT_DEFINE_INTEGER_BYTES(order, bits)                                                       \
    static inline uint##bits##_t pt_load_##order##bits(const void *from)                           \
    {                                                                                              \
        uint##bits##_t value = 0;                                                                  \
        memcpy(&value, from, sizeof value);                                                        \
        return PT_ORDER_##order(bits, value);                                                      \
    }                                                                                              \
    static inline void pt_store_##order##bits(void *to, uint##bits##_t value)                      \
    {                                                                                              \
        uint##bits##_t ordered = PT_ORDER_##order(bits, value);                                    \
        memcpy(to, &ordered, sizeof ordered);                                                      \
    }                                                                                              \
    static inline void pt_buffer_add_##order##bits(pt_buffer *buffer, uint##bits##_t value)        \
    {                                                                                              \
        uint##bits##_t ordered = PT_ORDER_##order(bits, value);                                    \
        pt_buffer_add(buffer, &ordered, sizeof ordered);                                           \
    }

PT_DEFINE_INTEGER_BYTES(le, 16)
PT_DEFINE_INTEGER_BYTES(le, 32)
PT_DEFINE_INTEGER_BYTES(le, 64)
PT_DEFINE_INTEGER_BYTES(be, 16)
PT_DEFINE_INTEGER_BYTES(be, 32)
PT_DEFINE_INTEGER_BYTES(be, 64)

/* Multiplying a byte by this copies it to all eight bytes of a word, for SWAR code. */
#define PT_EACH_BYTE UINT64_C(0x0101010101010101)

/* A varint is LEB128: seven bits a byte, lowest first, and the top bit set where more follow. */
enum {
    PT_VARINT_MAX = 10
};

/* Writes VALUE at TO, which has room for PT_VARINT_MAX bytes, and returns the end. */
static inline char *pt_write_varint(char *to, uint64_t value)
{
    for (; value >= 0x80; value >>= 7)
        *to++ = (char)(value | 0x80);
    *to = (char)value;
    return to + 1;
}

static inline void pt_buffer_add_varint(pt_buffer *buffer, uint64_t value)
{
    char *to = pt_buffer_reserve(buffer, PT_VARINT_MAX);
    if (to)
        pt_buffer_commit(buffer, pt_write_varint(to, value));
}

/* Appends the size of TEXT as a varint, then its bytes. */
static inline void pt_buffer_add_prefixed(pt_buffer *buffer, pt_text text)
{
    pt_buffer_add_varint(buffer, text.size);
    pt_buffer_add_text(buffer, text);
}

/* A cursor reads bytes that cannot be trusted. Reading past the end sets FAILED, empties REST
 * and returns zero or empty text. So a decoder can read all its fields and check once. */
typedef struct pt_cursor {
    pt_text rest;
    bool failed;
} pt_cursor;

static inline pt_cursor pt_cursor_of(pt_text bytes)
{
    return (pt_cursor){bytes, false};
}

static inline void pt_cursor_fail(pt_cursor *cursor)
{
    *cursor = (pt_cursor){PT_TEXT(""), true};
}

/* True if every byte was read, and no read failed. */
static inline bool pt_cursor_done(const pt_cursor *cursor)
{
    return !cursor->failed && cursor->rest.size == 0;
}

static inline pt_text pt_cursor_bytes(pt_cursor *cursor, uint64_t size)
{
    if (PT_UNLIKELY(size > cursor->rest.size)) {
        pt_cursor_fail(cursor);
        return PT_TEXT("");
    }
    pt_text bytes = {cursor->rest.data, (size_t)size};
    cursor->rest = pt_text_after(cursor->rest, bytes.size);
    return bytes;
}

/* Leaves TO as it is if the cursor fails. */
static inline void pt_cursor_copy(pt_cursor *cursor, void *to, size_t size)
{
    pt_text bytes = pt_cursor_bytes(cursor, size);
    if (bytes.size)
        memcpy(to, bytes.data, size);
}

static inline uint8_t pt_cursor_byte(pt_cursor *cursor)
{
    pt_text bytes = pt_cursor_bytes(cursor, 1);
    return bytes.size ? (uint8_t)bytes.data[0] : 0;
}

/* Defines pt_cursor_le16 and its like. */
#define PT_DEFINE_CURSOR_INTEGER(order, bits)                                                      \
    static inline uint##bits##_t pt_cursor_##order##bits(pt_cursor *cursor)                        \
    {                                                                                              \
        pt_text bytes = pt_cursor_bytes(cursor, sizeof(uint##bits##_t));                           \
        return bytes.size ? pt_load_##order##bits(bytes.data) : 0;                                 \
    }

PT_DEFINE_CURSOR_INTEGER(le, 16)
PT_DEFINE_CURSOR_INTEGER(le, 32)
PT_DEFINE_CURSOR_INTEGER(le, 64)
PT_DEFINE_CURSOR_INTEGER(be, 16)
PT_DEFINE_CURSOR_INTEGER(be, 32)
PT_DEFINE_CURSOR_INTEGER(be, 64)

/* Also fails on a value past 64 bits. */
PT_HOT_INLINE uint64_t pt_cursor_varint(pt_cursor *cursor)
{
    uint64_t value = 0;
    for (size_t i = 0; i < cursor->rest.size; i++) {
        uint64_t byte = (uint8_t)cursor->rest.data[i];
        if (i == PT_VARINT_MAX - 1 && byte > 1)
            break;
        value |= (byte & 0x7f) << (7 * i);
        if (byte < 0x80) {
            cursor->rest = pt_text_after(cursor->rest, i + 1);
            return value;
        }
    }
    pt_cursor_fail(cursor);
    return 0;
}

/* Takes what pt_buffer_add_prefixed wrote. */
static inline pt_text pt_cursor_prefixed(pt_cursor *cursor)
{
    return pt_cursor_bytes(cursor, pt_cursor_varint(cursor));
}

#endif
