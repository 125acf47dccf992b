#include "select/tag_filter.h"

#include <limits.h>
#include <stdlib.h>

#include "base/utf8.h"
#include "game/date.h"
#include "game/result.h"
#include "select/name_match.h"
#include "select/ratings.h"

/* The first and the last day that DATE may be, as YYYYMMDD. */
static void date_range(pt_date date, unsigned *first, unsigned *last)
{
    unsigned day = date.month ? date.day : 0;
    *first = date.year * 10000 + (date.month ? date.month : 1) * 100 + (day ? day : 1);
    *last = date.year * 10000 + (date.month ? date.month : 12) * 100 + (day ? day : 31);
}

/* The first and the last code that begin with TEXT, such as "B9", numbered from 0 for A00. */
static bool eco_range(pt_text text, unsigned *first, unsigned *last)
{
    if (!text.size || text.size > 3 || pt_upper(text.data[0]) < 'A' || pt_upper(text.data[0]) > 'E')
        return false;
    *first = *last = (unsigned)(pt_upper(text.data[0]) - 'A');
    for (size_t i = 1; i < 3; i++) {
        if (i < text.size && !pt_is_digit(text.data[i]))
            return false;
        *first = *first * 10 + (i < text.size ? (unsigned)(text.data[i] - '0') : 0);
        *last = *last * 10 + (i < text.size ? (unsigned)(text.data[i] - '0') : 9);
    }
    return true;
}

/* Only the first three characters count, because Scid adds letters, as in B90a. */
static bool number_of_eco(pt_text code, unsigned *number)
{
    unsigned last = 0;
    return code.size >= 3 && eco_range((pt_text){code.data, 3}, number, &last);
}

static bool read_eco(pt_text value, pt_tag_test *test)
{
    size_t size = 0;
    while (size < value.size && value.data[size] != '-' && value.data[size] != '.')
        size++;
    pt_text rest = pt_text_after(value, size);
    if (!eco_range((pt_text){value.data, size}, &test->low, &test->high))
        return false;
    unsigned unused = 0;
    return !rest.size || ((pt_text_take(&rest, "-") || pt_text_take(&rest, "..")) &&
                          eco_range(rest, &unused, &test->high) && test->low <= test->high);
}

static bool read_date(pt_text value, pt_tag_test *test)
{
    pt_date date;
    if (!pt_date_parse(value, &date) || !date.year)
        return false;
    for (size_t i = 0; i < value.size; i++)
        if (pt_is_letter(value.data[i]))
            return false;
    date_range(date, &test->low, &test->high);
    return true;
}

/* Parses VALUE into TEST, and appends the test's text to FOLDED. Returns NULL, or a description of
 * what VALUE should have been. */
static const char *read_test(pt_text value, pt_tag_test *test, pt_buffer *folded)
{
    pt_result result = PT_UNFINISHED;
    uint64_t rating = 0;
    switch (test->criterion) {
    case PT_BY_EVENT:
    case PT_BY_SITE:
        pt_utf8_fold(folded, value);
        return folded->size ? NULL : "some text";
    case PT_BY_SINCE:
    case PT_BY_UNTIL:
        return read_date(value, test) ? NULL : "a date such as 1999, 1999-05 or 1999-05-31";
    case PT_BY_RESULT:
        if (pt_irregular_result(value))
            pt_buffer_add_string(folded, pt_irregular_result(value));
        else if (pt_result_parse(value, &result))
            pt_buffer_add_string(folded, pt_result_text(result));
        else
            return "one of 1-0, 0-1, 1/2-1/2, 0-0, 0-1/2, 1/2-0 and *";
        test->low = result;
        return NULL;
    case PT_BY_ECO:
        return read_eco(value, test) ? NULL : "a code or a range such as B90, B9 or B20-B99";
    case PT_BY_MIN_ELO:
    case PT_BY_MAX_ELO:
        if (!pt_text_to_unsigned(value, &rating) || rating > UINT_MAX)
            return "a rating";
        test->low = test->criterion == PT_BY_MIN_ELO ? PT_MAX((unsigned)rating, 1) : 1;
        test->high = test->criterion == PT_BY_MAX_ELO ? (unsigned)rating : UINT_MAX;
        return NULL;
    default:
        pt_name_normalize(folded, value);
        return folded->size ? NULL : "a name";
    }
}

static pt_status add_test(pt_tag_filter *filter, pt_criterion criterion, pt_text value,
                          pt_error *error)
{
    pt_tag_test test = {.criterion = criterion};
    pt_buffer folded = {0};
    const char *needed = read_test(pt_text_trim(value), &test, &folded);
    test.text = pt_arena_copy(&filter->arena, pt_buffer_text(&folded));
    bool failed = folded.failed || filter->arena.failed;
    pt_buffer_free(&folded);
    if (failed || !PT_RESERVE(filter->tests, filter->capacity, filter->count + 1))
        return pt_fail_memory(error);
    if (needed)
        return pt_fail(error, PT_ERR_SYNTAX, "%s is needed, not \"%.*s\"", needed,
                       PT_TEXT_ARG(pt_excerpt(value)));
    if (criterion <= PT_BY_BLACK) {
        test.name = pt_wanted_name_new(pt_text_trim(value));
        if (!test.name)
            return pt_fail_memory(error);
    }
    filter->tests[filter->count++] = test;
    filter->criteria |= PT_CRITERION_BIT(criterion);
    return PT_OK;
}

pt_status pt_tag_filter_add(pt_tag_filter *filter, pt_criterion criterion, pt_text value,
                            pt_error *error)
{
    if ((criterion != PT_BY_ECO && criterion != PT_BY_RESULT) || !value.size)
        return add_test(filter, criterion, value, error);
    pt_status status = PT_OK;
    for (pt_text item; status == PT_OK && pt_text_split(&value, ',', &item);)
        status = add_test(filter, criterion, item, error);
    return status;
}

void pt_tag_filter_free(pt_tag_filter *filter)
{
    for (size_t i = 0; i < filter->count; i++)
        pt_wanted_name_free(filter->tests[i].name);
    free(filter->tests);
    pt_arena_free(&filter->arena);
    *filter = (pt_tag_filter){0};
}

static bool is_named(const pt_tag_test *test, const pt_game *game, pt_text name, pt_buffer *scratch)
{
    return pt_wanted_name_finds(test->name, name, 1, game->text, scratch);
}

/* If both players match, as "Fish" and "Fish dev" both match "Fish", the user means the one with
 * exactly that name. */
static unsigned closer_sides(const pt_tag_test *test, const pt_text names[2], pt_buffer *scratch)
{
    unsigned sides = 0;
    for (pt_color color = PT_WHITE; color <= PT_BLACK; color++) {
        pt_name_normalize(scratch, names[color]);
        sides |= (unsigned)pt_text_equal(test->text, pt_buffer_text(scratch)) << color;
        scratch->size = 0;
    }
    return sides ? sides : PT_BOTH_SIDES;
}

/* Nearly all games have the standard order of tags, so looking there first saves a search. */
PT_HOT_INLINE pt_text player_name(const pt_game *game, pt_color color)
{
    size_t standard = color == PT_WHITE ? 4 : 5;
    if (standard < game->tag_count && pt_text_is(game->tags[standard].name, pt_player_tag(color)))
        return game->tags[standard].value;
    return pt_game_tag(game, pt_player_tag(color));
}

/* Returns a bit for each colour whose player matches a name given for CRITERION. Both bits are set
 * if no name was given. */
PT_HOT_INLINE unsigned sides_named(const pt_tag_filter *filter, pt_criterion criterion,
                                   const pt_game *game, pt_buffer *scratch)
{
    if (!(filter->criteria & PT_CRITERION_BIT(criterion)))
        return PT_BOTH_SIDES;
    const pt_text names[] = {player_name(game, PT_WHITE), player_name(game, PT_BLACK)};
    unsigned sides = 0;
    for (const pt_tag_test *test = filter->tests; test < filter->tests + filter->count; test++) {
        if (test->criterion != criterion)
            continue;
        unsigned named = (unsigned)is_named(test, game, names[PT_WHITE], scratch) << PT_WHITE |
                         (unsigned)is_named(test, game, names[PT_BLACK], scratch) << PT_BLACK;
        sides |= named == PT_BOTH_SIDES && criterion == PT_BY_PLAYER
                     ? closer_sides(test, names, scratch)
                     : named;
    }
    return sides;
}

static unsigned opposite(unsigned sides)
{
    return (sides >> 1 | sides << 1) & PT_BOTH_SIDES;
}

static bool has_players(const pt_tag_filter *filter, const pt_game *game, unsigned *views,
                        pt_buffer *scratch, unsigned *sides)
{
    unsigned player = sides_named(filter, PT_BY_PLAYER, game, scratch);
    /* The colours that the player of --white may have. */
    unsigned first = *views & sides_named(filter, PT_BY_WHITE, game, scratch) &
                     opposite(sides_named(filter, PT_BY_BLACK, game, scratch));
    *sides = filter->criteria & PT_CRITERION_BIT(PT_BY_PLAYER)  ? player
             : filter->criteria & PT_CRITERION_BIT(PT_BY_WHITE) ? first
             : filter->criteria & PT_CRITERION_BIT(PT_BY_BLACK) ? opposite(first)
                                                                : 0;
    *views = first;
    return player && first;
}

static bool has_part(const pt_tag_test *test, pt_text value, pt_buffer *scratch)
{
    pt_utf8_fold(scratch, value);
    bool found = pt_text_find(pt_buffer_text(scratch), test->text) != NULL;
    scratch->size = 0;
    return found;
}

static bool is_within(const pt_tag_test *test, unsigned value)
{
    return value >= test->low && value <= test->high;
}

static bool is_in_time(const pt_tag_test *test, const pt_game *game)
{
    pt_date date = pt_game_date(game);
    unsigned first = 0;
    unsigned last = 0;
    date_range(date, &first, &last);
    return date.year && (test->criterion == PT_BY_SINCE ? last >= test->low : first <= test->high);
}

static bool passes(const pt_tag_test *test, const pt_game *game, pt_buffer *scratch)
{
    unsigned code = 0;
    switch (test->criterion) {
    case PT_BY_EVENT:
        return has_part(test, pt_game_tag(game, "Event"), scratch);
    case PT_BY_SITE:
        return has_part(test, pt_game_tag(game, "Site"), scratch);
    case PT_BY_SINCE:
    case PT_BY_UNTIL:
        return is_in_time(test, game);
    case PT_BY_RESULT:
        return game->result == test->low &&
               (game->result != PT_UNFINISHED || pt_text_is(test->text, pt_game_result_text(game)));
    case PT_BY_ECO:
        return !number_of_eco(pt_game_tag(game, "ECO"), &code) || is_within(test, code);
    case PT_BY_MIN_ELO:
    case PT_BY_MAX_ELO:
        return is_within(test, pt_game_rating(game, PT_WHITE)) &&
               is_within(test, pt_game_rating(game, PT_BLACK));
    default:
        return true; /* has_players has tested the names */
    }
}

bool pt_tag_filter_passes(const pt_tag_filter *filter, const pt_game *game, unsigned *views,
                          pt_buffer *scratch, unsigned *sides)
{
    if (!has_players(filter, game, views, scratch, sides))
        return false;
    unsigned unmet =
        filter->criteria & ~(PT_CRITERION_BIT(PT_BY_PLAYER) | PT_CRITERION_BIT(PT_BY_WHITE) |
                             PT_CRITERION_BIT(PT_BY_BLACK));
    for (size_t i = 0; unmet && i < filter->count; i++) {
        unsigned bit = PT_CRITERION_BIT(filter->tests[i].criterion);
        if ((unmet & bit) && passes(&filter->tests[i], game, scratch))
            unmet &= ~bit;
    }
    return !unmet;
}

bool pt_tag_filter_needs_opening(const pt_tag_filter *filter, const pt_game *game)
{
    unsigned code = 0;
    return (filter->criteria & PT_CRITERION_BIT(PT_BY_ECO)) &&
           !number_of_eco(pt_game_tag(game, "ECO"), &code);
}

bool pt_tag_filter_accepts_eco(const pt_tag_filter *filter, pt_text code)
{
    unsigned number = 0;
    for (size_t i = 0; i < filter->count; i++)
        if (filter->tests[i].criterion == PT_BY_ECO && number_of_eco(code, &number) &&
            is_within(&filter->tests[i], number))
            return true;
    return false;
}
