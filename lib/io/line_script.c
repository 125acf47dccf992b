#include "io/line_script.h"

#include "base/utf8.h"

/* Takes the text up to the end of the next PART that is not ASCII from *REST. */
PT_HOT_INLINE bool take_non_ascii(pt_text *rest, pt_text *part, bool (*is_separator)(char c))
{
    size_t start = pt_ascii_prefix(*rest);
    if (start == rest->size)
        return false;
    size_t end = start;
    while (start && !is_separator(rest->data[start - 1]))
        start--;
    while (end < rest->size && !is_separator(rest->data[end]))
        end++;
    *part = (pt_text){rest->data + start, end - start};
    *rest = pt_text_after(*rest, end);
    return true;
}

static bool ends_line(char c)
{
    return c == '\n' || c == '\r';
}

/* The second byte of a character in GBK, Big5 or Shift JIS may be ASCII, but is never below '0'. */
static bool ends_word(char c)
{
    return (uint8_t)c < '0';
}

bool pt_take_non_ascii_line(pt_text *rest, pt_text *line)
{
    return take_non_ascii(rest, line, ends_line);
}

bool pt_take_non_ascii_word(pt_text *rest, pt_text *word)
{
    return take_non_ascii(rest, word, ends_word);
}

static pt_line_script script_of_word(pt_text word)
{
    size_t letters = 0;
    size_t accents = 0;
    size_t digits = 0;
    size_t run = 0;
    size_t longest_run = 0;
    for (size_t i = 0; i < word.size; i++) {
        uint8_t byte = (uint8_t)word.data[i];
        letters += pt_is_letter(word.data[i]);
        digits += pt_is_digit(word.data[i]);
        accents += byte >= 0xc0;
        /* A repeated sign, such as "···", is not a word. */
        bool repeats_sign = run && byte < 0xc0 && word.data[i - 1] == word.data[i];
        run = byte > 0xa0 ? run + !repeats_sign : 0;
        longest_run = PT_MAX(longest_run, run);
    }
    if (longest_run >= 4 || (longest_run == 3 && accents >= 2 && letters == 0))
        return PT_LINE_NON_LATIN;
    return accents && letters >= 2 && !digits ? PT_LINE_LATIN : PT_LINE_SIGNS;
}

bool pt_is_mostly_utf8(pt_text line)
{
    size_t valid = 0;
    size_t invalid = 0;
    pt_text_take(&line, PT_UTF8_MARK); /* editors leave it before text in any encoding */
    for (pt_text word; pt_take_non_ascii_word(&line, &word);) {
        for (uint32_t before = 0; word.size;) {
            size_t size = word.size;
            uint32_t code = pt_utf8_take(&word);
            size -= word.size;
            valid += size > 1 && !pt_may_be_1252_pair(before, code) ? size : 0;
            invalid += size == 1 && code == PT_UTF8_REPLACEMENT;
            before = code;
        }
    }
    return valid > invalid;
}

pt_line_script pt_line_script_of(pt_text line)
{
    if (pt_utf8_valid(line))
        return PT_LINE_UTF8;
    if (pt_is_mostly_utf8(line))
        return PT_LINE_DAMAGED_UTF8;
    size_t words[PT_LINE_SIGNS + 1] = {0};
    for (pt_text word; pt_take_non_ascii_word(&line, &word);)
        words[script_of_word(word)]++;
    if (words[PT_LINE_LATIN] > words[PT_LINE_NON_LATIN])
        return PT_LINE_LATIN;
    return words[PT_LINE_NON_LATIN] ? PT_LINE_NON_LATIN : PT_LINE_SIGNS;
}

static bool has_any(pt_text word, const char *bytes)
{
    while (*bytes && !memchr(word.data, *bytes, word.size))
        bytes++;
    return *bytes != '\0';
}

/* The small letters of the DOS and Mac code pages are signs or capitals in Windows-1252. They give
 * words such as "Sch„fer", "HŸbner", "JosŽ" and "Wei§". */
static bool has_misplaced_character(pt_text word)
{
    /* The letters šœž, and apostrophes, dashes, dots and spaces. */
    static const char in_words[] = "\x9a\x9c\x9e\x91\x92\xb4\x96\x97\xad\x85\xb7\xa0";
    static const char never_after_small[] = "\x8a\x8c\x8e\x9f\x82\x83\x87\x88\xa7"; /* ŠŒŽŸ‚ƒ‡ˆ§ */
    for (size_t i = 1; i < word.size; i++) {
        char c = word.data[i];
        if ((c & 0xc0) != 0x80 || strchr(in_words, c) || !pt_is_letter(word.data[i - 1]))
            continue;
        if ((i + 1 < word.size && pt_is_lower(word.data[i + 1])) ||
            (pt_is_lower(word.data[i - 1]) && strchr(never_after_small, c)))
            return true;
    }
    /* No Western word starts so. They are the ÄÖÜÉ of Mac Roman and DOS, as in "†nal". */
    return word.size > 2 && has_any((pt_text){word.data, 1}, "\x80\x83\x86\x99") &&
           pt_is_lower(word.data[1]) && pt_is_lower(word.data[2]);
}

bool pt_is_odd_in_1252(pt_text word)
{
    static const char unassigned[] = "\x81\x8d\x8f\x90\x9d";
    static const char polish[] = "\xa3\xa5\xaf\xb3\xb9"; /* ŁĄŻłą in Windows-1250 */
    static const char czech[] = "\xe8\xec\xf2\xf8\xf9";  /* čěňřů, which are èìòøù here */
    static const char shared[] = "\x9a\x9e\xe1\xed\xfd"; /* šžáíý in both */
    bool is_two_letters = word.size == 2 && (word.data[0] & word.data[1] & 0xc0) == 0xc0; /* "Ли" */
    return is_two_letters || has_any(word, unassigned) || has_misplaced_character(word) ||
           (has_any(word, polish) && word.size > 3 && !has_any(word, "0123456789")) ||
           (has_any(word, czech) && has_any(word, shared));
}

bool pt_is_surely_western(pt_text text)
{
    /* à, å, Å, ña, ñe, ño, ñi, ão and ães, which Windows-1250 would make ŕ, ĺ, Ĺ, ńa and so on. */
    static const char *const signs[] = {"\340",  "\345",  "\305",  "\361a", "\361e",
                                        "\361o", "\361i", "\343o", "\343es"};
    for (size_t i = 0; i < PT_COUNT(signs); i++)
        if (pt_text_find(text, pt_text_of(signs[i])))
            return true;
    return false;
}

bool pt_is_odd_in_1251(pt_text line)
{
    /* The letters ЁёЄєІіЇї, and «». */
    static const char usual[] = "\xa8\xb8\xaa\xba\xb2\xb3\xaf\xbf\xab\xbb";
    size_t high = 0;
    size_t odd = 0;
    for (size_t i = 0; i < line.size; i++) {
        uint8_t byte = (uint8_t)line.data[i];
        high += byte > 0xa0;
        odd += byte > 0xa0 && byte < 0xc0 && !strchr(usual, byte);
        odd += byte >= 0xc0 && byte < 0xe0 && i && (uint8_t)line.data[i - 1] >= 0xe0;
    }
    return odd >= 2 && 5 * odd > high;
}

bool pt_may_be_gbk_name(pt_text line)
{
    pt_text word;
    if (!pt_take_non_ascii_word(&line, &word) || pt_ascii_prefix(line) < line.size)
        return false;
    for (size_t i = 0; i < word.size; i++)
        if ((uint8_t)word.data[i] <= 0xa0)
            return false;
    return (word.size == 4 || word.size == 6) && 2 * pt_utf8_count(word) == word.size;
}

bool pt_may_be_1252_pair(uint32_t before, uint32_t code)
{
    if (before >= 0x80 || !pt_is_letter((char)before))
        return false;
    bool is_latin = code < 0x220 || code == 0x259 || (code >= 0x2b0 && code < 0x370);
    bool is_cyrillic = code >= 0x400 && code < 0x460; /* which is typed for a, c and e in moves */
    bool is_sign = (code >= 0x1e00 && code <= 0x3000) || code >= 0xe000;
    return !is_latin && !is_cyrillic && !is_sign;
}
