#include "select/ratings.h"

#include "notation/move_spec.h"

enum {
    HIGHEST_RATING = 99999,
    /* Among other text, a number outside these may be a title's rank or a player's id. */
    LOWEST_LIKELY_RATING = 300,
    HIGHEST_LIKELY_RATING = 4500
};

/* Parses the digits at the front of *TEXT. They may have a thousands separator, as in "2,450". */
static unsigned take_rating_digits(pt_text *text)
{
    unsigned value = 0;
    size_t at = 0;
    for (; at < text->size && value <= HIGHEST_RATING; at++) {
        char c = text->data[at];
        if (pt_is_digit(c))
            value = value * 10 + (unsigned)(c - '0');
        else if (at != 1 || !(c == ',' || c == '.' || c == ' ' || c == '\''))
            break;
    }
    *text = pt_text_after(*text, at);
    return value;
}

unsigned pt_rating_parse(pt_text text)
{
    uint64_t plain = 0;
    text = pt_text_trim(text);
    if (pt_text_to_unsigned(text, &plain))
        return plain <= HIGHEST_RATING ? (unsigned)plain : 0;
    size_t start = 0;
    while (start < text.size && !pt_is_digit(text.data[start]))
        start++;
    /* "U1800" and "<1800" are sections of a tournament, and "-1" stands for no rating. */
    pt_text before = pt_text_trim((pt_text){text.data, start});
    static const char *const bounds[] = {"U", "u", "<", ">", "-", "under", "Under", "over", "Over"};
    for (size_t i = 0; i < PT_COUNT(bounds); i++)
        if (pt_text_is(before, bounds[i]))
            return 0;
    text = pt_text_after(text, start);
    unsigned rating = take_rating_digits(&text);
    /* "1800-2000" is a range, but in Germany's "1820-45" the second number counts tournaments. */
    text = pt_text_trim(text);
    if (pt_take_dash(&text)) {
        text = pt_text_trim(text);
        if (take_rating_digits(&text) > rating)
            return 0;
    }
    return rating >= LOWEST_LIKELY_RATING && rating <= HIGHEST_LIKELY_RATING ? rating : 0;
}

unsigned pt_game_rating(const pt_game *game, pt_color color)
{
    pt_text tag = pt_game_tag(game, color == PT_WHITE ? "WhiteElo" : "BlackElo");
    /* Searches by rating call this for every game, and nearly all ratings are four digits. */
    const char *c = tag.data;
    if (tag.size == 4 && pt_is_digit(c[0]) && pt_is_digit(c[1]) && pt_is_digit(c[2]) &&
        pt_is_digit(c[3]))
        return (unsigned)(c[0] * 1000 + c[1] * 100 + c[2] * 10 + c[3] - '0' * 1111);
    return tag.size ? pt_rating_parse(tag) : 0;
}
