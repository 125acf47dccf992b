#include "base/buffer.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

bool pt_array_grow(void *items_address, size_t *capacity, size_t needed, size_t item_size)
{
    size_t count = PT_MAX(needed, *capacity + *capacity / 2 + 16);
    if (count > PTRDIFF_MAX / item_size)
        return false;
    void *items = NULL;
    memcpy(&items, items_address, sizeof items);
    items = realloc(items, count * item_size);
    if (!items)
        return false;
    memcpy(items_address, &items, sizeof items);
    *capacity = count;
    return true;
}

void pt_buffer_free(pt_buffer *buffer)
{
    free(buffer->data);
    *buffer = (pt_buffer){0};
}

char *pt_buffer_grow(pt_buffer *buffer, size_t room)
{
    if (buffer->failed || room >= SIZE_MAX - buffer->size ||
        !PT_RESERVE(buffer->data, buffer->capacity, buffer->size + room + 1)) {
        buffer->failed = true;
        return NULL;
    }
    return buffer->data + buffer->size;
}

void pt_buffer_add_repeated(pt_buffer *buffer, char c, size_t count)
{
    char *to = pt_buffer_reserve(buffer, count);
    if (to) {
        memset(to, c, count);
        buffer->size += count;
    }
}

char *pt_write_unsigned(char *to, uint64_t value)
{
    char *end = to + 1;
    for (uint64_t rest = value; rest >= 10; rest /= 10)
        end++;
    for (char *digit = end; digit > to; value /= 10)
        *--digit = (char)('0' + value % 10);
    return end;
}

void pt_buffer_add_unsigned(pt_buffer *buffer, uint64_t value)
{
    char *to = pt_buffer_reserve(buffer, 20);
    if (to)
        pt_buffer_commit(buffer, pt_write_unsigned(to, value));
}

void pt_buffer_add_number(pt_buffer *buffer, double value, int decimals)
{
    uint64_t scale = 1;
    for (int i = 0; i < decimals; i++)
        scale *= 10;
    double scaled = fabs(value) * (double)scale + 0.5;
    if (!(scaled < 1e18)) {
        pt_buffer_printf(buffer, "%.0f", value);
        return;
    }
    uint64_t units = (uint64_t)scaled;
    if (value < 0 && units)
        pt_buffer_add_char(buffer, '-');
    pt_buffer_add_unsigned(buffer, units / scale);
    units %= scale;
    if (units)
        pt_buffer_add_char(buffer, '.');
    for (scale /= 10; units && scale; scale /= 10) {
        pt_buffer_add_char(buffer, (char)('0' + units / scale));
        units %= scale;
    }
}

void pt_buffer_vprintf(pt_buffer *buffer, const char *format, va_list arguments)
{
    va_list again;
    va_copy(again, arguments);
    int size = vsnprintf(NULL, 0, format, again);
    va_end(again);
    char *to = size < 0 ? NULL : pt_buffer_reserve(buffer, (size_t)size + 1);
    if (to && vsnprintf(to, (size_t)size + 1, format, arguments) == size)
        buffer->size += (size_t)size;
    else
        buffer->failed = true;
}

void pt_buffer_printf(pt_buffer *buffer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    pt_buffer_vprintf(buffer, format, arguments);
    va_end(arguments);
}

const char *pt_buffer_string(pt_buffer *buffer)
{
    char *end = pt_buffer_reserve(buffer, 1);
    if (!end || buffer->failed)
        return "";
    *end = '\0';
    return buffer->data;
}
