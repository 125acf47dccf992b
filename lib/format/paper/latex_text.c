#include "format/paper/latex_text.h"

#include "base/unicode.h"
#include "base/utf8.h"

enum {
    SOURCE_LINE = 72, /* bytes; TeX cannot read a line of any length */
    LONG_WORD = 24    /* characters; a longer word, such as a URL, may not fit in a column */
};

static const char *command_for(uint32_t code)
{
    static const char *const commands[128] = {
        ['\\'] = "\\textbackslash{}",
        ['^'] = "\\textasciicircum{}",
        ['~'] = "\\textasciitilde{}",
        ['`'] = "\\textasciigrave{}",
        ['{'] = "\\{",
        ['}'] = "\\}",
        ['$'] = "\\$",
        ['&'] = "\\&",
        ['#'] = "\\#",
        ['_'] = "\\_",
        ['%'] = "\\%",
    };
    return code < PT_COUNT(commands) ? commands[code] : NULL;
}

static bool is_control(uint32_t code)
{
    return code < ' ' || (code >= 0x7f && code < 0xa0);
}

void pt_escape_latex(pt_buffer *out, pt_text text)
{
    /* pdfLaTeX cannot put a combining accent on the letter before it. */
    pt_buffer composed = {0};
    pt_unicode_normalize(&composed, text, PT_KEEP_PUNCTUATION);
    size_t line_start = out->size;
    size_t word = 0;
    uint32_t last = 0;
    for (pt_text rest = pt_buffer_text(&composed); rest.size;) {
        uint32_t code = pt_utf8_take(&rest);
        if (is_control(code))
            continue;
        word = code == ' ' ? 0 : word + 1;
        if (word > LONG_WORD && word % 4 == 1) {
            pt_buffer_add_string(out, "\\allowbreak\n");
            line_start = out->size;
        }
        /* The fonts would join two of these into a dash or a quotation mark. */
        if (code == last && code < 0x80 && strchr("-<>,'", (int)code))
            pt_buffer_add_string(out, "{\\kern0pt}");
        if (code == ' ' && last != ' ' && out->size - line_start > SOURCE_LINE) {
            pt_buffer_add_char(out, '\n');
            line_start = out->size;
        } else if (command_for(code)) {
            pt_buffer_add_string(out, command_for(code));
        } else {
            pt_utf8_add(out, code);
        }
        last = code;
    }
    out->failed |= composed.failed;
    pt_buffer_free(&composed);
}
