#include "base/utf8.h"

#include "base/bytes.h"
#include "base/unicode.h"

typedef uint64_t vector __attribute__((vector_size(16)));

enum {
    VECTORS_AT_ONCE = 16
};

size_t pt_ascii_prefix(pt_text text)
{
    const uint64_t top_bits = UINT64_C(0x8080808080808080);
    const size_t step = VECTORS_AT_ONCE * sizeof(vector);
    size_t size = 0;
    /* Every byte of input passes through this loop. */
    for (; text.size - size >= step; size += step) {
        vector all = {0};
#pragma GCC unroll 16
        for (size_t i = 0; i < step; i += sizeof(vector)) {
            vector next;
            memcpy(&next, text.data + size + i, sizeof next);
            all |= next;
        }
        if ((all[0] | all[1]) & top_bits)
            break;
    }
    for (; text.size - size >= 8; size += 8) {
        uint64_t found = pt_load_le64(text.data + size) & top_bits;
        if (found)
            return size + (size_t)__builtin_ctzll(found) / 8;
    }
    while (size < text.size && (uint8_t)text.data[size] < 0x80)
        size++;
    return size;
}

static bool is_character(uint32_t code)
{
    return code < 0xd800 || (code > 0xdfff && code <= 0x10ffff);
}

/* The size of the sequence of two bytes or more that starts TEXT, or 0 if it is not valid. */
static size_t decode_long(pt_text text, uint32_t *code)
{
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    uint8_t lead = (uint8_t)text.data[0];
    size_t size = 2 + (size_t)(lead >= 0xe0) + (size_t)(lead >= 0xf0);
    if (lead < 0xc2 || lead > 0xf4 || size > text.size)
        return 0;
    *code = lead & (0x7fU >> size);
    for (size_t i = 1; i < size; i++) {
        uint8_t next = (uint8_t)text.data[i];
        if ((next & 0xc0) != 0x80)
            return 0;
        *code = *code << 6 | (next & 0x3fU);
    }
    return *code >= smallest[size] && is_character(*code) ? size : 0;
}

bool pt_utf8_valid(pt_text text)
{
    while (text.size) {
        uint32_t code = 0;
        size_t size =
            (uint8_t)text.data[0] < 0x80 ? pt_ascii_prefix(text) : decode_long(text, &code);
        if (size == 0)
            return false;
        text = pt_text_after(text, size);
    }
    return true;
}

uint32_t pt_utf8_take(pt_text *rest)
{
    uint32_t code = (uint8_t)rest->data[0];
    size_t size = code < 0x80 ? 1 : decode_long(*rest, &code);
    *rest = pt_text_after(*rest, size ? size : 1);
    return size ? code : PT_UTF8_REPLACEMENT;
}

void pt_utf8_add(pt_buffer *buffer, uint32_t code)
{
    static const uint8_t leads[] = {0, 0, 0xc0, 0xe0, 0xf0};
    if (!is_character(code))
        code = PT_UTF8_REPLACEMENT;
    size_t size = 1 + (size_t)(code >= 0x80) + (size_t)(code >= 0x800) + (size_t)(code >= 0x10000);
    char *to = pt_buffer_reserve(buffer, size);
    if (!to)
        return;
    for (size_t i = size - 1; i > 0; i--, code >>= 6)
        to[i] = (char)(0x80 | (code & 0x3f));
    to[0] = (char)(leads[size] | code);
    buffer->size += size;
}

size_t pt_utf8_count(pt_text text)
{
    size_t count = pt_ascii_prefix(text);
    for (text = pt_text_after(text, count); text.size; count++)
        pt_utf8_take(&text);
    return count;
}

size_t pt_utf8_width(pt_text text)
{
    size_t width = pt_ascii_prefix(text);
    for (text = pt_text_after(text, width); text.size;)
        width += pt_unicode_width(pt_utf8_take(&text));
    return width;
}

void pt_utf8_fold(pt_buffer *buffer, pt_text text)
{
    while (text.size) {
        size_t plain = pt_ascii_prefix(text);
        char *to = pt_buffer_reserve(buffer, plain);
        if (!to)
            return;
        for (size_t i = 0; i < plain; i++)
            to[i] = pt_lower(text.data[i]);
        buffer->size += plain;
        text = pt_text_after(text, plain);
        if (text.size)
            pt_unicode_fold_next(buffer, &text);
    }
}
