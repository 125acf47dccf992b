/* Finds the tags of one game, for the scan in find_games.c. There are three paths, the fastest
 * first: tags with the same names as in the game before, other plain tags, and any tag. A plain tag
 * fills its line, and has a standard name, exactly two quotes and no backslash. */
#include "format/pgn/splitter.h"
#include "game/result.h"

/* The quote that closes the value at VALUE, if the tag and its line end there; or else NULL. */
PT_HOT_INLINE const char *plain_value_end(const pt_splitter *s, const char *value)
{
    uint64_t window = pt_structural_window(s->index, PT_CHAR_QUOTE, value);
    const char *close = PT_LIKELY(window) ? value + (unsigned)__builtin_ctzll(window)
                                          : pt_structural_next(s->index, PT_CHAR_QUOTE, value);
    return PT_LIKELY(close + 2 < s->end && memcmp(close, "\"]", 2) == 0 && pt_is_line_end(close[2]))
               ? close
               : NULL;
}

/* Reads the plain tag at AT, and returns its end. Returns NULL if it is not plain. */
PT_HOT_INLINE const char *take_plain_tag(const pt_splitter *s, const char *at, pt_tag *tag)
{
    uint64_t window = pt_structural_window(s->index, PT_CHAR_QUOTE, at);
    if (PT_UNLIKELY(!window))
        return NULL;
    const char *open = at + __builtin_ctzll(window);
    if (PT_UNLIKELY(open < at + 3 || memcmp(open - 1, " \"", 2) != 0 ||
                    !pt_tag_name_is_valid(pt_text_between(at + 1, open - 1))))
        return NULL;
    const char *close = plain_value_end(s, open + 1);
    if (!close)
        return NULL;
    *tag = (pt_tag){pt_text_between(at + 1, open - 1), pt_text_between(open + 1, close)};
    return close + 2;
}

/* This uses branches, not arithmetic: the CPU predicts them, and goes on to the next line without
 * waiting for these loads. */
PT_HOT_INLINE const char *skip_line_end(const char *at)
{
    if (PT_LIKELY(*at == '\n'))
        return at + 1;
    return PT_LIKELY(memcmp(at, "\r\n", 2) == 0) ? at + 2 : at;
}

/* Whether the SIZE bytes at A and B are equal. Both may be read past that. */
PT_HOT_INLINE bool equal_prefix(const char *a, const char *b, size_t size)
{
    for (; size > 8; size -= 8, a += 8, b += 8)
        if (pt_load_le64(a) != pt_load_le64(b))
            return false;
    return (pt_load_le64(a) ^ pt_load_le64(b)) << (64 - 8 * size) == 0;
}

/* Takes the first tags of a game while they have the same names as in the game before. These names
 * are already known to be valid and distinct. Returns the end of the last tag taken. */
static const char *take_predicted_tags(const pt_splitter *s, pt_record *game, const char *taken)
{
    pt_batch *batch = s->batch;
    const pt_record *before = batch->record_count ? &batch->records[batch->record_count - 1] : NULL;
    if (!before || !before->has_plain_tags || !before->tag_count ||
        before->tag_count > batch->tag_capacity - batch->tag_count)
        return taken;
    const pt_structural_index index = *s->index; /* a local copy, so the stores cannot alias it */
    const pt_splitter text = {.index = &index, .end = s->end};
    const pt_tag *previous = batch->tags + before->first_tag;
    const pt_tag *const last = previous + before->tag_count;
    pt_tag *tag = batch->tags + batch->tag_count;
    for (; previous < last; previous++) {
        pt_text name = previous->name;
        const char *at = skip_line_end(taken);
        const char *value = at + name.size + 3;
        const char *close =
            equal_prefix(at, name.data - 1, name.size + 3) ? plain_value_end(&text, value) : NULL;
        if (!close)
            break;
        *tag++ = (pt_tag){{at + 1, name.size}, pt_text_between(value, close)};
        taken = close + 2;
    }
    batch->tag_count = (size_t)(tag - batch->tags);
    game->tag_count = (uint32_t)(batch->tag_count - game->first_tag);
    return taken;
}

const char *pt_split_read_tag(pt_splitter *s, const char *at, pt_raw_tag *raw)
{
    pt_text rest = pt_split_rest(s, at);
    *raw = (pt_raw_tag){0};
    bool found = pt_take_tag(&rest, raw);
    /* A malformed tag is searched for its end up to the end of the next line. */
    if (found ? raw->error != PT_TAG_WELL_FORMED : *at == '[' || raw->tag.value.data)
        pt_split_line_end(s, pt_skip_blanks(pt_line_end(at, s->end), s->end));
    return found ? pt_split_reach(s, rest.data) : NULL;
}

static bool has_tag(const pt_splitter *s, const pt_record *game, pt_text name)
{
    for (size_t i = game->first_tag; i < s->batch->tag_count; i++)
        if (pt_text_equal(s->batch->tags[i].name, name))
            return true;
    return false;
}

/* A repeated tag is either a mistake, or the start of the next game after one with no moves. It is
 * the next game if two of three signs say so. */
static bool repeat_starts_game(pt_splitter *s, const pt_record *game, pt_text name,
                               bool after_blank_line, const char *after)
{
    bool is_first = pt_text_equal(s->batch->tags[game->first_tag].name, name);
    pt_raw_tag next;
    bool next_repeats = pt_split_read_tag(s, pt_split_skip_blanks(s, after), &next) &&
                        has_tag(s, game, next.tag.name);
    return is_first + after_blank_line + next_repeats >= 2;
}

/* An Event after a blank line is the next game's if the tags under it repeat one of this game's. */
static bool event_starts_game(pt_splitter *s, const pt_record *game, const char *after)
{
    pt_raw_tag raw;
    for (size_t count = 0; count < PT_MAX_TAGS; count++) {
        const char *at = pt_split_skip_blanks(s, after);
        if (pt_has_blank_line(after, at) || !(after = pt_split_read_tag(s, at, &raw)))
            return false;
        if (has_tag(s, game, raw.tag.name))
            return true;
    }
    return false;
}

/* A 64-bit Bloom filter of tag names shows that most names are new, without a search. */
PT_HOT_INLINE uint64_t name_bit(pt_text name)
{
    size_t hash =
        name.size * 5 + (unsigned char)name.data[0] * 3U + (unsigned char)name.data[name.size - 1];
    return UINT64_C(1) << (hash & 63);
}

static const char *take_any_tag(pt_splitter *s, const char *at, pt_tag *tag)
{
    pt_raw_tag raw;
    const char *after = pt_split_read_tag(s, at, &raw);
    *tag = raw.tag.name.size ? raw.tag : (pt_tag){PT_TEXT("?"), PT_TEXT("")};
    return after;
}

/* Takes the tags from AT on while they are plain and certainly new, and returns the end of the
 * last. *NAMES is the Bloom filter of the names so far. */
static const char *take_plain_tags(const pt_splitter *s, pt_record *game, const char *at,
                                   uint64_t *names)
{
    pt_batch *batch = s->batch;
    const pt_splitter text = *s; /* a local copy, so the stores cannot alias it */
    uint64_t seen = *names;
    const char *taken = at;
    size_t room = PT_MIN(batch->tag_capacity - batch->tag_count, PT_MAX_TAGS - game->tag_count);
    size_t count = 0;
    for (pt_tag tag; count < room; count++) {
        at = skip_line_end(at);
        const char *after = *at == '[' ? take_plain_tag(&text, at, &tag) : NULL;
        if (!after || (seen & name_bit(tag.name)))
            break;
        seen |= name_bit(tag.name);
        batch->tags[batch->tag_count + count] = tag;
        taken = at = after;
    }
    batch->tag_count += count;
    game->tag_count += (uint32_t)count;
    *names = seen;
    return taken;
}

static void add_tag(pt_batch *batch, pt_record *game, pt_tag tag)
{
    if (game->tag_count == PT_MAX_TAGS) {
        game->has_plain_tags = false;
    } else if (PT_RESERVE(batch->tags, batch->tag_capacity, batch->tag_count + 1)) {
        batch->tags[batch->tag_count++] = tag;
        game->tag_count++;
    } else {
        batch->failed = true;
    }
}

/* Returns the next line if the text at AT is a stray line among the tags, or else NULL. Such a line
 * has no moves and no result, and the next line is a tag that the game lacks. */
static const char *after_stray_line(pt_splitter *s, const pt_record *game, const char *at)
{
    enum {
        LONGEST_LINE = 1024
    };
    const char *line_end = pt_line_end(at, at + PT_MIN(s->end - at, LONGEST_LINE));
    const char *next = pt_split_skip_blanks(s, line_end);
    pt_text line = pt_text_between(at, line_end);
    pt_raw_tag raw;
    if (!game->tag_count || !pt_is_line_end(*line_end) || pt_has_blank_line(line_end, next) ||
        !pt_starts_tag(pt_split_rest(s, next)) || !pt_split_read_tag(s, next, &raw) ||
        pt_text_is(raw.tag.name, "Event") || has_tag(s, game, raw.tag.name))
        return NULL;
    uint64_t number = 0;
    pt_result result = PT_UNFINISHED;
    bool is_movetext = *at == '{' || pt_is_digit(*at) || pt_starts_moves(line, &number) ||
                       pt_ends_with_result(line) || pt_result_parse(line, &result);
    return is_movetext ? NULL : next;
}

const char *pt_split_tags(pt_splitter *s, pt_record *game, const char *taken)
{
    taken = take_predicted_tags(s, game, taken);
    if (pt_is_digit(*skip_line_end(skip_line_end(taken))))
        return taken;
    uint64_t names = 0;
    for (size_t i = game->first_tag; i < s->batch->tag_count; i++)
        names |= name_bit(s->batch->tags[i].name);
    for (;;) {
        taken = take_plain_tags(s, game, taken, &names);
        const char *at = pt_split_skip_blanks(s, taken);
        if (at == s->end || pt_is_digit(*at))
            return taken;
        pt_tag tag;
        const char *after = *at == '[' ? take_plain_tag(s, at, &tag) : NULL;
        bool is_plain = after != NULL;
        if (!is_plain) {
            at = pt_split_skip_comments(s, at);
            after = take_any_tag(s, at, &tag);
            if (!after && (at = after_stray_line(s, game, at)))
                after = take_any_tag(s, at, &tag);
        }
        if (!after)
            return taken;
        bool repeats = (names & name_bit(tag.name)) && has_tag(s, game, tag.name);
        if (repeats && pt_starts_tag(pt_split_rest(s, at)) &&
            repeat_starts_game(s, game, tag.name, pt_has_blank_line(taken, at), after))
            return taken;
        if (!repeats && game->tag_count && pt_text_is(tag.name, "Event") &&
            pt_has_blank_line(taken, at) && event_starts_game(s, game, after))
            return taken;
        game->has_plain_tags &= is_plain && !repeats;
        names |= name_bit(tag.name);
        add_tag(s->batch, game, tag);
        taken = after;
    }
}
