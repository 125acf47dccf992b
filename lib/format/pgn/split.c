/* Finds where each game of a batch begins and ends, without reading its moves. So every tool sees
 * the same games, however little of them it needs. */
#include "format/pgn/pgn.h"
#include "format/pgn/syntax.h"
#include "game/result.h"
#include "notation/clue.h"

typedef struct splitter {
    pt_batch *batch;
    const pt_marks *marks;
    const char *start, *end;
    bool undecided; /* the text ran out where only more of it can tell */
} splitter;

static pt_text from(const splitter *s, const char *at)
{
    return pt_text_between(at, s->end);
}

PT_HOT_INLINE const char *next_event(const splitter *s, const char *at)
{
    return pt_marks_next(s->marks, PT_MARK_EVENT, at);
}

/* A digit that touches a closing bracket or brace has no mark. */
static const char *event_after_bracket(const splitter *s, const char *at)
{
    return at < s->end && (*at | 1) == '1' && !pt_is_digit(at[1]) ? at : next_event(s, at);
}

static bool is_escape_line(const splitter *s, const char *at)
{
    return *at == '%' && pt_starts_line(s->start, at);
}

/* Whether TEXT ends with a result, in any spelling, or with an empty line. */
static bool ends_like_game(pt_text text)
{
    pt_text words = pt_text_trim(text);
    const char *end = words.data + words.size;
    const char *last = end;
    while (last > words.data && !pt_is_space(last[-1]))
        last--;
    pt_text rest = pt_text_between(last, end);
    pt_result result = PT_UNFINISHED;
    return (pt_result_take(&rest, &result) && !rest.size) ||
           pt_has_blank_line(end, text.data + text.size);
}

/* The first place from AT to LIMIT where a game would start if no comment were open. */
static const char *game_within(const splitter *s, const char *at, const char *limit)
{
    for (const char *mark = next_event(s, at); mark < limit; mark = next_event(s, mark + 1)) {
        uint64_t number = 0;
        if (*mark == '[' && pt_starts_tag(from(s, mark)) &&
            (pt_starts_line(s->start, mark) || pt_ends_with_result(pt_text_between(at, mark))))
            return mark;
        if (*mark == '1' && mark[1] == '.' && pt_is_line_end(mark[-1]) &&
            ends_like_game(pt_text_between(at, mark)) && pt_starts_moves(from(s, mark), &number))
            return mark;
    }
    return NULL;
}

/* Sets *AFTER past the comment that starts at OPEN, or else to where the next game starts, and
 * returns whether the comment is closed. What looks like the start of a game inside it is comment
 * text only if the next brace, within the size limit of a game, closes it. */
static bool skip_comment(splitter *s, const char *open, const char **after)
{
    for (const char *at = open + 1;;) {
        const char *brace = pt_marks_next(s->marks, PT_MARK_BRACE, at);
        bool closes = brace < s->end && *brace == '}';
        *after = brace + closes;
        if (PT_LIKELY(closes && brace - at <= PT_MAX_GAME_SIZE))
            return true;
        const char *game = game_within(s, at, brace);
        bool out_of_reach = game && brace - game > PT_MAX_GAME_SIZE;
        if (closes && !out_of_reach)
            return true;
        s->undecided |= brace == s->end && s->batch->is_open_ended && !out_of_reach;
        if (game || brace == s->end) {
            *after = game ? game : brace;
            return false;
        }
        at = brace + 1;
    }
}

/* Past one comment or escape line at AT, or else AT. */
static const char *skip_aside(splitter *s, const char *at)
{
    const char *after = at;
    if (at < s->end && (*at == ';' || is_escape_line(s, at)))
        return pt_line_end(at, s->end);
    return at < s->end && *at == '{' && skip_comment(s, at, &after) ? after : at;
}

static const char *skip_asides(splitter *s, const char *at)
{
    for (;;) {
        at = pt_skip_blanks(at, s->end);
        const char *after = skip_aside(s, at);
        if (after == at)
            return at;
        at = after;
    }
}

/* Past the comments and NAGs that may stand before a game's first move. */
static const char *skip_notes(splitter *s, const char *at)
{
    unsigned nag = 0;
    pt_text rest = from(s, skip_asides(s, at));
    while (pt_text_starts(rest, "$") && pt_take_nag(&rest, &nag))
        rest = from(s, skip_asides(s, rest.data));
    return rest.data;
}

/* Reads a tag that fills its line and has just two quotes: nearly all do. */
PT_HOT_INLINE const char *take_tidy_tag(const splitter *s, const char *at, pt_tag *tag)
{
    uint64_t window = pt_marks_window(s->marks, PT_MARK_QUOTE, at);
    if (PT_UNLIKELY(!window))
        return NULL;
    const char *open = at + __builtin_ctzll(window);
    window &= window - 1;
    const char *close = PT_LIKELY(window) ? at + __builtin_ctzll(window)
                                          : pt_marks_next(s->marks, PT_MARK_QUOTE, open + 1);
    if (PT_UNLIKELY(close + 2 >= s->end || open < at + 3 || !pt_is_letter(at[1]) ||
                    pt_is_space(open[-2]) || memcmp(open - 1, " \"", 2) != 0 ||
                    memcmp(close, "\"]", 2) != 0 || !pt_is_line_end(close[2])))
        return NULL;
    uint64_t name = (UINT64_C(1) << (open - at)) - 2;
    if (PT_UNLIKELY(pt_marks_window(s->marks, PT_MARK_EVENT, at) & name))
        return NULL;
    *tag = (pt_tag){pt_text_between(at + 1, open - 1), pt_text_between(open + 1, close)};
    return close + 2;
}

static bool has_tag(const splitter *s, const pt_record *game, pt_text name)
{
    for (size_t i = game->first_tag; i < s->batch->tag_count; i++)
        if (pt_text_equal(s->batch->tags[i].name, name))
            return true;
    return false;
}

/* A tag that the game already has is a slip, or else the game had no moves and this is the next. */
static bool repeat_starts_game(const splitter *s, const pt_record *game, pt_text name,
                               bool after_blank_line, const char *after)
{
    bool is_first = pt_text_equal(s->batch->tags[game->first_tag].name, name);
    pt_text rest = from(s, pt_skip_blanks(after, s->end));
    pt_raw_tag next;
    bool next_repeats = pt_take_tag(&rest, &next) && has_tag(s, game, next.tag.name);
    return is_first + after_blank_line + next_repeats >= 2;
}

/* One of 64 bits, so that most names are known to be new without a search. */
PT_HOT_INLINE uint64_t name_bit(pt_text name)
{
    size_t hash =
        name.size * 5 + (unsigned char)name.data[0] * 3U + (unsigned char)name.data[name.size - 1];
    return UINT64_C(1) << (hash & 63);
}

static const char *take_any_tag(const splitter *s, const char *at, pt_tag *tag)
{
    pt_text rest = from(s, at);
    pt_raw_tag raw;
    if (!pt_take_tag(&rest, &raw))
        return NULL;
    *tag = raw.tag.name.size ? raw.tag : (pt_tag){PT_TEXT("?"), PT_TEXT("")};
    return rest.data;
}

/* Takes the tags from AT on for as long as they are tidy and surely new, and returns the end of the
 * last. *NAMES has the bits of the game's names so far. */
static const char *take_tidy_tags(const splitter *s, pt_record *game, const char *at,
                                  uint64_t *names)
{
    pt_batch *batch = s->batch;
    const splitter text = *s; /* copies, which the stores cannot be thought to change */
    uint64_t seen = *names;
    const char *taken = at;
    size_t room = PT_MIN(batch->tag_capacity - batch->tag_count, PT_MAX_TAGS - game->tag_count);
    size_t count = 0;
    for (pt_tag tag; count < room; count++) {
        at += *at == '\r';
        at += *at == '\n';
        const char *after = *at == '[' ? take_tidy_tag(&text, at, &tag) : NULL;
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
        game->is_tidy = false;
    } else if (PT_RESERVE(batch->tags, batch->tag_capacity, batch->tag_count + 1)) {
        batch->tags[batch->tag_count++] = tag;
        game->tag_count++;
    } else {
        batch->failed = true;
    }
}

/* Returns the next line if the text at AT is only a blot among the tags, or else NULL: it holds no
 * moves or result, and that line has a tag which the game lacks. */
static const char *after_blot(const splitter *s, const pt_record *game, const char *at)
{
    const char *line_end = pt_line_end(at, s->end);
    const char *next = pt_skip_blanks(line_end, s->end);
    pt_text line = pt_text_between(at, line_end);
    pt_text rest = from(s, next);
    pt_raw_tag raw;
    if (!game->tag_count || pt_has_blank_line(line_end, next) || !pt_starts_tag(rest) ||
        !pt_take_tag(&rest, &raw) || pt_text_is(raw.tag.name, "Event") ||
        has_tag(s, game, raw.tag.name))
        return NULL;
    uint64_t number = 0;
    pt_result result = PT_UNFINISHED;
    bool is_movetext = *at == '{' || pt_is_digit(*at) || pt_starts_moves(line, &number) ||
                       pt_ends_with_result(line) || pt_result_parse(line, &result);
    return is_movetext ? NULL : next;
}

/* Returns the end of the last tag from AT on that belongs to GAME. */
static const char *take_tags(splitter *s, pt_record *game, const char *taken)
{
    for (uint64_t names = 0;;) {
        taken = take_tidy_tags(s, game, taken, &names);
        const char *at = pt_skip_blanks(taken, s->end);
        if (at == s->end || pt_is_digit(*at))
            return taken;
        pt_tag tag;
        const char *after = *at == '[' ? take_tidy_tag(s, at, &tag) : NULL;
        bool is_tidy = after != NULL;
        if (!is_tidy) {
            at = skip_asides(s, at);
            after = take_any_tag(s, at, &tag);
            if (!after && (at = after_blot(s, game, at)))
                after = take_any_tag(s, at, &tag);
        }
        if (!after)
            return taken;
        bool repeats = (names & name_bit(tag.name)) && has_tag(s, game, tag.name);
        if (repeats && pt_starts_tag(from(s, at)) &&
            repeat_starts_game(s, game, tag.name, pt_has_blank_line(taken, at), after))
            return taken;
        game->is_tidy &= is_tidy && !repeats;
        names |= name_bit(tag.name);
        add_tag(s->batch, game, tag);
        taken = after;
    }
}

/* "1." after other moves begins a game only if the moves that follow bear that out. */
static bool starts_new_move_one(splitter *s, const char *at)
{
    pt_text rest = from(s, at);
    uint64_t number = 0;
    size_t dots = 0;
    if (!pt_take_move_number(&rest, &number, &dots) || dots != 1 ||
        !pt_starts_moves(from(s, at), &number))
        return false;
    pt_clue clue;
    rest = from(s, skip_asides(s, rest.data));
    if (!pt_clue_take(&pt_english, &rest, &clue) ||
        !(clue.to & (pt_rank_squares(2) | pt_rank_squares(3))))
        return false;
    pt_text_word(&rest);
    rest = from(s, pt_skip_blanks(rest.data, s->end));
    return !pt_take_move_number(&rest, &number, &dots) || number <= 2;
}

/* Whether the result that ends at AFTER closes the game, or is just a word within it. */
static bool result_closes(splitter *s, const char *after, size_t depth)
{
    const char *next = pt_skip_blanks(after, s->end);
    if (next == s->end || (*next == '[' && !depth))
        return true;
    uint64_t number = 0;
    bool moves_follow = pt_starts_moves(from(s, next), &number);
    if (depth)
        return (moves_follow && number == 1) || pt_starts_tag(from(s, next));
    if (*next == '{' && !pt_has_blank_line(after, next)) {
        const char *comment_end = skip_aside(s, next);
        next = pt_skip_blanks(comment_end, s->end);
        after = comment_end;
        moves_follow = pt_starts_moves(from(s, next), &number);
    }
    return !moves_follow || number <= 1 || pt_has_blank_line(after, next) ||
           pt_turns_to_prose(from(s, next));
}

/* Returns the end of a result at MARK, or NULL. *FIRST gets its start. */
static const char *result_at(const splitter *s, const char *moves, const char *mark,
                             const char **first, pt_result *result)
{
    char before = (char)(mark > moves ? mark[-1] : ' ');
    *first = mark - (before == '\xc2' && *mark == '\xbd');
    /* The byte of ½ ends other characters too. */
    if (before == '$' || before == '-' || (*mark == '\xbd' && (before & 0x80) && *first == mark))
        return NULL;
    pt_text rest = from(s, *first);
    return pt_result_take(&rest, result) ? rest.data : NULL;
}

/* Sets where the moves end, and returns the end of the result, or else that same place. */
static const char *take_moves(splitter *s, pt_record *game, const char *moves, const char **stop)
{
    size_t depth = 0;
    const char *first_move = pt_skip_blanks(moves, s->end);
    bool is_usual = pt_text_starts(from(s, first_move), "1.");
    if (!is_usual)
        first_move = skip_notes(s, moves);
    uint64_t number = 0;
    /* After other text, the first "1." still belongs to the tags above. */
    bool awaits_moves = !is_usual && game->tag_count &&
                        (pt_is_letter(*first_move) || *first_move == '(') &&
                        !pt_starts_moves(from(s, first_move), &number);
    const char *at = is_usual ? next_event(s, first_move + 1) : event_after_bracket(s, moves);
    while (at < s->end) {
        const char *after = at + 1;
        if (*at == '{') {
            if (!skip_comment(s, at, &after))
                return *stop = after;
            at = event_after_bracket(s, after);
            continue;
        } else if (*at == '(' || *at == ')') {
            depth += *at == '(' ? 1 : -(size_t)(depth > 0);
        } else if (*at == ';' || *at == '%') {
            after = PT_MAX(skip_aside(s, at), after);
        } else if (*at == '[') {
            if (pt_starts_tag(from(s, at)))
                break;
        } else if (*at == '1' && at[1] == '.') {
            if (!depth && !awaits_moves && at > first_move && at[2] != '.' &&
                starts_new_move_one(s, at))
                break;
            awaits_moves &= depth > 0;
        } else {
            const char *end = result_at(s, moves, at, stop, &game->result);
            if (end && result_closes(s, end, depth)) {
                game->has_result = true;
                return end;
            }
            after = end ? end : after;
        }
        at = next_event(s, after);
    }
    return *stop = at;
}

/* "1. e4 e5 is the open game" is a sentence, unless a result ends its paragraph. */
static bool is_sentence(const splitter *s, const char *at)
{
    enum {
        LONGEST_PARAGRAPH = 100 /* lines */
    };
    if (!pt_turns_to_prose(from(s, at)))
        return false;
    for (size_t lines = 0; lines < LONGEST_PARAGRAPH; lines++) {
        const char *line_end = pt_line_end(at, s->end);
        if (pt_ends_with_result(pt_text_between(at, line_end)))
            return false;
        at = pt_skip_blanks(line_end, s->end);
        if (at == s->end || *at == '[' || pt_has_blank_line(line_end, at))
            return true;
    }
    return false;
}

/* A line in brackets is a tag if it is well formed or cut short, or if a tag or moves go with it.
 */
static bool starts_head(splitter *s, const char *at)
{
    pt_text rest = from(s, at);
    pt_raw_tag raw;
    if (!pt_take_tag(&rest, &raw))
        return false;
    bool is_plain = pt_starts_tag(from(s, at));
    if (raw.flaw == PT_TAG_SOUND || raw.flaw == PT_TAG_LACKS_BRACKET ||
        (is_plain && raw.flaw == PT_TAG_WRAPPED))
        return true;
    const char *next = pt_skip_blanks(rest.data, s->end);
    if (!pt_has_blank_line(rest.data, next) &&
        (is_plain ? *next == '[' : pt_starts_tag(from(s, next))))
        return true;
    uint64_t number = 0;
    pt_result result = PT_UNFINISHED;
    rest = from(s, skip_notes(s, next));
    return is_plain && (pt_starts_moves(rest, &number) || pt_result_take(&rest, &result));
}

static bool is_lone_result(const splitter *s, const char *at)
{
    pt_text rest = from(s, at);
    pt_result result = PT_UNFINISHED;
    return pt_result_take(&rest, &result) &&
           pt_skip_blanks(rest.data, s->end) >= pt_line_end(rest.data, s->end);
}

static bool starts_game(splitter *s, const char *at)
{
    if (*at == '$') {
        at = skip_notes(s, at);
        if (*at == '[')
            return false;
    }
    uint64_t number = 0;
    if (pt_starts_moves(from(s, at), &number))
        return !is_sentence(s, at);
    return starts_head(s, at) || is_lone_result(s, at);
}

/* Comments after a result are that game's, unless a blank line sets them before the next one. */
static const char *take_tail(splitter *s, const pt_record *game, const char *at)
{
    bool past_blank_line = false;
    for (;;) {
        const char *next = pt_skip_blanks(at, s->end);
        if (next == s->end || *next == '[')
            return at;
        if (!past_blank_line && pt_has_blank_line(at, next)) {
            if (starts_game(s, skip_asides(s, next)))
                return at;
            past_blank_line = true;
        }
        const char *after = skip_aside(s, next);
        pt_text rest = from(s, next);
        pt_result again = PT_UNFINISHED;
        if (after == next && !past_blank_line && pt_result_take(&rest, &again) &&
            again == game->result)
            after = rest.data;
        if (after == next)
            return at;
        at = after;
    }
}

/* The game's text starts at FIRST, and its tags or moves at BODY. Returns its end. */
static const char *take_game(splitter *s, const char *first, const char *body)
{
    pt_record game = {.first_tag = (uint32_t)s->batch->tag_count, .is_tidy = first == body};
    const char *moves = take_tags(s, &game, body);
    const char *stop = moves;
    const char *end = take_moves(s, &game, moves, &stop);
    if (game.has_result)
        end = take_tail(s, &game, end);
    end = PT_MAX(end, body + 1);
    while (end > PT_MAX(moves, body + 1) && pt_is_space(end[-1]))
        end--;
    game.text = pt_text_between(first, end);
    game.moves_start = (uint32_t)(moves - first);
    game.moves_end = (uint32_t)(PT_MIN(stop, end) - first);
    pt_record *record = pt_batch_add_record(s->batch, game.text, false);
    if (record)
        *record = game;
    return end;
}

/* In the middle of a line of prose, a game starts only at a tag or at "1." with "2." after it. */
static const char *game_in_prose(const splitter *s, const char *at, const char *line_end)
{
    enum {
        FIRST_MOVES_SIZE = 32
    };
    for (at = next_event(s, at + 1); at < line_end; at = next_event(s, at + 1)) {
        pt_text near = {at, PT_MIN((size_t)(s->end - at), FIRST_MOVES_SIZE)};
        uint64_t number = 0;
        if (pt_starts_tag(from(s, at)) ||
            (pt_text_starts(near, "1.") && pt_text_find(near, PT_TEXT(" 2.")) &&
             pt_starts_moves(from(s, at), &number) && pt_is_line_end(*line_end) &&
             pt_ends_with_result(pt_text_between(at, line_end))))
            return at;
    }
    return NULL;
}

/* What runs from "1." to a result is a game, and a broken one, however little can be read of it. */
static const char *take_stray(splitter *s, const char *first, const char *body)
{
    const char *at = body;
    while (at < s->end) {
        const char *line_end = pt_line_end(at, s->end);
        const char *game = game_in_prose(s, at, line_end);
        at = game ? game : pt_skip_blanks(line_end, s->end);
        /* A score or a row of stars right under prose is more of it. */
        if (game ||
            (starts_game(s, at) && (!is_lone_result(s, at) || pt_has_blank_line(line_end, at))))
            break;
    }
    pt_text text = pt_text_between(body, at);
    if (pt_text_starts(text, "1.") && pt_ends_with_result(text))
        return take_game(s, first, body);
    pt_batch_add_record(s->batch, pt_text_trim(pt_text_between(first, at)), true);
    return at;
}

void pt_pgn_split(pt_batch *batch)
{
    pt_text text = batch->marks.text;
    splitter s = {batch, &batch->marks, text.data, text.data + text.size, false};
    const char *at = pt_skip_blanks(s.start, s.end);
    while (at < s.end && !s.undecided && !batch->failed) {
        bool is_usual = pt_text_starts(from(&s, at), "[Event \"");
        const char *body = is_usual ? at : skip_asides(&s, at);
        bool is_game = is_usual || (starts_game(&s, body) &&
                                    (!is_lone_result(&s, body) || pt_starts_line(s.start, at)));
        at = is_game ? take_game(&s, at, body) : take_stray(&s, at, body);
        at = pt_skip_blanks(at, s.end);
    }
}
