#include "curate/normalize_tags.h"

#include "game/date.h"

static bool take_space(pt_text *text)
{
    if (!pt_is_space(text->data[0]))
        return pt_text_take(text, "\xc2\xa0");
    *text = pt_text_after(*text, 1);
    return true;
}

static pt_text with_single_spaces(pt_game *game, pt_text text)
{
    char *copy = pt_arena_alloc_aligned(&game->arena, text.size + 1, 1);
    if (!copy)
        return text;
    size_t size = 0;
    for (bool after_space = false; text.size;) {
        if (take_space(&text)) {
            after_space = size > 0;
            continue;
        }
        if (after_space)
            copy[size++] = ' ';
        copy[size++] = text.data[0];
        text = pt_text_after(text, 1);
        after_space = false;
    }
    return (pt_text){copy, size};
}

/* Whether DATE holds all that TEXT says. Not so for "March 2021", "03/09/2021" or "19??". */
static bool says_all(pt_date date, pt_text text)
{
    size_t digits = 0;
    for (size_t i = 0; i < text.size; i++) {
        char c = text.data[i];
        if (!pt_is_digit(c) && !strchr("?.-/ ", c))
            return false;
        digits += pt_is_digit(c) && c != '0';
    }
    const unsigned parts[] = {date.year, date.month, date.day};
    for (size_t i = 0; i < PT_COUNT(parts); i++)
        for (unsigned rest = parts[i]; rest; rest /= 10)
            digits -= rest % 10 != 0;
    return digits == 0;
}

static void format_date_part(char *to, size_t size, unsigned value)
{
    for (unsigned rest = value; value && size--; rest /= 10)
        to[size] = (char)('0' + rest % 10);
}

static pt_text as_standard_date(pt_game *game, pt_text text)
{
    pt_date date;
    if (!pt_date_parse(text, &date) || !says_all(date, text))
        return text;
    char spelled[] = "????.??.??";
    format_date_part(spelled, 4, date.year);
    format_date_part(spelled + 5, 2, date.month);
    format_date_part(spelled + 8, 2, date.day);
    return pt_game_copy_text(game, pt_text_of(spelled));
}

void pt_game_normalize_tags(pt_game *game)
{
    for (size_t i = 0; i < game->tag_count; i++) {
        pt_tag *tag = &game->tags[i];
        tag->value = with_single_spaces(game, tag->value);
        if (pt_text_ends(tag->name, "Date"))
            tag->value = as_standard_date(game, tag->value);
    }
}
