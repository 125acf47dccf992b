#include "select/tokenizer.h"

#include "base/utf8.h"

static bool is_word_char(char c)
{
    return pt_is_letter(c) || pt_is_digit(c) || c == '_';
}

static size_t span_of(pt_text text, size_t from, bool (*belongs)(char))
{
    while (from < text.size && belongs(text.data[from]))
        from++;
    return from;
}

static size_t number_size(pt_text text)
{
    size_t size = span_of(text, 0, pt_is_digit);
    bool has_fraction =
        size + 1 < text.size && text.data[size] == '.' && pt_is_digit(text.data[size + 1]);
    return has_fraction ? span_of(text, size + 1, pt_is_digit) : size;
}

/* The size of the string at the start of TEXT, including both quotes; 0 if it is not closed. */
static size_t string_size(pt_text text)
{
    for (size_t i = 1; i < text.size; i += text.data[i] == '\\' ? 2 : 1)
        if (text.data[i] == text.data[0])
            return i + 1;
    return 0;
}

static size_t symbol_size(pt_text text)
{
    static const char *const pairs[] = {"==", "!=", "<=", ">=", "!~", "..", "&&", "||", "=~"};
    for (size_t i = 0; i < PT_COUNT(pairs); i++)
        if (pt_text_starts(text, pairs[i]))
            return 2;
    pt_text rest = text;
    pt_utf8_take(&rest);
    return text.size - rest.size;
}

static bool is_within_line(char c)
{
    return c != '\n';
}

static pt_lexeme first_lexeme(pt_text text)
{
    if (!text.size)
        return (pt_lexeme){PT_LEXEME_END, text};
    if (number_size(text))
        return (pt_lexeme){PT_LEXEME_NUMBER, {text.data, number_size(text)}};
    if (is_word_char(text.data[0]))
        return (pt_lexeme){PT_LEXEME_WORD, {text.data, span_of(text, 0, is_word_char)}};
    if (text.data[0] != '"' && text.data[0] != '\'')
        return (pt_lexeme){PT_LEXEME_SYMBOL, {text.data, symbol_size(text)}};
    size_t size = string_size(text);
    return size ? (pt_lexeme){PT_LEXEME_STRING, {text.data, size}}
                : (pt_lexeme){PT_LEXEME_OPEN_QUOTE, text};
}

pt_lexeme pt_lexeme_take(pt_text *rest)
{
    size_t start = span_of(*rest, 0, pt_is_space);
    while (start < rest->size && rest->data[start] == '#')
        start = span_of(*rest, span_of(*rest, start, is_within_line), pt_is_space);
    pt_lexeme token = first_lexeme(pt_text_after(*rest, start));
    *rest = pt_text_after(*rest, start + token.text.size);
    return token;
}

bool pt_lexeme_take_if(pt_text *rest, const char *spelling)
{
    pt_text after = *rest;
    bool found = pt_text_is(pt_lexeme_take(&after).text, spelling);
    if (found)
        *rest = after;
    return found;
}

int pt_lexeme_nesting(pt_lexeme token)
{
    return (pt_text_is(token.text, "(") || pt_text_is(token.text, "[")) -
           (pt_text_is(token.text, ")") || pt_text_is(token.text, "]"));
}
