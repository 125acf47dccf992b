/* Dynamic byte buffers, and dynamic arrays of any type. */
#ifndef PT_BASE_BUFFER_H
#define PT_BASE_BUFFER_H

#include <stdarg.h>

#include "base/compiler.h"
#include "base/text.h"

/* All zeros is an empty buffer. When it cannot grow, FAILED is set and stays set, so that a
 * writer appends freely and its caller checks once. */
typedef struct pt_buffer {
    char *data;
    size_t size;
    size_t capacity;
    bool failed;
} pt_buffer;

void pt_buffer_free(pt_buffer *buffer);
char *pt_buffer_grow(pt_buffer *buffer, size_t room);

/* Makes ROOM bytes writable at the end and returns them, or NULL. The size stays as it is. */
static inline char *pt_buffer_reserve(pt_buffer *buffer, size_t room)
{
    if (PT_LIKELY(buffer->capacity - buffer->size > room))
        return buffer->data + buffer->size;
    return pt_buffer_grow(buffer, room);
}

/* Makes END, which lies in the reserved room, the end of the buffer. */
static inline void pt_buffer_commit(pt_buffer *buffer, const char *end)
{
    buffer->size = (size_t)(end - buffer->data);
}

static inline void pt_buffer_add(pt_buffer *buffer, const void *bytes, size_t size)
{
    char *to = pt_buffer_reserve(buffer, size);
    if (to && size) {
        memcpy(to, bytes, size);
        buffer->size += size;
    }
}

static inline void pt_buffer_add_char(pt_buffer *buffer, char c)
{
    char *to = pt_buffer_reserve(buffer, 1);
    if (to) {
        *to = c;
        buffer->size++;
    }
}

static inline void pt_buffer_add_text(pt_buffer *buffer, pt_text text)
{
    pt_buffer_add(buffer, text.data, text.size);
}

static inline void pt_buffer_add_string(pt_buffer *buffer, const char *string)
{
    pt_buffer_add(buffer, string, strlen(string));
}

static inline pt_text pt_buffer_text(const pt_buffer *buffer)
{
    return (pt_text){buffer->data ? buffer->data : "", buffer->size};
}

void pt_buffer_add_repeated(pt_buffer *buffer, char c, size_t count);
void pt_buffer_add_unsigned(pt_buffer *buffer, uint64_t value);

/* Appends VALUE rounded to at most DECIMALS (0 to 9) places, with no trailing zeros. */
void pt_buffer_add_number(pt_buffer *buffer, double value, int decimals);

/* Do not format floating-point numbers with these: a host program's locale may change the
 * decimal point. */
void pt_buffer_printf(pt_buffer *buffer, const char *format, ...) PT_PRINTF(2, 3);
void pt_buffer_vprintf(pt_buffer *buffer, const char *format, va_list arguments) PT_PRINTF(2, 0);

/* The contents with a NUL after them, valid until the next change; "" after a failure. */
const char *pt_buffer_string(pt_buffer *buffer);

/* Writes VALUE in decimal at TO, which has room for 20 bytes, and returns the end. */
char *pt_write_unsigned(char *to, uint64_t value);

/* Grows the malloc'ed array ITEMS, of CAPACITY items, to hold at least NEEDED. ITEMS and
 * CAPACITY are lvalues. If memory runs out, the result is false and both are unchanged. */
#define PT_RESERVE(items, capacity, needed)                                                        \
    (PT_LIKELY((needed) <= (capacity)) ||                                                          \
     pt_array_grow((void *)&(items), &(capacity), (needed), sizeof(__typeof__(*(items)))))
bool pt_array_grow(void *items_address, size_t *capacity, size_t needed, size_t item_size);

#endif
