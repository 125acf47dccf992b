#include "format/scid/tags.h"

const pt_text pt_scid_common_tags[PT_SCID_COMMON_TAGS] = {
    PT_TEXT_INIT("WhiteCountry"), PT_TEXT_INIT("BlackCountry"), PT_TEXT_INIT("Annotator"),
    PT_TEXT_INIT("PlyCount"),     PT_TEXT_INIT("EventDate"),    PT_TEXT_INIT("Opening"),
    PT_TEXT_INIT("Variation"),    PT_TEXT_INIT("Setup"),        PT_TEXT_INIT("Source"),
    PT_TEXT_INIT("SetUp"),
};

const pt_text pt_scid_name_tags[PT_SCID_NAME_TAGS] = {
    PT_TEXT_INIT("Event"), PT_TEXT_INIT("Site"),  PT_TEXT_INIT("Round"),
    PT_TEXT_INIT("White"), PT_TEXT_INIT("Black"),
};

/* From PT_SCID_FIRST_USER_FLAG upward. */
static const char flag_letters[] = "WBMENPTKQ!?U123456";

/* Scid divides each ECO code further: B36 is followed by B36a, B36a1 to B36a4, B36b, and so on. */
enum {
    ECO_CODES = 500,
    PER_ECO_LETTER = 5,
    PER_ECO_CODE = 1 + 26 * PER_ECO_LETTER
};

enum {
    MAX_YEAR = 2047,
    MAX_RATING = 4000
};

pt_text pt_scid_rating_tag(pt_color color, unsigned kind)
{
    static const char *const names[][2] = {
        {"WhiteElo", "BlackElo"},   {"WhiteRating", "BlackRating"}, {"WhiteRapid", "BlackRapid"},
        {"WhiteICCF", "BlackICCF"}, {"WhiteUSCF", "BlackUSCF"},     {"WhiteDWZ", "BlackDWZ"},
        {"WhiteECF", "BlackECF"},
    };
    return pt_text_of(names[kind < PT_COUNT(names) ? kind : 0][color]);
}

static char *format_date_part(char *to, unsigned value, size_t digits)
{
    unsigned rest = value;
    for (size_t i = digits; i--; rest /= 10)
        to[i] = (char)(value ? '0' + rest % 10 : '?');
    return to + digits;
}

char *pt_scid_format_date(char *to, uint32_t date)
{
    to = format_date_part(to, date >> PT_SCID_YEAR_SHIFT, 4);
    *to++ = '.';
    to = format_date_part(to, (date >> PT_SCID_MONTH_SHIFT) & 15, 2);
    *to++ = '.';
    return format_date_part(to, date & 31, 2);
}

char *pt_scid_format_eco(char *to, uint32_t eco)
{
    unsigned code = (eco - 1) / PER_ECO_CODE;
    unsigned suffix = (eco - 1) % PER_ECO_CODE;
    if (code >= ECO_CODES)
        return to;
    *to++ = (char)('A' + code / 100);
    *to++ = (char)('0' + code / 10 % 10);
    *to++ = (char)('0' + code % 10);
    if (suffix)
        *to++ = (char)('a' + (suffix - 1) / PER_ECO_LETTER);
    if (suffix && (suffix - 1) % PER_ECO_LETTER)
        *to++ = (char)('0' + (suffix - 1) % PER_ECO_LETTER);
    return to;
}

char *pt_scid_format_flags(char *to, uint32_t flags)
{
    flags /= PT_SCID_FIRST_USER_FLAG;
    for (const char *letter = flag_letters; flags && *letter; letter++, flags >>= 1)
        if (flags & 1)
            *to++ = *letter;
    return to;
}

uint32_t pt_scid_date(unsigned year, unsigned month, unsigned day)
{
    return year > MAX_YEAR ? 0 : year << PT_SCID_YEAR_SHIFT | month << PT_SCID_MONTH_SHIFT | day;
}

/* The parsers read TEXT without checks, and then test whether the number gives TEXT again. */
static uint32_t if_exact(uint32_t number, char *(*format)(char *, uint32_t), pt_text text)
{
    char again[PT_SCID_VALUE_SIZE];
    return pt_text_equal(pt_text_between(again, format(again, number)), text) ? number : 0;
}

static unsigned digits_at(pt_text text, size_t start, size_t count)
{
    uint64_t value = 0;
    return pt_text_to_unsigned((pt_text){text.data + start, count}, &value) ? (unsigned)value : 0;
}

uint32_t pt_scid_parse_date(pt_text text)
{
    if (text.size != strlen("YYYY.MM.DD"))
        return 0;
    uint32_t date =
        pt_scid_date(digits_at(text, 0, 4), digits_at(text, 5, 2), digits_at(text, 8, 2));
    return if_exact(date, pt_scid_format_date, text);
}

uint16_t pt_scid_parse_eco(pt_text text)
{
    if (text.size < 3)
        return 0;
    unsigned eco =
        1 + ((unsigned)(text.data[0] - 'A') * 100 + digits_at(text, 1, 2)) * PER_ECO_CODE;
    if (text.size > 3)
        eco += 1 + (unsigned)(text.data[3] - 'a') * PER_ECO_LETTER;
    if (text.size > 4)
        eco += digits_at(text, 4, 1);
    return (uint16_t)if_exact(eco, pt_scid_format_eco, text);
}

uint32_t pt_scid_parse_flags(pt_text text)
{
    uint32_t flags = 0;
    for (size_t i = 0; text.size && flag_letters[i]; i++)
        if (memchr(text.data, flag_letters[i], text.size))
            flags |= (uint32_t)PT_SCID_FIRST_USER_FLAG << i;
    return if_exact(flags, pt_scid_format_flags, text);
}

uint16_t pt_scid_parse_rating(pt_text text)
{
    uint64_t rating = 0;
    bool fits = pt_text_to_unsigned(text, &rating) && rating <= MAX_RATING && text.data[0] != '0';
    return fits ? (uint16_t)rating : 0;
}
