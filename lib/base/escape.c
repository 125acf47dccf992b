#include "base/escape.h"

#include "base/utf8.h"

/* A character that may need escaping, or one invalid byte. */
typedef struct character {
    uint32_t code;
    pt_text bytes;
} character;

typedef void escaper(pt_buffer *buffer, character next);

/* The bit for C in a bit set of the 32 characters from space to question mark. */
#define MARK(c) (UINT32_C(1) << ((c) - ' '))

/* Copies printable ASCII. It calls ESCAPE for a backslash, for the characters in the set MARKS,
 * and for everything that is not printable ASCII. */
PT_HOT_INLINE void escape_text(pt_buffer *buffer, pt_text text, uint32_t marks, escaper *escape)
{
    while (text.size) {
        size_t plain = 0;
        for (; plain < text.size; plain++) {
            uint8_t c = (uint8_t)text.data[plain];
            if (c < ' ' || c > '~' || c == '\\' || (c <= '?' && (marks & MARK(c))))
                break;
        }
        pt_buffer_add(buffer, text.data, plain);
        text = pt_text_after(text, plain);
        if (text.size) {
            const char *start = text.data;
            uint32_t code = pt_utf8_take(&text);
            escape(buffer, (character){code, pt_text_between(start, text.data)});
        }
    }
}

static bool is_bad_byte(character next)
{
    return next.code == PT_UTF8_REPLACEMENT && next.bytes.size == 1;
}

static bool is_control(uint32_t code)
{
    return code < ' ' || (code >= 0x7f && code < 0xa0) || code == 0x61c || code == 0x200e ||
           code == 0x200f || (code >= 0x2028 && code <= 0x202e) ||
           (code >= 0x2066 && code <= 0x2069);
}

static void add_hex(pt_buffer *buffer, const char *prefix, uint32_t value, int digits)
{
    pt_buffer_add_string(buffer, prefix);
    while (digits--)
        pt_buffer_add_char(buffer, "0123456789abcdef"[value >> (4 * digits) & 15]);
}

/* The short escapes, such as \n, that JSON and C share. */
static const char *short_escape(uint32_t code)
{
    switch (code) {
    case '\t':
        return "\\t";
    case '\n':
        return "\\n";
    case '\r':
        return "\\r";
    default:
        return NULL;
    }
}

static void escape_for_json(pt_buffer *buffer, character next)
{
    const char *known = short_escape(next.code);
    if (known) {
        pt_buffer_add_string(buffer, known);
    } else if (next.code == '"' || next.code == '\\') {
        pt_buffer_add_char(buffer, '\\');
        pt_buffer_add_text(buffer, next.bytes);
    } else if (next.code < 0x80 || is_control(next.code)) {
        add_hex(buffer, "\\u", next.code, 4);
    } else {
        pt_utf8_add(buffer, next.code);
    }
}

void pt_escape_json(pt_buffer *buffer, pt_text text)
{
    pt_buffer_add_char(buffer, '"');
    escape_text(buffer, text, MARK('"'), escape_for_json);
    pt_buffer_add_char(buffer, '"');
}

static void escape_for_html(pt_buffer *buffer, character next)
{
    static const char *const entities[] = {
        ['"'] = "&quot;", ['&'] = "&amp;", ['\''] = "&#39;", ['<'] = "&lt;", ['>'] = "&gt;"};
    uint32_t code = next.code;
    bool forbidden = (code < ' ' && !short_escape(code)) || code == 0xfffe || code == 0xffff;
    if (code < PT_COUNT(entities) && entities[code])
        pt_buffer_add_string(buffer, entities[code]);
    else
        pt_utf8_add(buffer, forbidden ? PT_UTF8_REPLACEMENT : code);
}

void pt_escape_html(pt_buffer *buffer, pt_text text)
{
    uint32_t marks = MARK('"') | MARK('&') | MARK('\'') | MARK('<') | MARK('>');
    escape_text(buffer, text, marks, escape_for_html);
}

static void escape_for_terminal(pt_buffer *buffer, character next)
{
    const char *known = short_escape(next.code);
    if (known)
        pt_buffer_add_string(buffer, known);
    else if (!is_control(next.code) && !is_bad_byte(next))
        pt_buffer_add_text(buffer, next.bytes);
    else if (next.bytes.size == 1)
        add_hex(buffer, "\\x", (uint8_t)next.bytes.data[0], 2);
    else
        add_hex(buffer, "\\u", next.code, 4);
}

void pt_escape_terminal(pt_buffer *buffer, pt_text text)
{
    escape_text(buffer, text, 0, escape_for_terminal);
}
