/* The fast path of the PGN movetext parser. It handles English SAN with ordinary move numbers and
 * comments, and stops at anything else, so that the general parser can take over.
 *
 * It works in passes over a chunk of up to PT_MAX_FAST_MOVES moves. The first pass finds tokens
 * with SWAR (byte comparisons inside a 64-bit word) and looks them up in the SAN cache. The second
 * plays them. This lets the cache misses overlap, and keeps a mispredicted branch on the board from
 * stalling the tokenizer. A third pass adds the comments and NAGs, if the caller needs them.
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

/* How far the first pass has come. */
typedef struct tokenizer {
    const char *at;
    const char *past_braces; /* just after the last comment, or else the start of the chunk */
    size_t count;
} tokenizer;

typedef struct move_chunk {
    tokenizer done;
    size_t limit;
    uint64_t half_move; /* of the first move: 2 * its expected number, plus 1 for Black */
    const char *end;
    pt_san_cache *cache;
    const pt_structural_index *index;
    const pt_fast_move *moves[PT_MAX_FAST_MOVES];
    const char *places[PT_MAX_FAST_MOVES + 1]; /* where each move starts, then where they end */
} move_chunk;

/* SWAR compare: sets bit 7 of the first byte of BYTES that is below LIMIT. Only the lowest set bit
 * is reliable. Bytes from LIMIT + 0x80 up match too, which is harmless: no cached move ends in
 * one. */
PT_HOT_INLINE uint64_t first_below(uint64_t bytes, unsigned char limit)
{
    return (bytes - limit * PT_EACH_BYTE) & (0x80 * PT_EACH_BYTE);
}

/* Cuts BYTES after the white space that ends its first token, and sets *SIZE to the token's length
 * without that, at most PT_SAN_TOKEN_LIMIT. */
PT_HOT_INLINE uint64_t first_token(uint64_t bytes, size_t *size)
{
    const uint64_t ends = first_below(bytes, ' ' + 1) | UINT64_C(1) << 63;
    *size = (unsigned)__builtin_ctzll(ends) / 8;
    return bytes & (ends ^ (ends - 1));
}

PT_HOT_INLINE void add_token(move_chunk *chunk, tokenizer *s, const pt_fast_move *move,
                             const char *place, const char *after)
{
    chunk->places[s->count] = place;
    chunk->moves[s->count++] = move;
    __builtin_prefetch(move); /* for the second pass */
    s->at = after;
}

/* Skips the comment at s->at and a space, if it ends near the previous one, as clock comments do.
 * The search starts from that one, so that it has no data dependency on the move between the two.
 */
PT_HOT_INLINE bool skip_short_comment(tokenizer *s, const pt_structural_index *index)
{
    uint64_t braces = pt_structural_window(index, PT_CHAR_BRACE, s->past_braces);
    braces &= braces - 1;
    if (PT_UNLIKELY(!braces))
        return false;
    const char *close = s->past_braces + (unsigned)__builtin_ctzll(braces);
    if (PT_UNLIKELY(memcmp(close, "} ", 2) != 0))
        return false;
    s->at = s->past_braces = close + 2;
    return true;
}

/* Takes the next move and the comments and number before it, if they have the usual layout and the
 * move is in the cache. HAS_NUMBER tells whether a number is to be expected even if no comment
 * comes first. */
PT_HOT_INLINE bool take_usual_move(move_chunk *chunk, tokenizer *s,
                                   const pt_structural_index *index, pt_san_cache *cache,
                                   const pt_number_text *number, bool has_number)
{
    if (PT_UNLIKELY(*s->at == '\n'))
        s->at++;
    for (; *s->at == '{'; has_number = true)
        if (!skip_short_comment(s, index))
            return false;
    const char *at = s->at;
    if (has_number && PT_LIKELY((pt_load_le64(at) & number->mask) == number->bytes))
        at += number->size;
    size_t size = 0;
    const uint64_t token = first_token(pt_load_le64(at), &size);
    const size_t found = pt_san_cache_peek(cache, token);
    if (PT_UNLIKELY(!found))
        return false;
    add_token(chunk, s, &cache->moves[found], at, at + size + 1);
    return PT_LIKELY(s->count < chunk->limit);
}

/* Nearly all moves are taken here. The loop calls no function, so its state stays in registers. It
 * does not look for the end of the movetext either, and in the rare case that it takes something
 * beyond that, its work is dropped. */
__attribute__((noinline)) static void take_usual_moves(move_chunk *chunk)
{
    tokenizer s = chunk->done;
    const pt_structural_index index =
        *chunk->index; /* a local copy, so the stores cannot alias it */
    pt_san_cache *cache = chunk->cache;
    const uint64_t half_move = chunk->half_move + s.count;
    const pt_number_text *number =
        &cache->numbers[cache->is_spaced][PT_MIN(half_move, 2 * PT_CACHED_NUMBERS)];
    if (half_move % 2 == PT_WHITE || take_usual_move(chunk, &s, &index, cache, number++, true))
        while (take_usual_move(chunk, &s, &index, cache, number, true) &&
               take_usual_move(chunk, &s, &index, cache, number + 1, false))
            number += 2;
    while (s.at > chunk->end && pt_is_space(s.at[-1]))
        s.at--;
    if (s.at <= chunk->end)
        chunk->done = s;
}

/* If AT has the expected move number, "12." or for Black also "12...", returns its end. Otherwise
 * returns NULL. */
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

/* Takes the move at s->at, and adds it to the cache if it is new. A ")" also ends a move. It is
 * looked up as a space, so that the cache key is the usual one. */
static bool take_any_move(move_chunk *chunk, tokenizer *s)
{
    uint64_t bytes = pt_load_le64(s->at);
    const uint64_t closes = first_below(bytes ^ (')' * PT_EACH_BYTE), 1);
    bytes ^= ((closes & -closes) >> 7) * (')' ^ ' ');
    size_t size = 0;
    const uint64_t token = first_token(bytes, &size);
    const char *after = s->at + size;
    const pt_fast_move *move = pt_san_cache_find(chunk->cache, token, size);
    if (!move || after > chunk->end)
        return false;
    add_token(chunk, s, move, s->at, after);
    return true;
}

/* Skips the comment at s->at, unless it is not closed or has another "{" in it. */
static bool skip_any_comment(const move_chunk *chunk, tokenizer *s)
{
    const char *brace = pt_structural_next(chunk->index, PT_CHAR_BRACE, s->at + 1);
    if (brace >= chunk->end || *brace != '}')
        return false;
    s->at = s->past_braces = brace + 1;
    return true;
}

/* Takes one comment, move number or move, or nothing if the fast path must stop. */
static bool take_any_item(move_chunk *chunk, tokenizer *s)
{
    if (*s->at == '{')
        return skip_any_comment(chunk, s);
    if (pt_is_letter(*s->at))
        return take_any_move(chunk, s);
    const char *after =
        pt_is_digit(*s->at) ? skip_number(s->at, chunk->end, chunk->half_move + s->count) : NULL;
    if (!after)
        return false;
    if (!pt_is_line_end(*after))
        chunk->cache->is_spaced = *after == ' ';
    s->at = after;
    return true;
}

/* Skips white space, and returns whether the chunk can take more. */
PT_HOT_INLINE bool has_more_items(move_chunk *chunk)
{
    tokenizer *s = &chunk->done;
    while (s->at < chunk->end && pt_is_space(*s->at))
        s->at++;
    return s->count < chunk->limit && s->at < chunk->end && (*s->at | 1) != ')';
}

/* The first pass: collects up to LIMIT moves, and skips the numbers and comments between them. */
static void tokenize_chunk(const pt_parser *parser, move_chunk *chunk, size_t limit)
{
    PT_ASSERT(limit <= PT_MAX_FAST_MOVES);
    const pt_position *pos = &parser->lines->line.after;
    chunk->done = (tokenizer){.at = parser->at, .past_braces = parser->at};
    chunk->limit = limit;
    chunk->half_move = 2 * (pos->move_number + parser->number_offset) + pos->turn;
    chunk->end = parser->end;
    chunk->cache = parser->reader->san_cache;
    chunk->index = &parser->reader->batch->index;
    pt_san_cache_reserve(chunk->cache);
    while (has_more_items(chunk)) {
        take_usual_moves(chunk);
        if (!has_more_items(chunk) || !take_any_item(chunk, &chunk->done))
            break;
    }
    chunk->places[chunk->done.count] = chunk->done.at;
}

/* The second pass: plays the moves of CHUNK into MOVES, and returns how many it could play. */
static size_t play_chunk(pt_parser *parser, const move_chunk *chunk, pt_move *moves)
{
    pt_position *pos = &parser->lines->line.after;
    pt_fast_replay_fn *replay =
        pt_has_general_moves(pos->variant) ? pt_variant_replay : chunk->cache->play;
    return chunk->done.count ? replay(pos, chunk->moves, chunk->done.count, moves) : 0;
}

/* The moves of the main line were played straight into the game's array. */
static void add_moves(const pt_parser *parser, const pt_move *moves, size_t count)
{
    if (parser->lines->depth)
        pt_game_add_variation_moves(parser->game, moves, count);
    else
        parser->game->plies += count;
}

/* Where the next comment of CHUNK opens, from AT on, or the end of the movetext. */
static const char *next_comment(const move_chunk *chunk, const char *at)
{
    return at + 1 < chunk->done.past_braces ? pt_structural_next(chunk->index, PT_CHAR_BRACE, at)
                                            : chunk->end;
}

static bool has_nags(const move_chunk *chunk)
{
    unsigned nags = 0;
    for (size_t i = 0; i < chunk->done.count; i++)
        nags |= chunk->moves[i]->nag;
    return nags != 0;
}

/* Adds the first PLAYED moves of CHUNK in turn with the comments and NAGs between them. */
static void add_annotated_moves(const pt_parser *parser, const move_chunk *chunk,
                                const pt_move *moves, size_t played)
{
    const char *open = next_comment(chunk, parser->at);
    for (size_t i = 0;; i++) {
        while (open < chunk->places[i]) {
            const char *close = pt_structural_next(chunk->index, PT_CHAR_BRACE, open + 1);
            pt_game_add_comment(parser->game, pt_text_between(open + 1, close));
            open = next_comment(chunk, close + 1);
        }
        if (i == played)
            return;
        add_moves(parser, &moves[i], 1);
        if (chunk->moves[i]->nag)
            pt_game_add_annotation(parser->game, PT_ANNOTATION_NAG, chunk->moves[i]->nag);
    }
}

/* Runs the three passes on up to LIMIT moves. Stores the moves in MOVES, and returns their number.
 */
static size_t parse_chunk(pt_parser *parser, size_t limit, pt_move *moves)
{
    move_chunk chunk;
    tokenize_chunk(parser, &chunk, limit);
    const size_t played = play_chunk(parser, &chunk, moves);
    if (parser->comments && (chunk.done.past_braces != parser->at || has_nags(&chunk)))
        add_annotated_moves(parser, &chunk, moves, played);
    else if (played)
        add_moves(parser, moves, played);
    parser->at = chunk.places[played];
    parser->lines->line.ply += played;
    parser->lines->line.has_moves |= played > 0;
    return played;
}

static void parse_variation(pt_parser *parser)
{
    pt_line_state *line = &parser->lines->line;
    pt_move moves[PT_MAX_FAST_MOVES];
    const pt_position start = line->after;
    size_t played = parse_chunk(parser, PT_MIN(PT_MAX_PLIES - line->ply, PT_MAX_FAST_MOVES), moves);
    /* line->before is needed only if a nested variation can follow, so not at a ")". */
    if (played == 0 || (parser->at < parser->end && *parser->at == ')'))
        return;
    line->before = start;
    for (size_t i = 0; i + 1 < played; i++)
        pt_play(&line->before, moves[i]);
}

static void parse_main_line(pt_parser *parser)
{
    pt_game *game = parser->game;
    const size_t most = PT_MIN(PT_MIN(game->move_capacity, PT_MAX_PLIES), parser->next_callback);
    while (game->plies < most) {
        const size_t limit = PT_MIN(most - game->plies, PT_MAX_FAST_MOVES);
        if (parse_chunk(parser, limit, game->moves + game->plies) < limit)
            break;
    }
}

void pt_movetext_fast_path(pt_parser *parser)
{
    pt_reader *reader = parser->reader;
    if (!reader->san_cache && reader->batch->bytes.size > SMALL_INPUT)
        reader->san_cache = pt_san_cache_new();
    if (reader->san_cache)
        (parser->lines->depth ? parse_variation : parse_main_line)(parser);
}
