/* Writes the tags of a game in export order: the Seven Tag Roster, and then the others by name. */
#include "format/pgn/write.h"

#include "game/result.h"

enum {
    ROSTER = 7,
    RESULT = 6,
    ADDED_TAGS = 3
};

static const pt_tag roster[ROSTER] = {
    {{"Event", 5}, {"?", 1}},  {{"Site", 4}, {"?", 1}},  {{"Date", 4}, {"????.??.??", 10}},
    {{"Round", 5}, {"?", 1}},  {{"White", 5}, {"?", 1}}, {{"Black", 5}, {"?", 1}},
    {{"Result", 6}, {"*", 1}},
};

/* Replacements for the characters that a tag value cannot contain. A character that maps to itself
 * is escaped with a backslash. */
static const char replacements[256] = {['"'] = '"', ['\\'] = '\\', ['\n'] = ' ', ['\r'] = ' '};

__attribute__((noinline)) static void write_any_tag(pt_buffer *out, const pt_tag *tag)
{
    char *to = pt_buffer_reserve(out, tag->name.size + 2 * tag->value.size + 8);
    if (!to)
        return;
    *to++ = '[';
    memcpy(to, tag->name.data, tag->name.size);
    to += tag->name.size;
    *to++ = ' ';
    *to++ = '"';
    const pt_text value = tag->value;
    for (size_t i = 0; i < value.size; i++) {
        char c = value.data[i];
        if (PT_UNLIKELY(replacements[(unsigned char)c])) {
            if (c == replacements[(unsigned char)c])
                *to++ = '\\';
            c = replacements[(unsigned char)c];
        }
        *to++ = c;
    }
    *to++ = '"';
    *to++ = ']';
    *to++ = '\n';
    pt_buffer_commit(out, to);
}

/* A tag that is as it was read from plain PGN is copied from there in one piece. */
PT_HOT_INLINE void write_tag(pt_buffer *out, const pt_game *game, const pt_tag *tag)
{
    const uintptr_t name = (uintptr_t)tag->name.data;
    const size_t before_value = tag->name.size + strlen(" \"");
    if (name - (uintptr_t)game->plain_tags.data >= game->plain_tags.size ||
        name + before_value != (uintptr_t)tag->value.data) {
        write_any_tag(out, tag);
        return;
    }
    const size_t size = 1 + before_value + tag->value.size;
    char *to = pt_buffer_reserve(out, size + 3);
    if (!to)
        return;
    memcpy(to, tag->name.data - 1, size);
    to += size;
    *to++ = '"';
    *to++ = ']';
    *to++ = '\n';
    pt_buffer_commit(out, to);
}

/* Returns the index of NAME in the roster, or ROSTER. The loop is unrolled, so that each comparison
 * is with a constant. */
static size_t roster_index(pt_text name)
{
#pragma GCC unroll 7
    for (size_t index = 0; index < ROSTER; index++)
        if (pt_text_equal(roster[index].name, name))
            return index;
    return ROSTER;
}

/* Most names differ in the first letter, which saves a call. */
static bool comes_after(pt_text a, pt_text b)
{
    return a.size && b.size && a.data[0] != b.data[0] ? (uint8_t)a.data[0] > (uint8_t)b.data[0]
                                                      : pt_text_compare(a, b) > 0;
}

static void insert_in_order(const pt_tag **sorted, size_t *count, const pt_tag *tag)
{
    size_t at = (*count)++;
    for (; at > 0 && comes_after(sorted[at - 1]->name, tag->name); at--)
        sorted[at] = sorted[at - 1];
    sorted[at] = tag;
}

void pt_pgn_write_tags(pt_buffer *out, const pt_game *game, bool no_roster)
{
    static const pt_tag set_up = {{"SetUp", 5}, {"1", 1}};
    static const pt_tag forfeit = {{"Termination", 11}, {"forfeit", 7}};
    const pt_tag result = {roster[RESULT].name, pt_text_of(pt_game_result_text(game))};
    const pt_tag *first[ROSTER] = {NULL};
    const pt_tag *others[PT_MAX_TAGS + ADDED_TAGS];
    size_t count = 0;
    /* The first tag beyond PT_MAX_TAGS; only an edit can add so many. */
    size_t unsorted = game->tag_count;
    for (size_t i = 0; i < unsorted; i++) {
        size_t index = roster_index(game->tags[i].name);
        if (index < ROSTER)
            first[index] = &game->tags[i];
        else if (count < PT_MAX_TAGS)
            insert_in_order(others, &count, &game->tags[i]);
        else
            unsorted = i;
    }
    if (!pt_tag_is_missing(pt_game_tag(game, "FEN")) && !pt_game_find_tag(game, set_up.name))
        insert_in_order(others, &count, &set_up);
    /* A forfeit such as "+/-" is written as "1-0", so a Termination tag keeps the reason. */
    if (game->result != PT_UNFINISHED && pt_game_is_forfeit(game) &&
        !pt_game_find_tag(game, forfeit.name))
        insert_in_order(others, &count, &forfeit);
    /* The Result tag is written as PGN requires, so any other text in it needs a tag of its own. */
    const pt_tag original = pt_game_original_result(game);
    if (original.value.size)
        insert_in_order(others, &count, &original);

    size_t start = out->size;
    for (size_t i = 0; i < ROSTER; i++)
        if (first[i] || !no_roster)
            write_tag(out, game, i == RESULT ? &result : first[i] ? first[i] : &roster[i]);
    for (size_t i = 0; i < count; i++)
        write_tag(out, game, others[i]);
    for (size_t i = unsorted; i < game->tag_count; i++)
        if (roster_index(game->tags[i].name) == ROSTER)
            write_any_tag(out, &game->tags[i]);
    if (out->size > start)
        pt_buffer_add_char(out, '\n');
}

void pt_pgn_reorder_tags(pt_buffer *out, size_t start, pt_text names)
{
    char *spare = pt_buffer_reserve(out, out->size - start);
    for (pt_text name; spare && pt_text_split(&names, ',', &name);) {
        pt_text rest = pt_text_after(pt_buffer_text(out), start);
        for (pt_text line; pt_text_split(&rest, '\n', &line) && line.size;) {
            pt_text words = pt_text_after(line, 1);
            if (!pt_text_equal(pt_text_word(&words), pt_text_trim(name)))
                continue;
            char *front = out->data + start;
            memcpy(spare, line.data, line.size + 1);
            memmove(front + line.size + 1, front, (size_t)(line.data - front));
            memcpy(front, spare, line.size + 1);
            start += line.size + 1;
            break;
        }
    }
}
