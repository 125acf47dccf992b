#include "base/text.h"

#include "base/compiler.h"

int pt_text_compare(pt_text a, pt_text b)
{
    size_t shared = PT_MIN(a.size, b.size);
    int order = shared ? memcmp(a.data, b.data, shared) : 0;
    return order ? order : (a.size > b.size) - (a.size < b.size);
}

bool pt_text_is_caseless(pt_text text, const char *string)
{
    if (text.size != strlen(string))
        return false;
    for (size_t i = 0; i < text.size; i++)
        if (pt_lower(text.data[i]) != pt_lower(string[i]))
            return false;
    return true;
}

const char *pt_text_find(pt_text text, pt_text needle)
{
    if (needle.size == 0)
        return text.data;
    return text.size < needle.size ? NULL : memmem(text.data, text.size, needle.data, needle.size);
}

pt_text pt_text_trim(pt_text text)
{
    while (text.size && pt_is_space(text.data[0]))
        text = pt_text_after(text, 1);
    while (text.size && pt_is_space(text.data[text.size - 1]))
        text.size--;
    return text;
}

bool pt_text_split(pt_text *rest, char separator, pt_text *part)
{
    if (rest->size == 0)
        return false;
    const char *found = memchr(rest->data, separator, rest->size);
    *part = found ? pt_text_between(rest->data, found) : *rest;
    *rest = pt_text_after(*rest, part->size + (found != NULL));
    return true;
}

pt_text pt_text_word(pt_text *rest)
{
    while (rest->size && pt_is_space(rest->data[0]))
        *rest = pt_text_after(*rest, 1);
    pt_text word = {rest->data, 0};
    while (word.size < rest->size && !pt_is_space(word.data[word.size]))
        word.size++;
    *rest = pt_text_after(*rest, word.size);
    return word;
}

bool pt_text_to_unsigned(pt_text text, uint64_t *value)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < text.size; i++) {
        if (!pt_is_digit(text.data[i]) || __builtin_mul_overflow(sum, 10, &sum) ||
            __builtin_add_overflow(sum, (uint64_t)(text.data[i] - '0'), &sum))
            return false;
    }
    if (text.size)
        *value = sum;
    return text.size > 0;
}

bool pt_text_to_number(pt_text text, double *value)
{
    enum {
        MAX_DIGITS = 300 /* keeps both parts of the quotient finite */
    };
    bool negative = pt_text_take(&text, "-");
    if (!negative)
        pt_text_take(&text, "+");
    double digits = 0;
    double scale = 1;
    bool fraction = false;
    for (size_t i = 0; i < text.size; i++) {
        if (text.data[i] == '.' && !fraction) {
            fraction = true;
            continue;
        }
        if (!pt_is_digit(text.data[i]) || i > MAX_DIGITS)
            return false;
        digits = digits * 10 + (text.data[i] - '0');
        scale *= fraction ? 10 : 1;
    }
    if (text.size == (size_t)fraction)
        return false;
    *value = (negative && digits > 0 ? -digits : digits) / scale;
    return true;
}

bool pt_has_suffix(pt_text name, const char *suffixes)
{
    for (pt_text rest = pt_text_of(suffixes), suffix; pt_text_split(&rest, ' ', &suffix);) {
        size_t same = 0;
        while (same < suffix.size && same < name.size &&
               pt_lower(name.data[name.size - 1 - same]) == suffix.data[suffix.size - 1 - same])
            same++;
        if (same == suffix.size)
            return true;
    }
    return false;
}
