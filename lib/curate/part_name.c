#include "curate/part_name.h"

#include "base/unicode.h"
#include "base/utf8.h"

/* Any character above ASCII is allowed, except controls, spaces, direction marks and characters
 * with no width. */
static bool is_visible(uint32_t code)
{
    bool is_layout = (code >= 0x2000 && code <= 0x206f) || code == 0x1680 || code == 0x3000;
    bool is_accent = code >= 0x300 && code <= 0x36f;
    return code > 0xa0 && code != PT_UTF8_REPLACEMENT && !is_layout &&
           (is_accent || pt_unicode_width(code) > 0);
}

static bool is_safe(uint32_t code, bool follows_safe, pt_text rest)
{
    if (code >= 0x80)
        return is_visible(code);
    if (code == '.')
        return follows_safe && rest.size && pt_is_alphanumeric(rest.data[0]);
    return pt_is_alphanumeric((char)code) || code == '-' || code == '+' || code == '_';
}

/* Each run of other characters becomes one underscore, or at either end nothing. */
static void add_safely(pt_buffer *name, pt_text text, size_t room)
{
    size_t start = name->size;
    bool follows_safe = false;
    while (text.size) {
        uint32_t code = pt_utf8_take(&text);
        bool safe = is_safe(code, follows_safe, text);
        size_t before = name->size;
        if (safe && !follows_safe && before > start)
            pt_buffer_add_char(name, '_');
        if (safe)
            pt_utf8_add(name, code);
        if (name->size - start > room - (code == '.')) {
            name->size = before;
            break;
        }
        follows_safe = safe;
    }
    if (name->size == start)
        pt_buffer_add_char(name, '_');
}

void pt_part_name_add(pt_buffer *name, const pt_cell *values, size_t count, pt_buffer *scratch)
{
    enum {
        MIN_ROOM = 8
    };
    size_t start = name->size;
    size_t shown = PT_MIN(count, (size_t)PT_PART_NAME_MAX / MIN_ROOM);
    for (size_t i = 0; i < shown; i++) {
        scratch->size = 0;
        if (values[i].kind == PT_CELL_MISSING)
            pt_buffer_add_string(scratch, "unknown");
        pt_cell_format(scratch, &values[i]);
        if (i)
            pt_buffer_add_char(name, '-');
        size_t left = PT_PART_NAME_MAX - (name->size - start);
        add_safely(name, pt_buffer_text(scratch), left - (shown - 1 - i) * MIN_ROOM);
    }
    name->failed |= scratch->failed;
}
