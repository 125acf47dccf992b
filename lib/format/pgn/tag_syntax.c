/* Finds where a tag starts and ends, even if its quotes or brackets are missing or unescaped. */
#include "format/pgn/syntax.h"

enum {
    LONGEST_NAME = 255
};

static bool is_name_char(char c)
{
    return pt_is_letter(c) || pt_is_digit(c) || c == '_';
}

static const char *skip_spaces(const char *at, const char *end)
{
    while (at < end) {
        size_t size = pt_is_space(*at) && !pt_is_line_end(*at);
        if (*at & 0x80)
            size = pt_invisible_size(pt_text_between(at, end));
        if (!size)
            break;
        at += size;
    }
    return at;
}

static bool is_common_name(pt_text name)
{
    static const char *const names[] = {"Event", "Site", "Date",  "Round",  "White",
                                        "Black", "FEN",  "SetUp", "Result", "Variant"};
    for (size_t i = 0; i < PT_COUNT(names); i++)
        if (pt_text_is(name, names[i]))
            return true;
    return false;
}

/* A word processor may have curled the quotes. */
static size_t quote_size(const char *at, const char *end)
{
    static const char *const quotes[] = {"\"", "“", "”", "„"};
    for (size_t i = 0; i < PT_COUNT(quotes); i++)
        if (pt_text_starts(pt_text_between(at, end), quotes[i]))
            return strlen(quotes[i]);
    return 0;
}

/* Reads "[Name " and returns what follows, or NULL. */
static const char *after_name(pt_text text, pt_text *name)
{
    const char *end = text.data + text.size;
    if (!pt_text_starts(text, "["))
        return NULL;
    const char *at = skip_spaces(text.data + 1, end);
    *name = (pt_text){at, 0};
    while (at + name->size < end && name->size <= LONGEST_NAME && is_name_char(at[name->size]))
        name->size++;
    return name->size && name->size <= LONGEST_NAME ? skip_spaces(at + name->size, end) : NULL;
}

bool pt_starts_tag(pt_text text)
{
    pt_text name;
    const char *end = text.data + text.size;
    const char *at = after_name(text, &name);
    if (!at || !pt_is_letter(name.data[0]))
        return false;
    if (quote_size(at, end))
        return true;
    /* "[White wins]" is prose, but no note to a game begins "[Event". */
    return pt_text_is(name, "Event") || (is_common_name(name) && at == end);
}

/* Whether a tag can end just before AT. It cannot if a later "] on the line is its real end. */
static bool can_end_before(const char *at, const char *end)
{
    at = skip_spaces(at, end);
    if (at == end || pt_is_line_end(*at) || pt_is_digit(*at) || *at == '{' || *at == '<' ||
        *at == '*' || pt_starts_tag(pt_text_between(at, end)))
        return true;
    enum {
        LONGEST_REST = 1024
    };
    const char *line_end = pt_line_end(at, at + PT_MIN(end - at, LONGEST_REST));
    return !pt_text_ends(pt_text_trim(pt_text_between(at, line_end)), "\"]");
}

/* Looks along the line for the quote and bracket that close the value, or for a bracket that
 * another tag follows. Sets the value's size, and returns the end of the tag or NULL. */
static const char *find_close(pt_raw_tag *raw, const char *end)
{
    const char *start = raw->tag.value.data;
    bool curled = start[-1] != '"';
    for (const char *at = start; at < end && !pt_is_line_end(*at); at++) {
        raw->tag.value = pt_text_between(start, at);
        if (*at == '\\' && raw->has_escapes && at + 1 < end && (at[1] == '"' || at[1] == '\\')) {
            at++;
            continue;
        }
        size_t quote = *at == '"' ? 1 : curled ? quote_size(at, end) : 0;
        const char *bracket = quote ? skip_spaces(at + quote, end) : at;
        if (bracket == end || *bracket != ']')
            continue;
        if (quote && can_end_before(bracket + 1, end))
            return bracket + 1;
        pt_text name;
        const char *next = after_name(pt_text_between(skip_spaces(at + 1, end), end), &name);
        if (!quote && next && next + 1 < end && *next == '"' && next[1] != ']' &&
            is_common_name(name)) {
            /* In `\"]`, the backslash was no escape after all. */
            raw->error = PT_TAG_LACKS_QUOTE;
            return at > start && at[-1] == '"' ? NULL : at + 1;
        }
    }
    return NULL;
}

/* Guesses the end of a value whose line has no closing quote and bracket. */
static const char *guess_close(pt_raw_tag *raw, const char *end)
{
    const char *start = raw->tag.value.data;
    const char *line_end = pt_line_end(start, end);
    pt_text line = pt_text_between(start, line_end);
    while (line.size && pt_is_space(line.data[line.size - 1]))
        line.size--;

    const char *next = pt_skip_blanks(line_end, end);
    pt_text next_line = pt_text_trim(pt_text_between(next, pt_line_end(next, end)));
    if (pt_text_ends(next_line, "\"]") && !pt_text_starts(next_line, "[") &&
        !pt_text_ends(line, "]") && !pt_ends_with_result(line)) {
        raw->error = PT_TAG_WRAPPED;
        raw->tag.value = pt_text_between(start, next_line.data + next_line.size - 2);
        return next_line.data + next_line.size;
    }
    const char *bracket =
        pt_text_ends(line, "]") ? line.data + line.size - 1 : memchr(line.data, ']', line.size);
    if (bracket) {
        raw->error = PT_TAG_LACKS_QUOTE;
        raw->tag.value = pt_text_between(start, bracket);
        return bracket + 1;
    }
    raw->error = PT_TAG_LACKS_BRACKET;
    const char *quote = memrchr(line.data, '"', line.size);
    raw->tag.value = quote ? pt_text_between(start, quote) : line;
    return quote ? quote + 1 : line_end;
}

/* Names such as "White Elo" or "Best?" are against the standard, but their tags are clear. */
static const char *after_nonstandard_name(pt_text text, pt_text *name)
{
    const char *end = text.data + text.size;
    const char *at = text.data + 1;
    while (at < end && !pt_is_line_end(*at) && !(*at && strchr("\"[{\\", *at)))
        at++;
    *name = pt_text_trim(pt_text_between(text.data + 1, at));
    bool is_name = name->size && (is_name_char(name->data[0]) || (name->data[0] & 0x80));
    /* An opening quote follows a space, and the close of the tag does not follow it. */
    bool opens = at + 1 < end && *at == '"' && at[-1] == ' ' && at[1] != ']';
    return is_name && opens ? at : NULL;
}

static const char *read_unquoted(pt_raw_tag *raw, const char *at, const char *end)
{
    raw->tag.value = (pt_text){at, 0};
    const char *after = guess_close(raw, end);
    if (raw->error == PT_TAG_LACKS_BRACKET && !is_common_name(raw->tag.name))
        return NULL;
    raw->tag.value = pt_text_trim(raw->tag.value);
    raw->tag.value.size -= pt_text_ends(raw->tag.value, "\"");
    if (raw->tag.value.size >= 2 && pt_text_starts(raw->tag.value, "'") &&
        pt_text_ends(raw->tag.value, "'"))
        raw->tag.value = (pt_text){raw->tag.value.data + 1, raw->tag.value.size - 2};
    return after;
}

static const char *read_quoted(pt_raw_tag *raw, const char *at, const char *end)
{
    raw->tag.value = (pt_text){at, 0};
    const char *after = NULL;
    for (int escapes = 1; escapes >= 0 && !after; escapes--) {
        raw->has_escapes = escapes;
        raw->error = PT_TAG_WELL_FORMED;
        after = find_close(raw, end);
    }
    if (after)
        return after;
    raw->has_escapes = true;
    return guess_close(raw, end);
}

/* Takes a tag that lacks its [. Text that was copied with the mouse often starts so. */
static bool take_unopened_tag(pt_text *text, pt_raw_tag *raw)
{
    const char *end = text->data + text->size;
    const char *at = text->data;
    while (at < end && is_name_char(*at))
        at++;
    pt_text name = pt_text_between(text->data, at);
    if (!name.size || !pt_is_upper(name.data[0]) ||
        !pt_text_starts(pt_text_between(at, end), " \""))
        return false;
    *raw = (pt_raw_tag){.tag.name = name};
    const char *after = read_quoted(raw, at + 2, end);
    if (raw->error != PT_TAG_WELL_FORMED)
        return false;
    raw->error = PT_TAG_LACKS_OPENING;
    *text = pt_text_between(after, end);
    return true;
}

bool pt_take_tag(pt_text *text, pt_raw_tag *raw)
{
    if (!pt_text_starts(*text, "["))
        return take_unopened_tag(text, raw);
    const char *end = text->data + text->size;
    *raw = (pt_raw_tag){.error = PT_TAG_WELL_FORMED};
    const char *at = after_name(*text, &raw->tag.name);
    if (at && quote_size(pt_skip_blanks(at, end), end))
        at = pt_skip_blanks(at, end);
    const char *last = at ? at : text->data + 1;
    if (last == end || pt_is_line_end(*last)) {
        *raw = (pt_raw_tag){{at ? raw->tag.name : (pt_text){last, 0}, {last, 0}},
                            .error = PT_TAG_LACKS_BRACKET};
        *text = pt_text_between(last, end);
        return true;
    }
    /* A curled quote that touches the name may be a part of it. */
    bool opens_value = at && quote_size(at, end) && (*at == '"' || !is_name_char(at[-1]));
    pt_text odd_name;
    const char *odd = opens_value ? NULL : after_nonstandard_name(*text, &odd_name);
    if (odd) {
        raw->tag.name = odd_name;
        at = odd;
    }
    const char *after = NULL;
    if (at && quote_size(at, end))
        after = read_quoted(raw, at + quote_size(at, end), end);
    else if (at && pt_is_upper(raw->tag.name.data[0]))
        after = read_unquoted(raw, at, end);
    if (after)
        *text = pt_text_between(after, end);
    return after != NULL;
}
