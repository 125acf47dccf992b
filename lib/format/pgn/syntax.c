#include "format/pgn/syntax.h"

#include "game/result.h"
#include "notation/printed_move.h"

size_t pt_invisible_size(pt_text text)
{
    static const char *const blanks[] = {
        "\xc2\xa0",     "\xc2\xad", "\xef\xbb\xbf", "\xe2\x81\x9f", "\xe2\x81\xa0",
        "\xe3\x80\x80", "\xc2\x85", "\x7f",         "ï»¿",          "<br>",
        "<br/>",        "<br />",   "<BR>",
    };
    for (size_t i = 0; i < PT_COUNT(blanks); i++)
        if (text.data[0] == blanks[i][0] && pt_text_starts(text, blanks[i]))
            return strlen(blanks[i]);
    /* U+2000 to U+200F and U+2028 to U+202F: typographers' spaces and marks of direction. */
    unsigned last = text.size >= 3 ? (unsigned char)text.data[2] : 0;
    return pt_text_starts(text, "\xe2\x80") && (last - 0x80 < 16 || last - 0xa8 < 8) ? 3 : 0;
}

const char *pt_line_end(const char *at, const char *end)
{
    while (at < end && !pt_is_line_end(*at))
        at++;
    return at;
}

bool pt_starts_line(const char *start, const char *at)
{
    enum {
        WIDEST_INDENT = 256
    };
    const char *line = at;
    while (line > start && !pt_is_line_end(line[-1]))
        if (at - --line > WIDEST_INDENT)
            return false;
    return pt_skip_blanks(line, at) == at;
}

bool pt_has_blank_line(const char *start, const char *end)
{
    size_t feeds = 0;
    size_t returns = 0;
    for (; start < end; start++) {
        feeds += *start == '\n';
        returns += *start == '\r';
    }
    return feeds ? feeds > 1 : returns > 1;
}

static void take_blanks(pt_text *text)
{
    const char *end = text->data + text->size;
    *text = pt_text_between(pt_skip_blanks(text->data, end), end);
}

static size_t take_dots(pt_text *text)
{
    size_t dots = 0;
    for (pt_text rest = *text;; *text = rest) {
        take_blanks(&rest);
        if (pt_text_take(&rest, "."))
            dots++;
        else if (pt_text_take(&rest, "…"))
            dots += 3;
        else
            return dots;
    }
}

bool pt_take_move_number(pt_text *text, uint64_t *number, size_t *dots)
{
    pt_text digits = {text->data, 0};
    while (digits.size < text->size && pt_is_digit(text->data[digits.size]))
        digits.size++;
    *number = 0;
    if (digits.size && !pt_text_to_unsigned(digits, number))
        return false;
    pt_text rest = pt_text_after(*text, digits.size);
    *dots = take_dots(&rest);
    /* With no dot, a number stands alone and does not begin with 0, as castling does. */
    if (!*dots && (!digits.size || digits.data[0] == '0' ||
                   (rest.size && pt_skip_blanks(rest.data, rest.data + rest.size) == rest.data)))
        return false;
    *text = rest;
    return true;
}

static bool skip_english_move(pt_text *text)
{
    pt_text rest = *text;
    pt_move_spec spec;
    if (!pt_move_spec_take(&pt_english, &rest, &spec) || spec.kind == PT_SPEC_NULL ||
        (rest.size && pt_is_alphanumeric(rest.data[0])))
        return false;
    while (rest.size && !pt_is_space(rest.data[0]) && rest.data[0] != '{' && rest.data[0] != '(')
        rest = pt_text_after(rest, 1);
    take_blanks(&rest);
    *text = rest;
    return true;
}

static bool is_prose_word(pt_text word)
{
    for (size_t i = 0; i < word.size; i++)
        if (pt_is_digit(word.data[i]) || word.data[i] == '-')
            return false;
    return word.size >= 2 && pt_is_letter(word.data[0]) && pt_is_letter(word.data[1]);
}

/* Whether TEXT is like "Sf3 Sf6 2.": moves, even if they are not in English. */
static bool has_second_number(pt_text text)
{
    enum {
        LONGEST_MOVE = 16
    };
    pt_text head = {text.data, PT_MIN(text.size, 4 * LONGEST_MOVE)};
    pt_text first = pt_text_word(&head);
    bool has_digit = false;
    for (size_t i = 0; i < first.size; i++)
        has_digit |= pt_is_digit(first.data[i]);
    pt_text_word(&head);
    return has_digit && pt_text_starts(pt_text_word(&head), "2.");
}

bool pt_starts_moves(pt_text text, uint64_t *number)
{
    enum {
        LOOKAHEAD = 200
    };
    text.size = PT_MIN(text.size, LOOKAHEAD);
    size_t dots = 0;
    if (!pt_take_move_number(&text, number, &dots))
        *number = 0;
    take_blanks(&text);
    pt_text first = text;
    if (*number == 1 && dots && (pt_text_starts(text, "{") || pt_text_starts(text, "--")))
        return true;
    if (!skip_english_move(&text))
        return *number == 1 && has_second_number(first);
    pt_text next = text;
    if (*number == 1 && dots)
        return !is_prose_word(pt_text_word(&next)) || has_second_number(first);
    uint64_t second = 0;
    pt_result result = PT_UNFINISHED;
    /* A tag must count as the end of the text does, since a batch may end at a sync point. */
    bool is_last = text.size == 0 || (text.data[0] == '[' && pt_is_line_end(text.data[-1]));
    return is_last || skip_english_move(&next) || pt_result_take(&next, &result) ||
           (text.data[0] && strchr("{($", text.data[0])) ||
           (pt_take_move_number(&next, &second, &dots) && dots && second);
}

bool pt_turns_to_prose(pt_text text)
{
    enum {
        LOOKAHEAD = 120,
        FEW_MOVES = 7 /* in words, with their numbers */
    };
    pt_text line = pt_text_between(
        text.data, pt_line_end(text.data, text.data + PT_MIN(text.size, LOOKAHEAD)));
    size_t others = 0;
    size_t prose = 0;
    for (pt_text word; prose < 2 && others <= FEW_MOVES && (word = pt_text_word(&line)).size;) {
        if (memchr(word.data, '{', word.size) || memchr(word.data, ';', word.size))
            break;
        bool is_prose = is_prose_word(word) && pt_is_lower(word.data[0]);
        prose += is_prose;
        others += !is_prose && !prose;
    }
    return prose == 2;
}

bool pt_ends_with_result(pt_text text)
{
    static const char *const results[] = {"1-0", "0-1", "1/2-1/2", "*", "0-1/2", "1/2-0"};
    text = pt_text_trim(text);
    for (size_t i = 0; i < PT_COUNT(results); i++) {
        size_t size = strlen(results[i]);
        if (pt_text_ends(text, results[i]))
            return text.size == size || pt_is_space(text.data[text.size - size - 1]);
    }
    return false;
}

/* Whether TEXT has a word, or a rule such as "=====", and nothing that belongs to movetext. */
static bool is_heading(pt_text text)
{
    bool has_word = false;
    for (pt_text word; (word = pt_text_word(&text)).size;) {
        size_t run = 0;
        for (const char *at = word.data; at < word.data + word.size; at++) {
            pt_text rest = pt_text_between(at, text.data + text.size);
            pt_printed_move move;
            bool starts_word = at == word.data || at[-1] == '.' || at[-1] == '(';
            if (*at == '{' || *at == '}' || *at == ';' || *at == '%' ||
                (starts_word &&
                 pt_printed_move_take(&rest, PT_PRINTED_ALGEBRAIC | PT_PRINTED_DESCRIPTIVE, &move)))
                return false;
            run = pt_is_letter(*at) || (*at & 0x80) || strchr("=-_#~", *at) ? run + 1 : 0;
            has_word |= run >= 3;
        }
    }
    return has_word;
}

const char *pt_trailing_headings(pt_text movetext)
{
    enum {
        LONGEST_HEADINGS = 4096
    };
    movetext = pt_text_trim(movetext);
    const char *end = movetext.data + movetext.size;
    const char *limit = end - PT_MIN(movetext.size, LONGEST_HEADINGS);
    const char *headings = NULL;
    for (const char *at = end; at > limit;) {
        while (at > limit && !pt_is_space(at[-1]))
            at--;
        const char *word = at;
        while (at > limit && pt_is_space(at[-1]))
            at--;
        if (!pt_has_blank_line(at, word))
            continue;
        if (!is_heading(pt_text_between(word, end)))
            break;
        headings = word;
        end = at;
    }
    return headings;
}
