/* Finds sync points in PGN: lines that certainly start a game, because they look like a start,
 * follow a result and are outside any comment. They let the input be divided into batches and
 * shards without a scan. The scan in find_games.c must start a game at each of them too. */
#include "format/pgn/pgn.h"
#include "format/pgn/syntax.h"

static const char *line_start(const char *start, const char *at, char newline)
{
    const char *found = memrchr(start, newline, (size_t)(at - start));
    return found ? found + 1 : start;
}

static bool looks_like_start(pt_text text)
{
    uint64_t number = 0;
    pt_raw_tag raw;
    if (pt_text_starts(text, "["))
        return pt_starts_tag(text) && pt_take_tag(&text, &raw) && raw.error != PT_TAG_LACKS_QUOTE;
    return pt_text_starts(text, "1.") && pt_starts_moves(text, &number) && !pt_turns_to_prose(text);
}

/* The last line with text on it before LINE. */
static pt_text previous_line(const char *start, const char *line, char newline)
{
    while (line > start && pt_is_space(line[-1]))
        line--;
    return pt_text_trim(pt_text_between(line_start(start, line, newline), line));
}

/* Whether a game starts at LINE whatever came before, provided that LINE is not in a comment. */
static bool follows_result(const char *start, const char *line, const char *end, char newline)
{
    enum {
        LOOKAHEAD = 256 /* bytes that looks_like_start may need */
    };
    if (end - line < LOOKAHEAD || !looks_like_start(pt_text_between(line, end)))
        return false;
    pt_text previous = previous_line(start, line, newline);
    if (previous.data == start || !pt_ends_with_result(previous) ||
        memchr(previous.data, ';', previous.size) || previous.data[0] == '%')
        return false;
    const char *open = memrchr(previous.data, '[', previous.size);
    if (open && !memchr(open, ']', (size_t)(line - open)))
        return false; /* the result may be part of a tag that is not closed */
    if (!open || pt_is_digit(previous.data[0]))
        return true;
    const char *quote = memrchr(previous.data, '"', previous.size);
    return quote ? quote[1] == ']' : previous.data[0] != '[';
}

/* The first brace from AT on, or NULL. */
static const char *next_brace(const char *at, const char *end)
{
    const char *open = memchr(at, '{', (size_t)(end - at));
    const char *close = memchr(at, '}', (size_t)((open ? open : end) - at));
    return close ? close : open;
}

size_t pt_pgn_last_sync_point(pt_text text, char newline)
{
    const char *start = text.data;
    const char *end = start + text.size;
    const char *open = memrchr(start, '{', text.size); /* the last one before the line */
    const char *close = open ? memchr(open, '}', (size_t)(end - open)) : NULL;
    for (const char *line = line_start(start, end, newline); line > start;
         line = line_start(start, line - 1, newline)) {
        if (!follows_result(start, line, end, newline))
            continue;
        if (open && open > line) {
            const char *later = open;
            open = memrchr(start, '{', (size_t)(line - start));
            close = open ? memchr(open, '}', (size_t)(later - open)) : NULL;
            const char *next = next_brace(line, end);
            if (next && *next == '{')
                return (size_t)(line - start);
        }
        if (!open || (close && close < line))
            return (size_t)(line - start);
    }
    return 0;
}

size_t pt_pgn_first_sync_point(pt_text text, char newline)
{
    const char *end = text.data + text.size;
    const char *brace = next_brace(text.data, end);
    for (const char *line = text.data; (line = memchr(line, newline, (size_t)(end - line)));) {
        if (!follows_result(text.data, ++line, end, newline))
            continue;
        if (brace && brace < line)
            brace = next_brace(line, end);
        if (!brace || *brace == '{' || brace - line > PT_MAX_GAME_SIZE)
            return (size_t)(line - text.data);
    }
    return 0;
}

size_t pt_pgn_resume(pt_text text, char newline)
{
    const char *end = text.data + text.size;
    for (const char *line = text.data; (line = memchr(line, newline, (size_t)(end - line)));) {
        if (!looks_like_start(pt_text_between(++line, end)))
            continue;
        pt_text previous = previous_line(text.data, line, newline);
        if (*line == '[' ? !pt_starts_tag(previous) : pt_ends_with_result(previous))
            return (size_t)(line - text.data);
    }
    return 0;
}
