#include "pipeline/dropped_text.h"

#include "format/pgn/syntax.h"

/* Whether *OUTPUT contains TEXT. If so, *OUTPUT moves past it, which keeps the search linear. */
static bool take_copy(pt_text *output, pt_text text)
{
    const char *copy = pt_text_find(*output, text);
    if (copy)
        *output = pt_text_between(copy + text.size, output->data + output->size);
    return copy != NULL;
}

/* Whether a later tag in REST has the name of TAG and another value, which is the one that counts.
 */
static bool is_overridden(const pt_tag *tag, pt_text rest)
{
    const char *end = rest.data + rest.size;
    for (pt_raw_tag later; rest.size;) {
        rest = pt_text_between(pt_skip_blanks(rest.data, end), end);
        if (!rest.size || !pt_take_tag(&rest, &later))
            break;
        if (pt_text_equal(later.tag.name, tag->name) && !pt_text_equal(later.tag.value, tag->value))
            return true;
    }
    return false;
}

/* Some lines of a game survive only if its bytes are copied: lines that start with %, overridden
 * tags, and other text among the tags. Returns the first such line in PART that *OUTPUT lacks, or
 * NULL. */
static const char *find_dropped_line(pt_text part, bool is_head, pt_text *output)
{
    const char *end = part.data + part.size;
    size_t tags = 0;
    for (const char *at = pt_skip_blanks(part.data, end); at < end; at = pt_skip_blanks(at, end)) {
        pt_text rest = pt_text_between(at, end);
        pt_raw_tag raw;
        const char *next = at + 1;
        bool needs_copy = false;
        if (*at == '{') {
            const char *close = memchr(at, '}', rest.size);
            next = close ? close + 1 : end;
        } else if (is_head && pt_take_tag(&rest, &raw)) {
            next = rest.data;
            needs_copy = ++tags <= PT_MAX_TAGS && !pt_tag_is_missing(raw.tag.value) &&
                         is_overridden(&raw.tag, rest);
        } else if (is_head || *at == ';' || (*at == '%' && pt_starts_line(part.data, at))) {
            next = pt_line_end(next, end);
            needs_copy = *at != ';';
        }
        if (needs_copy && !take_copy(output, pt_text_trim(pt_text_between(at, next))))
            return at;
        at = next;
    }
    return NULL;
}

static const char *find_in_game(const pt_batch *batch, const pt_record *game, pt_text *output)
{
    pt_text head = {game->text.data, batch->format->is_pgn ? game->moves_start : 0};
    pt_text rest = pt_text_after(game->text, head.size);
    const char *dropped = find_dropped_line(head, true, output);
    if (dropped || !memchr(rest.data, '%', rest.size))
        return dropped;
    return find_dropped_line(rest, false, output);
}

const char *pt_find_dropped_text(const pt_batch *batch, pt_text output)
{
    /* A game that is too large is a broken game, and is counted as one. */
    if (batch->oversize || !batch->bytes.size)
        return NULL;
    const char *at = batch->bytes.data;
    for (size_t i = 0; i < batch->record_count; i++) {
        const pt_record *game = &batch->records[i];
        if (game->is_stray)
            continue;
        at = pt_skip_blanks(at, game->text.data);
        if (at < game->text.data)
            return at;
        at = find_in_game(batch, game, &output);
        if (at)
            return at;
        at = game->text.data + game->text.size;
    }
    const char *end = batch->bytes.data + batch->bytes.size;
    at = pt_skip_blanks(at, end);
    return at < end ? at : NULL;
}
