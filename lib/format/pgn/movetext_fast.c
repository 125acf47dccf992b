/* The fast path of the PGN movetext parser. It handles English SAN with ordinary move numbers and
 * comments, and stops at anything else, so that the general parser can take over.
 *
 * It works in two passes over a chunk of up to PT_MAX_FAST_MOVES moves. The first pass finds tokens
 * with SWAR (byte comparisons inside a 64-bit word) and looks them up in the SAN cache. The second
 * plays them. This lets the cache misses overlap, and keeps a mispredicted branch on the board from
 * stalling the tokenizer.
 *
 * pt_read_options.no_fast_path turns it off. tests/fuzz/fast_path.c checks that this changes
 * nothing. */
#include "base/assert.h"
#include "format/pgn/parser.h"
#include "format/pgn/san_cache.h"
#include "format/pgn/syntax.h"

enum {
    SMALL_INPUT = 256 /* bytes; a smaller input does not pay for building the cache */
};

typedef struct move_chunk {
    const pt_fast_move *moves[PT_MAX_FAST_MOVES];
    const char *places[PT_MAX_FAST_MOVES + 1]; /* where each move starts, then where they end */
    size_t count;
} move_chunk;

/* The state of the first pass. The functions that use it are always inlined, so that the compiler
 * specializes them for constant values of the last two members. */
typedef struct tokenizer {
    const char *at, *end;
    const char *past_braces; /* there is no brace between this and AT */
    size_t count;
    const pt_number_text *number; /* the expected move number of the chunk's first move */
    pt_san_cache *cache;
    const pt_structural_index *marks;
    const pt_parser *parser;
    bool in_variation, keeps_annotations;
} tokenizer;

/* SWAR compare: sets bit 7 of the first byte of BYTES that is below LIMIT. Only the lowest set bit
 * is reliable. Bytes from LIMIT + 0x80 up match too, which is harmless: no cached move ends in
 * one. */
PT_HOT_INLINE uint64_t first_below(uint64_t bytes, unsigned char limit)
{
    return (bytes - limit * PT_EACH_BYTE) & (0x80 * PT_EACH_BYTE);
}

/* Loads the token at AT, including the white space that ends it, and sets *SIZE to its length
 * without that, at most PT_SAN_TOKEN_LIMIT. In a variation ")" also ends a token, and is replaced
 * by a space so that the cache key is the usual one. */
PT_HOT_INLINE uint64_t load_token(const char *at, bool in_variation, size_t *size)
{
    uint64_t bytes = pt_load_le64(at);
    uint64_t ends = first_below(bytes, ' ' + 1) | 1ULL << 63;
    if (in_variation)
        ends |= first_below(bytes ^ (')' * PT_EACH_BYTE), 1);
    *size = (unsigned)__builtin_ctzll(ends) / 8;
    if (in_variation && at[*size] == ')')
        bytes ^= (uint64_t)(')' ^ ' ') << 8 * *size;
    return bytes & (ends ^ (ends - 1));
}

PT_HOT_INLINE uint64_t expected_half_move(const pt_parser *parser)
{
    const pt_position *pos = &parser->lines->line.after;
    return 2 * (pos->move_number + parser->number_offset) + pos->turn;
}

/* Skips NUMBER if it is at AT, and then any spaces. */
PT_HOT_INLINE const char *skip_usual_number(const char *at, const pt_number_text *number)
{
    if (PT_LIKELY((pt_load_le64(at) & number->mask) == number->bytes))
        at += number->size;
    while (*at == ' ') /* a loop is a predicted branch, so the next load does not wait for it */
        at++;
    return at;
}

/* If AT has the expected move number, "12." or for Black also "12...", returns its end. Otherwise
 * returns NULL. HALF_MOVE is 2 * the expected number, plus 1 for Black. */
static const char *skip_number(const char *at, const char *end, uint64_t half_move)
{
    uint64_t number = (uint64_t)(*at++ - '0');
    if (pt_is_digit(*at)) {
        number = number * 10 + (uint64_t)(*at++ - '0');
        if (PT_UNLIKELY(pt_is_digit(*at)))
            number = number * 10 + (uint64_t)(*at++ - '0');
    }
    if (PT_UNLIKELY(number != half_move / 2 || *at != '.'))
        return NULL;
    at += half_move % 2 && at[1] == '.' && at[2] == '.' ? 3 : 1;
    /* More dots, as in "12. ... e5", belong to the number, and may need a warning. */
    const char *next = pt_skip_blanks(at, end);
    return next < end && (*next == '.' || (*next & 0x80)) ? NULL : at;
}

/* Returns the end of the comment that starts at s->at, or NULL if it is not closed or has another
 * "{" in it. The search starts from the end of the previous comment, so that it has no data
 * dependency on the move between the two. */
PT_HOT_INLINE const char *find_comment_end(const tokenizer *s)
{
    uint64_t braces = pt_structural_window(s->marks, PT_CHAR_BRACE, s->past_braces);
    braces &= braces - 1;
    const char *brace = PT_LIKELY(braces) ? s->past_braces + (unsigned)__builtin_ctzll(braces)
                                          : pt_structural_next(s->marks, PT_CHAR_BRACE, s->at + 1);
    return brace < s->end && *brace == '}' ? brace + 1 : NULL;
}

/* Adds NAG, or COMMENT if NAG is 0, after a move that is PLIES_AHEAD beyond those played so far. */
static void add_annotation(pt_game *game, size_t plies_ahead, pt_text comment, unsigned nag)
{
    game->plies += plies_ahead;
    if (nag)
        pt_game_add_annotation(game, PT_ANNOTATION_NAG, nag);
    else
        pt_game_add_comment(game, comment);
    game->plies -= plies_ahead;
}

/* The moves of a variation share one array with its comments and NAGs, and are added only after
 * they are played. To keep the order, the chunk must end at a comment or NAG. */
PT_HOT_INLINE bool stops_at_annotations(const tokenizer *s)
{
    return s->keeps_annotations && s->in_variation;
}

PT_HOT_INLINE bool take_simple_comment(tokenizer *s)
{
    const char *after = stops_at_annotations(s) ? NULL : find_comment_end(s);
    if (PT_UNLIKELY(!after))
        return false;
    if (s->keeps_annotations)
        add_annotation(s->parser->game, s->count, pt_text_between(s->at + 1, after - 1), 0);
    s->past_braces = after;
    s->at = PT_LIKELY(*after == ' ') ? after + 1 : after;
    return true;
}

/* Skips one white-space character or the expected move number. Returns false if there is
 * neither. */
PT_HOT_INLINE bool skip_space_or_number(tokenizer *s)
{
    const char *after = NULL;
    if (s->at >= s->end)
        return false;
    if (pt_is_space(*s->at))
        after = s->at + 1;
    else if (pt_is_digit(*s->at))
        after = skip_number(s->at, s->end, expected_half_move(s->parser) + s->count);
    s->at = after ? after : s->at;
    return after != NULL;
}

/* Consumes the next move and the comments and number before it. TURN is a compile-time constant.
 * The function assumes the usual layout. If that finds no move, it skips one item and tries
 * again. */
PT_HOT_INLINE bool take_cached_move(tokenizer *s, pt_color turn, move_chunk *found)
{
    do {
        if (PT_UNLIKELY(*s->at == '\n'))
            s->at++;
        bool follows_comment = *s->at == '{';
        while (*s->at == '{')
            if (!take_simple_comment(s))
                return false;
        const char *at = s->at;
        if (turn == PT_WHITE || follows_comment || s->count == 0)
            at = skip_usual_number(at, &s->number[s->count]);
        size_t size = 0;
        uint64_t token = load_token(at, s->in_variation, &size);
        const pt_fast_move *move = pt_san_cache_find(s->cache, token, size);
        if (PT_UNLIKELY(!move || at + size > s->end || (stops_at_annotations(s) && move->nag)))
            continue;
        __builtin_prefetch(move); /* for the second pass */
        found->places[s->count] = at;
        found->moves[s->count++] = move;
        if (s->keeps_annotations && PT_UNLIKELY(move->nag))
            add_annotation(s->parser->game, s->count, PT_TEXT(""), move->nag);
        s->at = at + size + !(s->in_variation && at[size] == ')');
        return true;
    } while (skip_space_or_number(s));
    return false;
}

/* The first pass: collects up to LIMIT moves, and skips the numbers and comments between them. */
PT_HOT_INLINE void tokenize_chunk(const pt_parser *parser, move_chunk *found, size_t limit,
                                  bool in_variation, bool keeps_annotations)
{
    pt_reader *reader = parser->reader;
    tokenizer s = {
        .at = parser->at,
        .end = parser->end,
        .past_braces = parser->at,
        .number =
            &reader->san_cache->numbers[PT_MIN(expected_half_move(parser), 2 * PT_CACHED_NUMBERS)],
        .cache = reader->san_cache,
        .marks = &reader->batch->index,
        .parser = parser,
        .in_variation = in_variation,
        .keeps_annotations = keeps_annotations,
    };
    PT_ASSERT(limit <= PT_MAX_FAST_MOVES);
    pt_san_cache_reserve(s.cache);
    for (bool is_whites = parser->lines->line.after.turn == PT_WHITE; s.count < limit;
         is_whites = true)
        if ((is_whites && (!take_cached_move(&s, PT_WHITE, found) || s.count == limit)) ||
            !take_cached_move(&s, PT_BLACK, found))
            break;
    found->places[s.count] = PT_MIN(s.at, s.end);
    found->count = s.count;
}

static pt_fast_replay_fn *replay_fn(const pt_parser *parser)
{
    return pt_has_general_moves(parser->game->start.variant) ? pt_variant_replay
                                                             : parser->reader->san_cache->play;
}

static void parse_variation(pt_parser *parser)
{
    pt_line_state *line = &parser->lines->line;
    pt_move moves[PT_MAX_FAST_MOVES];
    move_chunk found;
    tokenize_chunk(parser, &found, PT_MIN(PT_MAX_PLIES - line->ply, PT_MAX_FAST_MOVES), true,
                   parser->comments);
    pt_position start = line->after;
    size_t played = replay_fn(parser)(&line->after, found.moves, found.count, moves);
    parser->at = found.places[played];
    if (played == 0)
        return;
    pt_game_add_variation_moves(parser->game, moves, played);
    /* line->before is needed only if a nested variation can follow, so not at a ")". */
    bool goes_on = parser->at == parser->end || *parser->at != ')';
    for (size_t i = 0; goes_on && i + 1 < played; i++)
        pt_play(&start, moves[i]);
    line->before = start;
    line->ply += played;
    line->has_moves = true;
}

static void parse_main_line(pt_parser *parser)
{
    pt_game *game = parser->game;
    size_t most = PT_MIN(PT_MIN(game->move_capacity, PT_MAX_PLIES), parser->next_callback);
    move_chunk found;
    while (game->plies < most) {
        size_t annotations = game->annotation_count;
        size_t limit = PT_MIN(most - game->plies, PT_MAX_FAST_MOVES);
        if (parser->comments)
            tokenize_chunk(parser, &found, limit, false, true);
        else
            tokenize_chunk(parser, &found, limit, false, false);
        size_t played = replay_fn(parser)(&parser->lines->line.after, found.moves, found.count,
                                          game->moves + game->plies);
        game->plies += played;
        parser->at = found.places[played];
        while (game->annotation_count > annotations &&
               game->annotations[game->annotation_count - 1].ply > game->plies)
            game->annotation_count--;
        if (played < limit)
            break;
    }
    parser->lines->line.ply = game->plies;
    parser->lines->line.has_moves = game->plies > 0;
}

void pt_movetext_fast_path(pt_parser *parser)
{
    pt_reader *reader = parser->reader;
    if (!reader->san_cache && reader->batch->bytes.size > SMALL_INPUT)
        reader->san_cache = pt_san_cache_new();
    if (reader->san_cache)
        (parser->lines->depth ? parse_variation : parse_main_line)(parser);
}
