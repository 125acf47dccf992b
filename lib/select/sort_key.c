/* Encodes values as binary sort keys, so that memcmp puts them in natural sort order. columns.h
 * describes that order. */
#include "base/utf8.h"
#include "select/columns.h"

/* The first byte of a key. A reversed key has all bytes complemented, except that MISSING stays
 * last. */
enum {
    NUMBER = 1,
    TEXT = 2,
    MISSING = 0xff
};

enum {
    MAX_NUMBER_DIGITS = 15, /* digits that a double holds exactly */
    MAX_DIGIT_RUN = 255
};

/* Flips the bits of the IEEE 754 value so that unsigned byte order is numeric order. */
static void add_number(pt_buffer *key, double value)
{
    uint64_t bits = 0;
    value += 0.0; /* -0 becomes 0 */
    memcpy(&bits, &value, sizeof bits);
    bits = bits >> 63 ? ~bits : bits | UINT64_C(1) << 63;
    unsigned char bytes[9] = {NUMBER};
    for (size_t i = 1; i < sizeof bytes; i++)
        bytes[i] = (unsigned char)(bits >> (64 - 8 * i));
    pt_buffer_add(key, bytes, sizeof bytes);
}

static size_t count_digits(pt_text text, size_t most)
{
    size_t count = 0;
    while (count < text.size && count < most && pt_is_digit(text.data[count]))
        count++;
    return count;
}

/* Copies TEXT, but puts its length before each run of digits and drops leading zeros, so that
 * longer numbers sort later. TO needs room for three bytes for each byte of TEXT. */
static char *write_natural(char *to, pt_text text)
{
    while (text.size) {
        while (text.data[0] == '0' && count_digits(text, 2) == 2)
            text = pt_text_after(text, 1);
        size_t digits = count_digits(text, MAX_DIGIT_RUN);
        if (digits) {
            *to++ = '0';
            *to++ = (char)digits;
            memcpy(to, text.data, digits);
            to += digits;
        } else {
            *to++ = (char)(text.data[0] | !text.data[0]);
        }
        text = pt_text_after(text, PT_MAX(digits, 1));
    }
    return to;
}

static void add_folded(pt_buffer *key, pt_text text)
{
    size_t start = key->size;
    pt_utf8_fold(key, text);
    size_t size = key->size - start;
    char *room = pt_buffer_reserve(key, 3 * size);
    if (room) {
        size_t written = (size_t)(write_natural(room, (pt_text){room - size, size}) - room);
        memmove(room - size, room, written);
        key->size = start + written;
    }
    pt_buffer_add_char(key, '\0');
}

/* Appends TEXT unfolded, to break ties between spellings. The bytes 0 and 1 are escaped, so that 0
 * can end the key. */
static void add_exact(pt_buffer *key, pt_text text)
{
    char *to = pt_buffer_reserve(key, 2 * text.size + 1);
    if (!to)
        return;
    for (size_t i = 0; i < text.size; i++) {
        bool is_low = (unsigned char)text.data[i] < 2;
        if (is_low)
            *to++ = 1;
        *to++ = (char)(text.data[i] + is_low);
    }
    *to++ = '\0';
    pt_buffer_commit(key, to);
}

static void add_text(pt_buffer *key, pt_text text)
{
    size_t sign = pt_text_starts(text, "-") || pt_text_starts(text, "+");
    size_t digits = count_digits(pt_text_after(text, sign), MAX_NUMBER_DIGITS + 1);
    double value = 0;
    bool leads = digits && digits <= MAX_NUMBER_DIGITS &&
                 pt_text_to_number((pt_text){text.data, sign + digits}, &value);
    if (leads)
        add_number(key, value);
    else
        pt_buffer_add_char(key, TEXT);
    add_folded(key, pt_text_after(text, leads ? sign + digits : 0));
    add_exact(key, text);
}

void pt_sort_key_add(pt_buffer *key, const pt_cell *value, bool reverse)
{
    size_t start = key->size;
    if (value->kind == PT_CELL_MISSING) {
        pt_buffer_add_char(key, (char)MISSING);
        return;
    }
    if (value->kind == PT_CELL_TEXT) {
        add_text(key, value->text);
    } else {
        add_number(key, value->kind == PT_CELL_INTEGER   ? (double)value->integer
                        : value->kind == PT_CELL_BOOLEAN ? value->boolean
                                                         : value->decimal);
        pt_buffer_add_repeated(key, '\0', 2);
    }
    for (size_t i = start; reverse && i < key->size; i++)
        key->data[i] = (char)~key->data[i];
}
