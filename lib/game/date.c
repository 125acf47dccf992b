#include "game/date.h"

enum {
    MAX_PARTS = 3
};

typedef struct part {
    unsigned value; /* 0 if it has a question mark */
    size_t size;
} part;

/* Splits TEXT into runs of digits and question marks, and returns their number, at most
 * MAX_PARTS. */
static size_t split_parts(pt_text text, part *parts, bool *has_words)
{
    size_t count = 0;
    for (size_t i = 0; i < text.size && count < MAX_PARTS; i++) {
        part found = {0, 0};
        bool known = true;
        for (; i < text.size && (pt_is_digit(text.data[i]) || text.data[i] == '?'); i++) {
            known &= text.data[i] != '?';
            found.value = found.value * 10 + (unsigned)(text.data[i] - '0');
            found.size++;
        }
        if (found.size)
            parts[count++] = (part){known ? found.value : 0, found.size};
        *has_words |= count < MAX_PARTS && i < text.size && pt_is_letter(text.data[i]);
    }
    return count;
}

/* Parses the SIZE bytes at AT as one part. Returns false unless all are digits or question
 * marks. */
PT_HOT_INLINE bool read_part(const char *at, size_t size, unsigned *value)
{
    unsigned number = 0, digits = 0, marks = 0;
#pragma GCC unroll 4
    for (size_t i = 0; i < size; i++) {
        number = number * 10 + (unsigned)(at[i] - '0');
        digits += pt_is_digit(at[i]);
        marks += at[i] == '?';
    }
    *value = marks ? 0 : number;
    return digits + marks == size;
}

/* The fast path for PGN's own form. Nearly every date has it, and every game's date is checked. */
static bool read_standard(pt_text text, pt_date *date)
{
    const char *at = text.data;
    return text.size == sizeof "2021.03.09" - 1 && at[4] == '.' && at[7] == '.' &&
           read_part(at, 4, &date->year) && read_part(at + 5, 2, &date->month) &&
           read_part(at + 8, 2, &date->day);
}

static unsigned days_in(unsigned year, unsigned month)
{
    static const unsigned char days[] = {31, 31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    bool leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
    return month == 2 && !leap ? 28 : days[month];
}

/* Parses a date whose year comes last. With dots, the day is first. With slashes the month may be
 * first, so day and month are known only if one of them is above 12, or they are equal. */
static pt_date read_year_last(pt_text text, const part *parts)
{
    unsigned first = parts[0].value;
    unsigned second = parts[1].value;
    if (memchr(text.data, '.', text.size) || first > 12 || first == second)
        return (pt_date){parts[2].value, second, first};
    return second > 12 ? (pt_date){parts[2].value, first, second} : (pt_date){parts[2].value, 0, 0};
}

static void read_any_form(pt_text text, pt_date *date)
{
    part parts[MAX_PARTS] = {{0, 0}};
    bool has_words = false;
    size_t count = split_parts(text, parts, &has_words);
    *date = (pt_date){0, 0, 0};
    if (parts[0].size == 8) {
        unsigned all = parts[0].value;
        *date = (pt_date){all / 10000, all / 100 % 100, all % 100};
    } else if (parts[0].size == 4 && parts[1].size <= 2 && parts[2].size <= 2 && !has_words) {
        *date = (pt_date){parts[0].value, parts[1].value, parts[2].value};
    } else if (parts[2].size == 4 && parts[0].size <= 2 && parts[1].size <= 2 && !has_words) {
        *date = read_year_last(text, parts);
    } else {
        for (size_t i = 0; i < count && !date->year; i++)
            date->year = parts[i].size == 4 ? parts[i].value : 0;
    }
}

bool pt_date_parse(pt_text text, pt_date *date)
{
    if (!read_standard(text, date))
        read_any_form(text, date);
    if (date->month > 12) {
        date->month = date->day = 0;
        return false;
    }
    if (date->day > days_in(date->year, date->month)) {
        date->day = 0;
        return false;
    }
    return true;
}

pt_date pt_game_date(const pt_game *game)
{
    pt_date date;
    pt_date_parse(pt_game_tag(game, "Date"), &date);
    if (!date.year)
        pt_date_parse(pt_game_tag(game, "UTCDate"), &date);
    return date;
}
