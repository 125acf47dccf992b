/* Finds the objects that are games, without parsing them.
 *
 * An object ends where its braces balance. Damage can upset that count, so an object also ends at a
 * sync point: a brace that can only start a game. Such a brace is known from the text around it,
 * because {"name": cannot stand inside a JSON string, where the quotes would be escaped. */
#include "format/json/json_input.h"
#include "format/pgn/syntax.h"

enum {
    LONGEST_NAME = 32
};

/* A game may start with these members, and no object in an array inside a game does. */
static const pt_text first_members[] = {
    PT_TEXT_INIT("id"),        PT_TEXT_INIT("url"),        PT_TEXT_INIT("tags"),
    PT_TEXT_INIT("_id"),       PT_TEXT_INIT("accuracies"), PT_TEXT_INIT("analysis"),
    PT_TEXT_INIT("arenaTour"), PT_TEXT_INIT("black"),      PT_TEXT_INIT("createdAt"),
    PT_TEXT_INIT("moves"),     PT_TEXT_INIT("pgn"),        PT_TEXT_INIT("white"),
};

static const char *skip_spaces(const char *at, const char *end)
{
    while (at < end && pt_is_space(*at))
        at++;
    return at;
}

/* Where the spaces before AT begin. */
static const char *spaces_before(const char *start, const char *at)
{
    while (at > start && pt_is_space(at[-1]))
        at--;
    return at;
}

/* The name of the first member of the object that opens at BRACE, or empty text. */
static pt_text first_member(const char *brace, const char *end)
{
    const char *quote = skip_spaces(brace + 1, end);
    if (quote == end || *quote != '"')
        return PT_TEXT("");
    const char *at = quote + 1;
    while (at < end && at - quote < LONGEST_NAME && (pt_is_letter(*at) || *at == '_'))
        at++;
    const char *colon = at < end && *at == '"' ? skip_spaces(at + 1, end) : end;
    return colon < end && *colon == ':' ? pt_text_between(quote + 1, at) : PT_TEXT("");
}

static bool is_first_member(pt_text name)
{
    for (size_t i = 0; i < PT_COUNT(first_members); i++)
        if (pt_text_equal(first_members[i], name))
            return true;
    return false;
}

static bool is_sync_point(pt_text text, const char *brace)
{
    const char *gap = spaces_before(text.data, brace);
    /* A member's value is no game, unless the line was cut off after the colon. */
    if (gap == text.data || (gap[-1] == ':' && !pt_is_line_end(brace[-1])))
        return false;
    pt_text name = first_member(brace, text.data + text.size);
    bool may_be_inside = gap[-1] == ':' || gap[-1] == '[' || gap[-1] == ',';
    return name.size && (!may_be_inside || is_first_member(name));
}

size_t pt_json_first_sync_point(pt_text text, char newline)
{
    (void)newline;
    const char *end = text.data + text.size;
    for (const char *at = text.data; (at = memchr(at, '{', (size_t)(end - at))); at++)
        if (is_sync_point(text, at))
            return (size_t)(at - text.data);
    return 0;
}

size_t pt_json_last_sync_point(pt_text text, char newline)
{
    (void)newline;
    const char *at = text.data + text.size;
    while ((at = memrchr(text.data, '{', (size_t)(at - text.data))))
        if (is_sync_point(text, at))
            return (size_t)(at - text.data);
    return 0;
}

/* Returns what follows the string whose first character is at AT. A line end also ends a string,
 * so that a lost quote does not affect the lines after it. */
static const char *skip_string(const pt_structural_index *index, const char *at, const char *limit)
{
    for (; (at = pt_structural_next(index, PT_CHAR_QUOTE, at)) < limit; at += 2)
        if (*at != '\\')
            return at + 1;
    return limit;
}

/* Whether BRACKET, in the object that starts at START, opens the member "games". */
static bool opens_game_list(const char *start, const char *bracket)
{
    const char *gap = spaces_before(start, bracket);
    return gap[-1] == ':' &&
           pt_text_ends(pt_text_between(start, spaces_before(start, gap - 1)), "\"games\"");
}

/* Returns the brace that closes the object at START, or LIMIT if there is none. For an archive it
 * returns the bracket that opens the list of games. */
static const char *find_close(const pt_structural_index *index, const char *start,
                              const char *limit)
{
    size_t depth = 0;
    for (const char *at = start; at < limit;) {
        if (*at == '"') {
            at = skip_string(index, at + 1, limit);
            continue;
        }
        depth += *at == '{';
        if ((*at == '}' && --depth == 0) ||
            (*at == '[' && depth == 1 && opens_game_list(start, at)))
            return at;
        at++;
    }
    return limit;
}

/* Whether the text at AT, after a closing brace, goes on with the same object. That brace then
 * comes from damage, and what it closes must not pass for a whole game. */
static bool continues_object(const char *at, const char *limit)
{
    const char *next = skip_spaces(at, limit);
    if (next < limit && *next == ',')
        next = skip_spaces(next + 1, limit);
    else if (next > at)
        return false;
    return next < limit && *next != '{' && *next != ']';
}

/* Skips the punctuation of arrays and archives. */
static const char *skip_separators(const char *at, const char *end)
{
    while ((at = pt_skip_blanks(at, end)) < end && strchr(",[]}", *at))
        at++;
    return at;
}

/* The text from START to END, without the comma that separates it from the next game. */
static pt_text without_comma(const char *start, const char *end)
{
    pt_text text = pt_text_between(start, spaces_before(start, end));
    text.size -= pt_text_ends(text, "},");
    return text;
}

/* Text outside any object is the rest of a damaged game if it has several members. */
static bool has_members(pt_text text)
{
    enum {
        FEWEST = 4
    };
    size_t count = 0;
    for (size_t i = 1; i < text.size; i++)
        count += text.data[i] == ':' && text.data[i - 1] == '"';
    return count >= FEWEST;
}

void pt_json_split(pt_batch *batch)
{
    pt_text text = batch->index.text;
    const char *end = text.data + text.size;
    const char *limit = text.data; /* the next sync point, or END */
    for (const char *at = text.data; (at = skip_separators(at, end)) < end && !batch->failed;) {
        if (*at == '{' && !pt_batch_mark_boundary(batch, at, at))
            return;
        if (at >= limit) {
            size_t found = pt_json_first_sync_point(pt_text_between(at, end), batch->newline);
            limit = found ? at + found : end;
        }
        const char *close = *at == '{' ? find_close(&batch->index, at, limit) : limit;
        if (close < limit && (*close == '[' || !continues_object(close + 1, limit))) {
            if (*close == '}')
                pt_batch_add_record(batch, pt_text_between(at, close + 1), false);
            at = close + 1;
        } else {
            pt_text rest = without_comma(at, limit);
            pt_batch_add_record(batch, rest, *at != '{' && !has_members(rest));
            at = limit;
        }
    }
}

static bool starts_object(const char *at, const char *end)
{
    at = skip_separators(at, end);
    return at < end && *at == '{' && first_member(at, end).size;
}

static bool has_both(pt_text head, const char *one, const char *other)
{
    return pt_text_find(head, pt_text_of(one)) && pt_text_find(head, pt_text_of(other));
}

static bool is_empty_list(pt_text head)
{
    char signs[sizeof "{\"games\":[]}"];
    pt_text found = {signs, 0};
    for (size_t i = 0; i < head.size && found.size < sizeof signs; i++)
        if (!pt_is_space(head.data[i]))
            signs[found.size++] = head.data[i];
    return pt_text_is(found, "[]") || pt_text_is(found, "{\"games\":[]}");
}

/* Other JSON is no list of games, and PGN may start with a comment that looks like an object. So
 * the members of a game must be there too. */
bool pt_json_recognize(pt_text head)
{
    const char *end = head.data + head.size;
    const char *start = pt_skip_blanks(head.data, end);
    if (is_empty_list(pt_text_between(start, end)))
        return true;
    /* The first line may be damaged. */
    if (!starts_object(start, end) && (pt_starts_tag(pt_text_between(start, end)) ||
                                       !starts_object(pt_line_end(start, end), end)))
        return false;
    return has_both(head, "\"players\"", "\"status\"") || has_both(head, "\"tags\"", "\"moves\"") ||
           has_both(head, "\"pgn\"", "[Event ") || has_both(head, "\"rules\"", "\"white\"");
}
