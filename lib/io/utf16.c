#include "io/utf16.h"

#include "base/bytes.h"
#include "base/utf8.h"

/* The mark of UTF-32LE starts with that of UTF-16LE, so it is tried first. */
enum {
    UTF32LE,
    UTF32BE,
    UTF16LE,
    UTF16BE
};

static const pt_unicode_form forms[] = {
    [UTF32LE] = {"UTF-32LE", PT_TEXT_INIT("\xff\xfe\0\0"), PT_TEXT_INIT("\n\0\0\0")},
    [UTF32BE] = {"UTF-32BE", PT_TEXT_INIT("\0\0\xfe\xff"), PT_TEXT_INIT("\0\0\0\n")},
    [UTF16LE] = {"UTF-16LE", PT_TEXT_INIT("\xff\xfe"), PT_TEXT_INIT("\n\0")},
    [UTF16BE] = {"UTF-16BE", PT_TEXT_INIT("\xfe\xff"), PT_TEXT_INIT("\0\n")},
};

static const pt_unicode_form *form_by_mark(pt_text bytes)
{
    for (size_t i = 0; i < PT_COUNT(forms); i++)
        if (pt_text_has_prefix(bytes, forms[i].mark))
            return &forms[i];
    return NULL;
}

static bool is_ascii_text(unsigned code)
{
    return (code >= ' ' && code < 0x7f) || (code >= '\t' && code <= '\r');
}

/* Whatever the language, moves and their numbers give runs of ASCII. */
static bool looks_like_utf16(pt_text head, uint16_t (*load)(const void *))
{
    size_t units = head.size / 2;
    size_t in_runs = 0;
    size_t controls = 0;
    bool after_ascii = false;
    for (size_t i = 0; i < units; i++) {
        unsigned unit = load(head.data + 2 * i);
        in_runs += is_ascii_text(unit) && after_ascii;
        controls += unit < ' ' && !is_ascii_text(unit) && unit != 0x1a; /* Ctrl-Z ends old files */
        after_ascii = is_ascii_text(unit);
    }
    return in_runs > units / 16 && controls <= units / 32;
}

/* Whether BYTES start with COUNT ASCII characters, each of WIDTH bytes, the lowest first. */
static bool starts_with_ascii(pt_text bytes, size_t count, size_t width)
{
    for (size_t i = 0; i < count * width; i++)
        if (i == bytes.size || (i % width ? bytes.data[i] : !is_ascii_text((uint8_t)bytes.data[i])))
            return false;
    return true;
}

/* Read as UTF-16, this would be a dozen CJK characters with no byte above 0x7e. */
static bool starts_8_bit_text(pt_text bytes)
{
    return starts_with_ascii(bytes, 24, 1) || pt_text_starts(bytes, "[Event \"") ||
           pt_text_starts(bytes, "[White \"");
}

const pt_unicode_form *pt_unicode_form_of(pt_text head)
{
    const pt_unicode_form *form = form_by_mark(head);
    if (form || !memchr(head.data, '\0', head.size) || starts_8_bit_text(head) ||
        pt_text_starts(head, PT_UTF8_MARK))
        return form;
    /* Shifted by one byte, each byte order looks like the other, so the first byte decides. */
    if (looks_like_utf16(head, pt_load_le16) && head.data[0] != '\0')
        return &forms[UTF16LE];
    return looks_like_utf16(head, pt_load_be16) ? &forms[UTF16BE] : NULL;
}

/* The offset of a mark of UTF-16 that starts a line of BEFORE or nearly ends it; or else its size.
 */
static size_t find_mark(pt_text before)
{
    for (size_t at = 0; at < before.size; at++) {
        if (at && before.data[at - 1] != '\n' && before.size - at > 3)
            continue;
        const pt_unicode_form *form = form_by_mark(pt_text_after(before, at));
        if (form == &forms[UTF16LE] || form == &forms[UTF16BE])
            return at;
    }
    return before.size;
}

size_t pt_utf16_find_start(pt_text bytes)
{
    const char *end = bytes.data + bytes.size;
    for (const char *nul = bytes.data; (nul = memchr(nul, '\0', (size_t)(end - nul))); nul++) {
        if (!starts_with_ascii(pt_text_between(nul + 1, end), 6, 2))
            continue;
        size_t at = (size_t)(nul - bytes.data);
        size_t mark = find_mark((pt_text){bytes.data, at});
        if (mark < at)
            return mark;
        /* A file starts on a new line, and in UTF-16LE its first NUL follows a character. */
        return at == 0 || nul[-1] == '\n' ? at : at - 1;
    }
    return bytes.size;
}

size_t pt_utf16_find_end(pt_text bytes, const pt_unicode_form *form)
{
    for (size_t at = 2; at < bytes.size; at += 2) {
        pt_text rest = pt_text_after(bytes, at);
        bool starts_line = memcmp(rest.data - 2, form->newline.data, 2) == 0;
        if (starts_line ? form_by_mark(rest) || pt_text_starts(rest, PT_UTF8_MARK) ||
                              starts_8_bit_text(rest)
                        : pt_text_starts(rest, "[Event \""))
            return at;
    }
    return bytes.size;
}
