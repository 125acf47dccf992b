/* The forward scan of PGN. It finds where each game starts and ends without reading its moves, by
 * stepping from delimiter to delimiter in the structural index. So every tool sees the same games,
 * however little of them it reads. */
#include "format/pgn/splitter.h"
#include "game/result.h"
#include "notation/move_spec.h"

PT_HOT_INLINE const char *next_delimiter(const pt_splitter *s, const char *at)
{
    return pt_structural_next(s->index, PT_CHAR_DELIMITER, at);
}

/* The index omits a digit right after ], as in `[Event "x"]1. e4`, so this tests AT itself. */
PT_HOT_INLINE const char *delimiter_after_bracket(const pt_splitter *s, const char *at)
{
    return at < s->end && (*at | 1) == '1' && !pt_is_digit(at[1]) ? at : next_delimiter(s, at);
}

static bool is_escape_line(const pt_splitter *s, const char *at)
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
static const char *game_within(const pt_splitter *s, const char *at, const char *limit)
{
    for (const char *delimiter = next_delimiter(s, at); delimiter < limit;
         delimiter = next_delimiter(s, delimiter + 1)) {
        uint64_t number = 0;
        if (*delimiter == '[' && pt_starts_tag(pt_split_rest(s, delimiter)) &&
            (pt_starts_line(s->start, delimiter) ||
             pt_ends_with_result(pt_text_between(at, delimiter))))
            return delimiter;
        if (*delimiter == '1' && delimiter[1] == '.' && pt_is_line_end(delimiter[-1]) &&
            ends_like_game(pt_text_between(at, delimiter)) &&
            pt_starts_moves(pt_split_rest(s, delimiter), &number))
            return delimiter;
    }
    return NULL;
}

/* Handles a comment that is not closed by the next brace, or is very long. A tag or a move 1 inside
 * a comment is comment text only if the next brace is a } within PT_MAX_GAME_SIZE. Otherwise the
 * comment was never closed, and the next game starts there. */
static bool skip_unusual_comment(pt_splitter *s, const char *open, const char **after)
{
    for (const char *at = open + 1;;) {
        const char *brace = pt_structural_next(s->index, PT_CHAR_BRACE, at);
        bool closes = brace < s->end && *brace == '}';
        *after = brace + closes;
        if (closes && brace - at <= PT_MAX_GAME_SIZE)
            return true;
        const char *game = game_within(s, at, brace);
        bool out_of_reach = game && brace - game > PT_MAX_GAME_SIZE;
        if (closes && !out_of_reach)
            return true;
        s->is_uncertain |= brace == s->end && s->batch->is_open_ended && !out_of_reach;
        if (game || brace == s->end) {
            *after = game ? game : brace;
            return false;
        }
        at = brace + 1;
    }
}

/* Sets *AFTER past the comment that starts at OPEN, or else to where the next game starts, and
 * returns whether the comment is closed. */
PT_HOT_INLINE bool skip_brace_comment(pt_splitter *s, const char *open, const char **after)
{
    const char *brace = pt_structural_next(s->index, PT_CHAR_BRACE, open + 1);
    *after = brace + 1;
    return PT_LIKELY(brace < s->end && *brace == '}' && brace - open <= PT_MAX_GAME_SIZE) ||
           skip_unusual_comment(s, open, after);
}

/* Skips a series of comments with no other delimiter between them, and returns where the last one
 * opens. Games with a clock on every move have such series, and stepping from brace to brace would
 * be slow. This handles 64 bytes at a time with bit arithmetic. Note that { is both a brace and a
 * delimiter, but } is only a brace. */
static const char *last_of_comments(const pt_splitter *s, const char *open)
{
    enum {
        REACH = 64 /* blocks */
    };
    const size_t offset = (size_t)(open - s->start);
    const size_t end = PT_MIN(offset / 64 + REACH, (size_t)(s->end - s->start) / 64);
    size_t last_block = offset / 64;
    uint64_t last_opens = UINT64_C(1) << offset % 64;
    uint64_t wanted = -last_opens;
    uint64_t was_inside = 0;
    for (size_t block = offset / 64; block < end; block++, wanted = UINT64_MAX) {
        const uint64_t delimiters =
            pt_structural_block(s->index, PT_CHAR_DELIMITER, block) & wanted;
        const uint64_t braces = pt_structural_block(s->index, PT_CHAR_BRACE, block) & wanted;
        /* Subtracting each { from the next } sets the bits inside each comment. */
        const uint64_t inside = (braces & ~delimiters) - (braces & delimiters) - was_inside;
        const uint64_t stops = (delimiters & ~inside) | (braces & (delimiters ^ inside));
        const uint64_t opens =
            braces & delimiters & (PT_UNLIKELY(stops) ? (stops - 1) & ~stops : UINT64_MAX);
        if (opens) {
            last_opens = opens;
            last_block = block;
        }
        if (stops)
            break;
        was_inside = inside >> 63;
    }
    return s->start + 64 * last_block + pt_log2(last_opens);
}

/* Returns the end of the comment or escape line at AT, or AT if there is none. */
static const char *skip_one_comment(pt_splitter *s, const char *at)
{
    const char *after = at;
    if (at < s->end && (*at == ';' || is_escape_line(s, at)))
        return pt_split_line_end(s, at);
    return at < s->end && *at == '{' && skip_brace_comment(s, at, &after) ? after : at;
}

const char *pt_split_skip_comments(pt_splitter *s, const char *at)
{
    for (;;) {
        at = pt_split_skip_blanks(s, at);
        const char *after = skip_one_comment(s, at);
        if (after == at)
            return at;
        at = after;
    }
}

/* Skips the comments and NAGs that may stand before the first move of a game. */
static const char *skip_annotations(pt_splitter *s, const char *at)
{
    unsigned nag = 0;
    pt_text rest = pt_split_rest(s, pt_split_skip_comments(s, at));
    while (pt_text_starts(rest, "$") && pt_take_nag(&rest, &nag))
        rest = pt_split_rest(s, pt_split_skip_comments(s, rest.data));
    return rest.data;
}

/* Whether the "1." at AT, which follows other moves, starts a new game. It must be followed by a
 * plausible first move, and by no later move number than 2. */
static bool starts_new_move_one(pt_splitter *s, const char *at)
{
    pt_text rest = pt_split_rest(s, at);
    uint64_t number = 0;
    size_t dots = 0;
    if (!pt_take_move_number(&rest, &number, &dots) || dots != 1 ||
        !pt_starts_moves(pt_split_rest(s, at), &number))
        return false;
    pt_move_spec spec;
    rest = pt_split_rest(s, pt_split_skip_comments(s, rest.data));
    if (!pt_move_spec_take(&pt_english, &rest, &spec) ||
        !(spec.to & (pt_rank_squares(2) | pt_rank_squares(3))))
        return false;
    pt_text_word(&rest);
    rest = pt_split_rest(s, pt_split_skip_blanks(s, rest.data));
    return !pt_take_move_number(&rest, &number, &dots) || number <= 2;
}

/* Whether the result that ends at AFTER closes the game, or is just a word within it. */
static bool result_closes(pt_splitter *s, const char *after, size_t depth)
{
    const char *next = pt_split_skip_blanks(s, after);
    if (next == s->end || (*next == '[' && !depth))
        return true;
    uint64_t number = 0;
    bool moves_follow = pt_starts_moves(pt_split_rest(s, next), &number);
    if (depth)
        return (moves_follow && number == 1) || pt_starts_tag(pt_split_rest(s, next));
    if (*next == '{' && !pt_has_blank_line(after, next)) {
        const char *comment_end = skip_one_comment(s, next);
        next = pt_split_skip_blanks(s, comment_end);
        after = comment_end;
        moves_follow = pt_starts_moves(pt_split_rest(s, next), &number);
    }
    return !moves_follow || number <= 1 || pt_has_blank_line(after, next) ||
           pt_turns_to_prose(pt_split_rest(s, next));
}

/* Returns the end of a result at MARK, or NULL. *FIRST gets its start. */
static const char *result_at(const pt_splitter *s, const char *moves, const char *delimiter,
                             const char **first, pt_result *result)
{
    char before = (char)(delimiter > moves ? delimiter[-1] : ' ');
    *first = delimiter - (before == '\xc2' && *delimiter == '\xbd');
    /* The last byte of ½ is also the last byte of other characters. */
    if (before == '$' || before == '-' || (*delimiter == '\xbd' && *first == delimiter))
        return NULL;
    pt_text rest = pt_split_rest(s, *first);
    return pt_result_take(&rest, result) ? rest.data : NULL;
}

/* Sets *STOP to the end of the moves that start at MOVES. Returns the end of the result, or *STOP
 * if there is no result. */
static const char *find_moves_end(pt_splitter *s, pt_record *game, const char *moves,
                                  const char **stop)
{
    size_t depth = 0;
    const char *first_move = pt_split_skip_blanks(s, moves);
    bool is_usual = pt_text_starts(pt_split_rest(s, first_move), "1.");
    if (!is_usual)
        first_move = skip_annotations(s, moves);
    uint64_t number = 0;
    /* If prose follows the tags, the first "1." after it is still the start of this game. */
    bool expects_move_one = !is_usual && game->tag_count &&
                            (pt_is_letter(*first_move) || *first_move == '(') &&
                            !pt_starts_moves(pt_split_rest(s, first_move), &number);
    /* The same holds if a script has numbered the moves from 0. */
    expects_move_one |= !is_usual && pt_text_starts(pt_split_rest(s, first_move), "0.");
    const char *at =
        is_usual ? next_delimiter(s, first_move + 1) : delimiter_after_bracket(s, moves);
    while (at < s->end) {
        const char *after = at + 1;
        if (*at == '{') {
            if (!skip_brace_comment(s, last_of_comments(s, at), &after))
                return *stop = after;
        } else if (*at == '(' || *at == ')') {
            depth += *at == '(' ? 1 : -(size_t)(depth > 0);
        } else if (*at == ';' || *at == '%') {
            after = PT_MAX(skip_one_comment(s, at), after);
        } else if (*at == '[') {
            if (pt_starts_tag(pt_split_rest(s, at)))
                break;
        } else if (memcmp(at, "1.", 2) == 0) {
            if (!depth && !expects_move_one && at > first_move && at[2] != '.' &&
                (!game->tag_count || pt_starts_line(s->start, at)) && starts_new_move_one(s, at))
                break;
            expects_move_one &= depth > 0;
        } else {
            const char *end = result_at(s, moves, at, stop, &game->result);
            if (end && result_closes(s, end, depth)) {
                game->has_result = true;
                return end;
            }
            after = end ? end : after;
        }
        at = next_delimiter(s, after);
    }
    /* No result has closed the game, so the heading of the next one looks like more moves. */
    pt_split_reach(s, at);
    const char *headings = depth ? NULL : pt_trailing_headings(pt_text_between(moves, at));
    return *stop = headings ? headings : at;
}

/* "1. e4 e5 is the open game" is a sentence, unless a result ends its paragraph. */
static bool is_sentence(pt_splitter *s, const char *at)
{
    enum {
        LONGEST_PARAGRAPH = 100 /* lines */
    };
    if (!pt_turns_to_prose(pt_split_rest(s, at)))
        return false;
    for (size_t lines = 0; lines < LONGEST_PARAGRAPH; lines++) {
        const char *line_end = pt_split_line_end(s, at);
        if (pt_ends_with_result(pt_text_between(at, line_end)))
            return false;
        at = pt_split_skip_blanks(s, line_end);
        if (at == s->end || *at == '[' || pt_has_blank_line(line_end, at))
            return true;
    }
    return false;
}

/* Whether AT is the first tag of a game. A malformed tag counts only if it is truncated, or if
 * another tag or moves follow it. */
static bool starts_head(pt_splitter *s, const char *at)
{
    pt_raw_tag raw;
    const char *after = pt_split_read_tag(s, at, &raw);
    if (!after)
        return false;
    bool is_plain = pt_starts_tag(pt_split_rest(s, at));
    if (raw.error == PT_TAG_WELL_FORMED || raw.error == PT_TAG_LACKS_BRACKET ||
        (is_plain && raw.error == PT_TAG_WRAPPED))
        return true;
    const char *next = pt_split_skip_blanks(s, after);
    if (!pt_has_blank_line(after, next) &&
        (is_plain ? *next == '[' : pt_starts_tag(pt_split_rest(s, next))))
        return true;
    uint64_t number = 0;
    pt_result result = PT_UNFINISHED;
    pt_text rest = pt_split_rest(s, skip_annotations(s, next));
    return is_plain && (pt_starts_moves(rest, &number) || pt_result_take(&rest, &result));
}

static bool is_lone_result(pt_splitter *s, const char *at)
{
    pt_text rest = pt_split_rest(s, at);
    pt_result result = PT_UNFINISHED;
    return pt_result_take(&rest, &result) &&
           pt_split_skip_blanks(s, rest.data) >= pt_line_end(rest.data, s->end);
}

static bool starts_pgn_game(pt_splitter *s, const char *at)
{
    if (*at == '$') {
        at = skip_annotations(s, at);
        if (*at == '[')
            return false;
    }
    uint64_t number = 0;
    if (pt_starts_moves(pt_split_rest(s, at), &number))
        return !is_sentence(s, at);
    return starts_head(s, at) || is_lone_result(s, at);
}

/* Returns the end of the comments after a result. They belong to this game, unless a blank line
 * comes before them and the next game follows them. */
static const char *find_tail_end(pt_splitter *s, const pt_record *game, const char *at)
{
    bool past_blank_line = false;
    for (;;) {
        const char *next = pt_split_skip_blanks(s, at);
        if (next == s->end || *next == '[')
            return at;
        if (!past_blank_line && pt_has_blank_line(at, next)) {
            if (starts_pgn_game(s, pt_split_skip_comments(s, next)))
                return at;
            past_blank_line = true;
        }
        const char *after = skip_one_comment(s, next);
        pt_text rest = pt_split_rest(s, next);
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
static const char *add_game(pt_splitter *s, const char *first, const char *body)
{
    pt_record game = {.first_tag = (uint32_t)s->batch->tag_count, .has_plain_tags = first == body};
    const char *moves = pt_split_tags(s, &game, body);
    const char *stop = moves;
    const char *end = find_moves_end(s, &game, moves, &stop);
    if (game.has_result)
        end = find_tail_end(s, &game, end);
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
static const char *game_in_prose(pt_splitter *s, const char *at, const char *line_end)
{
    enum {
        FIRST_MOVES_SIZE = 32
    };
    for (at = next_delimiter(s, at + 1); at < line_end; at = next_delimiter(s, at + 1)) {
        pt_text near = {at, PT_MIN((size_t)(s->end - at), FIRST_MOVES_SIZE)};
        uint64_t number = 0;
        if (pt_starts_tag(pt_split_rest(s, at)) ||
            (pt_text_starts(near, "1.") && pt_text_find(near, PT_TEXT(" 2.")) &&
             pt_starts_moves(pt_split_rest(s, at), &number) &&
             pt_is_line_end(*pt_split_reach(s, line_end)) &&
             pt_ends_with_result(pt_text_between(at, line_end))))
            return at;
    }
    return NULL;
}

/* Adds the text up to the next game as stray text. But text from "1." to a result is added as a
 * game, however unreadable it is, so that its loss is reported as an error. */
static const char *add_stray_text(pt_splitter *s, const char *first, const char *body)
{
    const char *at = body;
    while (at < s->end) {
        const char *line_end = pt_line_end(at, s->end);
        const char *game = game_in_prose(s, at, line_end);
        at = game ? game : pt_split_skip_blanks(s, line_end);
        /* A score or an asterisk directly under prose is part of the prose. */
        if (game ||
            (starts_pgn_game(s, at) && (!is_lone_result(s, at) || pt_has_blank_line(line_end, at))))
            break;
    }
    pt_text text = pt_text_between(body, pt_split_reach(s, at));
    if (pt_text_starts(text, "1.") && pt_ends_with_result(text))
        return add_game(s, first, body);
    pt_batch_add_record(s->batch, pt_text_trim(pt_text_between(first, at)), true);
    return at;
}

/* In the middle of a line, a % or a result means something else than at the start of a batch. */
static bool can_start_batch(pt_splitter *s, const char *at, const char *body)
{
    return pt_starts_line(s->start, at) || (*at != '%' && !is_lone_result(s, body));
}

void pt_pgn_split(pt_batch *batch)
{
    pt_text text = batch->index.text;
    pt_splitter s = {batch, &batch->index, text.data, .end = text.data + text.size};
    s.horizon = s.end - PT_MIN(text.size, PT_SPLIT_LOOKAHEAD);
    const char *at = pt_split_skip_blanks(&s, s.start + batch->resume);
    while (at < s.end && !s.is_uncertain && !batch->failed) {
        bool is_usual = pt_text_starts(pt_split_rest(&s, at), "[Event \"");
        const char *body = is_usual ? at : pt_split_skip_comments(&s, at);
        if (batch->wanted && batch->record_count && can_start_batch(&s, at, body) &&
            (s.is_uncertain || !pt_batch_mark_boundary(batch, at, at)))
            break;
        bool is_game = is_usual || (starts_pgn_game(&s, body) &&
                                    (!is_lone_result(&s, body) || pt_starts_line(s.start, at)));
        at = pt_split_skip_blanks(&s,
                                  is_game ? add_game(&s, at, body) : add_stray_text(&s, at, body));
    }
}
