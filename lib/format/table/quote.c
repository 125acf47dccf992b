#include "format/table/quote.h"

#include <limits.h>

#include "base/escape.h"

enum {
    IN_TSV = 1,
    IN_CSV = 2,
    IN_MARKDOWN = 4
};

/* For each byte, the set of formats in which it must be escaped or quoted. */
static const uint8_t special[UCHAR_MAX + 1] = {
    ['\t'] = IN_TSV,          ['\n'] = IN_TSV | IN_CSV | IN_MARKDOWN,
    ['\r'] = IN_TSV | IN_CSV, ['\\'] = IN_TSV | IN_MARKDOWN,
    ['"'] = IN_CSV,           [','] = IN_CSV,
    ['|'] = IN_MARKDOWN,      ['*'] = IN_MARKDOWN,
    ['_'] = IN_MARKDOWN,      ['`'] = IN_MARKDOWN,
    ['['] = IN_MARKDOWN,      [']'] = IN_MARKDOWN,
    ['<'] = IN_MARKDOWN,      ['>'] = IN_MARKDOWN,
    ['&'] = IN_MARKDOWN,      ['~'] = IN_MARKDOWN,
    ['$'] = IN_MARKDOWN};

static size_t ordinary_prefix(pt_text text, unsigned format)
{
    size_t size = 0;
    while (size < text.size && !(special[(uint8_t)text.data[size]] & format))
        size++;
    return size;
}

/* Copies *TEXT up to its next byte that is special in FORMAT, and takes and yields that byte.
 * Yields NUL at the end. */
static inline char copy_to_special(pt_buffer *out, pt_text *text, unsigned format, bool visible)
{
    pt_text ordinary = {text->data, ordinary_prefix(*text, format)};
    if (visible)
        pt_escape_terminal(out, ordinary);
    else
        pt_buffer_add_text(out, ordinary);
    if (ordinary.size == text->size)
        return '\0';
    *text = pt_text_after(*text, ordinary.size + 1);
    return ordinary.data[ordinary.size];
}

void pt_quote_aligned(pt_buffer *out, pt_text text, const pt_table_style *style)
{
    (void)style;
    pt_escape_terminal(out, text);
}

void pt_quote_tsv(pt_buffer *out, pt_text text, const pt_table_style *style)
{
    for (char c = 0; (c = copy_to_special(out, &text, IN_TSV, style->terminal));) {
        if (c == '\\')
            pt_buffer_add_string(out, "\\\\");
        else
            pt_escape_terminal(out, (pt_text){&c, 1});
    }
}

static bool is_formula(pt_text text)
{
    size_t spaces = 0;
    for (; spaces < text.size && pt_is_space(text.data[spaces]); spaces++)
        if (text.data[spaces] == '\t' || text.data[spaces] == '\r')
            return true;
    text = pt_text_after(text, spaces);
    if (pt_text_starts(text, "=") || pt_text_starts(text, "@"))
        return true;
    double number = 0;
    return (pt_text_starts(text, "+") || pt_text_starts(text, "-")) && !pt_text_is(text, "-") &&
           !pt_text_to_number(text, &number);
}

void pt_quote_csv(pt_buffer *out, pt_text text, const pt_table_style *style)
{
    bool quoted = ordinary_prefix(text, IN_CSV) < text.size;
    if (quoted)
        pt_buffer_add_char(out, '"');
    if (!style->raw && is_formula(text))
        pt_buffer_add_char(out, '\'');
    if (!quoted && !style->terminal) {
        pt_buffer_add_text(out, text);
        return;
    }
    for (char c = 0; (c = copy_to_special(out, &text, IN_CSV, style->terminal));) {
        if (c == '\r' && style->terminal)
            pt_buffer_add_string(out, "\\r");
        else
            pt_buffer_add_repeated(out, c, c == '"' ? 2 : 1);
    }
    if (quoted)
        pt_buffer_add_char(out, '"');
}

void pt_quote_json(pt_buffer *out, pt_text text, const pt_table_style *style)
{
    (void)style;
    pt_escape_json(out, text);
}

void pt_quote_markdown(pt_buffer *out, pt_text text, const pt_table_style *style)
{
    (void)style;
    const char *start = text.data;
    for (char c = 0; (c = copy_to_special(out, &text, IN_MARKDOWN, true));) {
        if (c == '\n') {
            pt_buffer_add_string(out, "<br>");
            continue;
        }
        /* Inside a word, as in last_year, an underscore has no meaning in Markdown. */
        if (c != '_' || text.data - start < 2 || !pt_is_alphanumeric(text.data[-2]) ||
            text.size == 0 || !pt_is_alphanumeric(text.data[0]))
            pt_buffer_add_char(out, '\\');
        pt_buffer_add_char(out, c);
    }
}
