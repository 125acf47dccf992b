#include "select/tags.h"

#include <math.h>

#include "notation/clue.h"

enum {
    HIGHEST_RATING = 99999,
    /* Among other text, a number outside these may be a title's rank or a player's id. */
    LOWEST_LIKELY_RATING = 300,
    HIGHEST_LIKELY_RATING = 4500,
    USUAL_MOVES = 40,
    SECONDS_A_DAY = 24 * 60 * 60
};

/* Takes the digits at the front of *TEXT, with a separator of thousands as in "2,450". */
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
    return pt_rating_parse(pt_game_tag(game, color == PT_WHITE ? "WhiteElo" : "BlackElo"));
}

static bool read_seconds(pt_text text, double *seconds)
{
    return pt_text_to_number(pt_text_trim(text), seconds) && *seconds >= 0;
}

/* Chess.com once wrote "5|2" for minutes and an increment, and "1 in 3 days". */
static bool read_server_control(pt_text text, pt_time_control *control)
{
    uint64_t first = 0;
    uint64_t second = 0;
    pt_text part;
    if (pt_text_find(text, PT_TEXT("|"))) {
        if (!pt_text_split(&text, '|', &part) || !pt_text_to_unsigned(part, &first) ||
            !pt_text_to_unsigned(text, &second))
            return false;
        *control = (pt_time_control){.base = (double)first * 60, .increment = (double)second};
        return true;
    }
    if (!pt_text_take(&text, "1 in ") || !pt_text_to_unsigned(pt_text_word(&text), &first) ||
        !pt_text_starts(pt_text_trim(text), "day"))
        return false;
    *control = (pt_time_control){.moves = 1, .base = (double)first * SECONDS_A_DAY};
    return true;
}

static bool read_standard_control(pt_text text, pt_time_control *control)
{
    pt_time_control read = {0};
    pt_text period;
    pt_text part;
    if (!pt_text_split(&text, ':', &period))
        return false;
    pt_text_take(&period, "*");
    if (period.size && memchr(period.data, '/', period.size)) {
        uint64_t moves = 0;
        if (!pt_text_split(&period, '/', &part) || !pt_text_to_unsigned(part, &moves) ||
            moves > PT_MAX_PLIES)
            return false;
        read.moves = (unsigned)moves;
    }
    if (!pt_text_split(&period, '+', &part) || !read_seconds(part, &read.base) ||
        (period.size && !read_seconds(period, &read.increment)))
        return false;
    *control = read;
    return true;
}

bool pt_time_control_parse(pt_text text, pt_time_control *control)
{
    return read_standard_control(text, control) || read_server_control(text, control);
}

bool pt_time_spent(const pt_remarks *now, const pt_remarks *earlier, const pt_time_control *control,
                   double *spent)
{
    *spent = now->spent;
    if (now->has_spent || !now->has_clock || (earlier ? !earlier->has_clock : !control))
        return now->has_spent;
    double had = earlier ? earlier->clock : control->base;
    double used = had + (control ? control->increment : 0) - now->clock;
    /* Servers start the clocks after the first move, and may have halved them for a berserk. */
    if (!earlier && (now->clock == had || now->clock == had / 2))
        used = 0;
    /* Clocks are rounded to seconds; more than one gained is time that was added. */
    *spent = used > 0 ? round(used * 1000) / 1000 : 0;
    return used >= -1;
}

const char *const pt_speed_names[] = {"ultrabullet", "bullet",         "blitz", "rapid",
                                      "classical",   "correspondence", NULL};

const char *pt_game_speed(const pt_game *game)
{
    static const double limits[] = {30, 180, 480, 1500, 21600};
    pt_text tag = pt_game_tag(game, "TimeControl");
    pt_time_control control;
    if (!pt_time_control_parse(tag, &control)) {
        /* Lichess gives its correspondence games no time control. */
        bool by_post = pt_text_is(tag, "-") &&
                       pt_text_find(pt_game_tag(game, "Event"), PT_TEXT("orrespondence"));
        return by_post ? pt_speed_names[PT_COUNT(limits)] : NULL;
    }
    size_t speed = 0;
    while (speed < PT_COUNT(limits) &&
           control.base + USUAL_MOVES * control.increment >= limits[speed])
        speed++;
    return pt_speed_names[speed];
}
