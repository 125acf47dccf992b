/* String views (pt_text), and ASCII helpers that ignore the locale. */
#ifndef PT_BASE_TEXT_H
#define PT_BASE_TEXT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include "base/compiler.h"

/* Not NUL-terminated. DATA may be NULL only when SIZE is 0. */
typedef struct pt_text {
    const char *data;
    size_t size;
} pt_text;

/* A borrowed list. */
typedef struct pt_strings {
    const char **items;
    size_t count;
} pt_strings;

#define PT_TEXT(literal) ((pt_text){"" literal, sizeof(literal) - 1})

/* The same as an initializer, for static tables. The literal may hold NUL bytes. */
/* clang-format off */
#define PT_TEXT_INIT(literal) {(literal), sizeof(literal) - 1}
/* clang-format on */

/* The arguments for "%.*s". */
#define PT_TEXT_ARG(text) (int)(text).size, (text).data ? (text).data : ""

static inline pt_text pt_text_of(const char *string)
{
    return (pt_text){string, strlen(string)};
}

static inline pt_text pt_text_between(const char *start, const char *end)
{
    return (pt_text){start, (size_t)(end - start)};
}

/* TEXT without its first COUNT bytes, which it must have. */
static inline pt_text pt_text_after(pt_text text, size_t count)
{
    return count ? (pt_text){text.data + count, text.size - count} : text;
}

static inline bool pt_text_equal(pt_text a, pt_text b)
{
    return a.size == b.size && (a.size == 0 || memcmp(a.data, b.data, a.size) == 0);
}

static inline bool pt_text_is(pt_text text, const char *string)
{
    return pt_text_equal(text, pt_text_of(string));
}

static inline bool pt_text_has_prefix(pt_text text, pt_text prefix)
{
    return text.size >= prefix.size &&
           (prefix.size == 0 || memcmp(text.data, prefix.data, prefix.size) == 0);
}

static inline bool pt_text_starts(pt_text text, const char *prefix)
{
    return pt_text_has_prefix(text, pt_text_of(prefix));
}

static inline bool pt_text_ends(pt_text text, const char *suffix)
{
    size_t size = strlen(suffix);
    return text.size >= size && pt_text_is(pt_text_after(text, text.size - size), suffix);
}

/* Drops PREFIX from *TEXT if it is there. */
PT_HOT_INLINE bool pt_text_take(pt_text *text, const char *prefix)
{
    if (!pt_text_starts(*text, prefix))
        return false;
    *text = pt_text_after(*text, strlen(prefix));
    return true;
}

static inline bool pt_is_digit(char c)
{
    return (unsigned char)(c - '0') < 10;
}

static inline bool pt_is_upper(char c)
{
    return (unsigned char)(c - 'A') < 26;
}

static inline bool pt_is_lower(char c)
{
    return (unsigned char)(c - 'a') < 26;
}

static inline bool pt_is_letter(char c)
{
    return (unsigned char)((c | 0x20) - 'a') < 26;
}

/* White space, and control characters such as the NUL and Ctrl-Z of old files. */
static inline bool pt_is_space(char c)
{
    return (unsigned char)c <= ' ';
}

static inline char pt_lower(char c)
{
    return (char)(pt_is_upper(c) ? c + ('a' - 'A') : c);
}

static inline char pt_upper(char c)
{
    return (char)(pt_is_lower(c) ? c - ('a' - 'A') : c);
}

/* Orders by unsigned bytes, a prefix first. */
int pt_text_compare(pt_text a, pt_text b);

/* Compares without regard to the case of ASCII letters. */
bool pt_text_is_caseless(pt_text text, const char *string);

/* Whether NAME ends with one of SUFFIXES, which are separated by spaces. Case does not count. */
bool pt_has_suffix(pt_text name, const char *suffixes);

/* The first place of NEEDLE in TEXT, or NULL. */
const char *pt_text_find(pt_text text, pt_text needle);

pt_text pt_text_trim(pt_text text);

/* Moves the text up to the next SEPARATOR, or all of it, from *REST to *PART. Returns false if
 * *REST is empty. */
bool pt_text_split(pt_text *rest, char separator, pt_text *part);

/* Takes the next run of bytes between white space from *REST; empty at the end. */
pt_text pt_text_word(pt_text *rest);

/* Reads TEXT, which must be digits alone, and fit. */
bool pt_text_to_unsigned(pt_text text, uint64_t *value);

/* Reads TEXT, which must be a decimal such as -12, +0.31 or .5 and nothing else. */
bool pt_text_to_number(pt_text text, double *value);

static inline bool pt_is_alphanumeric(char c)
{
    return pt_is_letter(c) || pt_is_digit(c);
}

/* The ending of a noun after COUNT. */
static inline const char *pt_plural(uint64_t count)
{
    return count == 1 ? "" : "s";
}

#endif
