#include "base/unicode.h"

#include <stdlib.h>
#include <utf8proc.h>

enum {
    FIRST_ACCENT = 0x300,
    LAST_ACCENT = 0x36f,
    LONGEST_DECOMPOSITION = 18 /* in code points; Unicode guarantees it */
};

/* Small letters that Unicode does not decompose, but that people type more simply. They are sorted.
 */
static const struct {
    int32_t code;
    char plain[3];
} respellings[] = {
    {u'ß', "ss"}, {u'æ', "ae"}, {u'ð', "d"}, {u'ø', "o"}, {u'þ', "th"}, {u'đ', "d"},
    {u'ħ', "h"},  {u'ı', "i"},  {u'ŀ', "l"}, {u'ł', "l"}, {u'ŋ', "n"},  {u'œ', "oe"},
    {u'ŧ', "t"},  {u'ƀ', "b"},  {u'ƒ', "f"}, {u'ƶ', "z"}, {u'ǥ', "g"},  {u'ґ', "г"},
};

static const char *respelling_of(int32_t code)
{
    for (size_t i = 0; i < PT_COUNT(respellings) && respellings[i].code <= code; i++)
        if (respellings[i].code == code)
            return respellings[i].plain;
    return NULL;
}

unsigned pt_unicode_width(uint32_t code)
{
    if (code < FIRST_ACCENT)
        return 1;
    const utf8proc_property_t *property = utf8proc_get_property((int32_t)code);
    if (property->boundclass == UTF8PROC_BOUNDCLASS_V ||
        property->boundclass == UTF8PROC_BOUNDCLASS_T)
        return 0; /* a later part of a decomposed Hangul syllable */
    /* utf8proc gives no width to the spacing vowel signs of Indic scripts, but terminals do. */
    return property->category == UTF8PROC_CATEGORY_MC ? 1 : property->charwidth;
}

static size_t decompose(int32_t code, int32_t *parts, utf8proc_option_t options)
{
    utf8proc_ssize_t count = utf8proc_decompose_char(code, parts, LONGEST_DECOMPOSITION,
                                                     options | UTF8PROC_DECOMPOSE, NULL);
    return count > 0 && count <= LONGEST_DECOMPOSITION ? (size_t)count : 0;
}

/* Letters of scripts with no case, such as Hangul and kana, are not decomposed: their parts are no
 * accents. */
static bool has_case(int32_t code)
{
    utf8proc_category_t category = utf8proc_category(code);
    return category == UTF8PROC_CATEGORY_LU || category == UTF8PROC_CATEGORY_LL ||
           category == UTF8PROC_CATEGORY_LT;
}

/* The way through upper case turns a final sigma into the usual one. */
static int32_t lower(int32_t code)
{
    return utf8proc_tolower(utf8proc_toupper(code));
}

uint32_t pt_unicode_base(uint32_t code)
{
    int32_t parts[LONGEST_DECOMPOSITION];
    if (!has_case((int32_t)code) || !decompose((int32_t)code, parts, 0))
        return code;
    int32_t base = lower(parts[0]);
    const char *ascii = respelling_of(base);
    return ascii && !ascii[1] ? (uint32_t)ascii[0] : (uint32_t)base;
}

/* Takes a code point from *REST, or else one bad byte, for which it returns -1. */
static int32_t take_code(pt_text *rest)
{
    int32_t code = -1;
    utf8proc_ssize_t size =
        utf8proc_iterate((const uint8_t *)rest->data, (utf8proc_ssize_t)rest->size, &code);
    *rest = pt_text_after(*rest, size > 0 ? (size_t)size : 1);
    return size > 0 ? code : -1;
}

static void add_code(pt_buffer *out, int32_t code)
{
    uint8_t bytes[4];
    pt_buffer_add(out, bytes, (size_t)utf8proc_encode_char(code, bytes));
}

static void fold_letter(pt_buffer *out, int32_t code)
{
    int32_t parts[LONGEST_DECOMPOSITION];
    size_t count = decompose(code, parts, UTF8PROC_COMPAT | UTF8PROC_STRIPMARK);
    for (size_t i = 0; i < count; i++) {
        int32_t part = lower(parts[i]);
        const char *plain = respelling_of(part);
        if (plain)
            pt_buffer_add_string(out, plain);
        else if (part != u'·') /* the second part of the Catalan ŀ */
            add_code(out, part);
    }
}

/* Returns CODE composed with the characters that belong to it, which it takes from *REST. */
static int32_t compose(int32_t code, pt_text *rest)
{
    for (pt_text after = *rest; after.size; *rest = after) {
        int32_t pair[] = {code, take_code(&after)};
        if (pair[1] <= LAST_ACCENT ||
            utf8proc_normalize_utf32(pair, 2, UTF8PROC_COMPOSE | UTF8PROC_STABLE) != 1)
            break;
        code = pair[0];
    }
    return code;
}

void pt_unicode_fold_next(pt_buffer *out, pt_text *rest)
{
    char first = rest->data[0];
    int32_t code = take_code(rest);
    if (code < 0)
        pt_buffer_add_char(out, first);
    else if (has_case(code))
        fold_letter(out, code);
    else if (utf8proc_category(code) == UTF8PROC_CATEGORY_ZS)
        pt_buffer_add_char(out, ' ');
    else if (code != u'\u00ad' && pt_unicode_width((uint32_t)code))
        add_code(out, compose(code, rest));
}

static bool is_space(int32_t code)
{
    utf8proc_category_t category = utf8proc_category(code);
    return code <= ' ' || category == UTF8PROC_CATEGORY_ZS || category == UTF8PROC_CATEGORY_ZL ||
           category == UTF8PROC_CATEGORY_ZP;
}

/* The zero-width joiner and non-joiner stay, because Persian and Indic spelling needs them. */
static bool is_invisible(int32_t code)
{
    return utf8proc_category(code) == UTF8PROC_CATEGORY_CF && code != u'\u200c' &&
           code != u'\u200d';
}

static int32_t ascii_punctuation(int32_t code)
{
    if (utf8proc_category(code) == UTF8PROC_CATEGORY_PD || code == u'−')
        return '-';
    if (code == u'‘' || code == u'’' || code == u'ʼ')
        return '\'';
    return code == u'“' || code == u'”' || code == u'„' ? '"' : code;
}

/* Brings OUT from START on into NFC, unless it has bad bytes. */
static void compose_from(pt_buffer *out, size_t start)
{
    uint8_t *composed = NULL;
    utf8proc_ssize_t size =
        utf8proc_map((const uint8_t *)out->data + start, (utf8proc_ssize_t)(out->size - start),
                     &composed, UTF8PROC_STABLE | UTF8PROC_COMPOSE);
    out->failed |= size == UTF8PROC_ERROR_NOMEM;
    if (size >= 0) {
        out->size = start;
        pt_buffer_add(out, composed, (size_t)size);
    }
    free(composed);
}

bool pt_unicode_is_plain(pt_text text)
{
    char before = ' ';
    for (size_t i = 0; i < text.size; before = text.data[i++]) {
        uint8_t byte = (uint8_t)text.data[i];
        if (byte < ' ' || byte >= 0x80 || (byte == ' ' && before == ' '))
            return false;
    }
    return before != ' ' || text.size == 0;
}

void pt_unicode_normalize(pt_buffer *out, pt_text text, pt_punctuation punctuation)
{
    if (pt_unicode_is_plain(text)) {
        pt_buffer_add_text(out, text);
        return;
    }
    size_t start = out->size;
    bool may_compose = false;
    for (bool follows_space = false; text.size;) {
        char first = text.data[0];
        int32_t code = take_code(&text);
        if (code >= 0 && (is_space(code) || is_invisible(code))) {
            follows_space |= is_space(code) && out->size > start;
            continue;
        }
        if (follows_space)
            pt_buffer_add_char(out, ' ');
        follows_space = false;
        may_compose |= code >= FIRST_ACCENT;
        if (code < 0)
            pt_buffer_add_char(out, first);
        else
            add_code(out, punctuation == PT_ASCII_PUNCTUATION ? ascii_punctuation(code) : code);
    }
    if (may_compose && !out->failed)
        compose_from(out, start);
}
