/* The fast path of the movetext reader. It has no grammar of its own: a memo maps each word that
 * the tolerant path has read to its meaning, so a move costs one lookup and no branch on its
 * spelling. A few thousand words make up nearly all moves. */
#include <stdlib.h>

#include "format/pgn/parser.h"

enum {
    MEMO_BITS = 13,
    LONGEST_WORD = 7, /* the eighth byte of a key is for the colour */
    WARM_UP = 256     /* bytes of movetext for which a memo is not worth making */
};

typedef struct pt_move_memo {
    uint64_t key;
    pt_bitboard origins;
    uint8_t to;
    uint8_t role;
    bool capture;
    bool check;
} pt_move_memo;

PT_HOT_INLINE uint64_t key_of(uint64_t word, pt_color turn)
{
    return word | (uint64_t)(turn + 1) << 56;
}

PT_HOT_INLINE size_t slot_of(uint64_t key)
{
    return (size_t)((key * UINT64_C(0x9e3779b97f4a7c15)) >> (64 - MEMO_BITS));
}

static pt_bitboard pawn_origins(pt_color us, pt_square to, bool capture)
{
    pt_color them = pt_opponent(us);
    pt_bitboard behind = pt_forward(them, pt_bit(to));
    return capture ? pt_pawn_reach[them][to]
                   : behind | (pt_forward(them, behind) & pt_own_rank(us, 1));
}

void pt_parser_remember(pt_parser *parser, pt_text text, const pt_clue *clue)
{
    pt_reader *reader = parser->reader;
    pt_color us = parser->lines->line.after.turn;
    bool promotes = clue->role == PT_PAWN && (clue->to & PT_BACK_RANKS);
    if (text.size > LONGEST_WORD || clue->kind != PT_CLUE_MOVE || !clue->role || promotes ||
        clue->victim || clue->mate || clue->odd_case || parser->language != &pt_english)
        return;
    if (!reader->memo && reader->batch->bytes.size > WARM_UP)
        reader->memo = calloc((size_t)1 << MEMO_BITS, sizeof(pt_move_memo));
    if (!reader->memo)
        return;
    unsigned char word[8] = {0};
    memcpy(word, text.data, text.size);
    uint64_t key = key_of(pt_load_le64(word), us);
    pt_square to = pt_first(clue->to);
    pt_bitboard reach =
        clue->role == PT_PAWN ? pawn_origins(us, to, clue->capture) : pt_reach[clue->role][to];
    reader->memo[slot_of(key)] = (pt_move_memo){
        key, reach & clue->from, (uint8_t)to, (uint8_t)clue->role, clue->capture, clue->check};
}

/* The one man of CANDIDATES with a clear way to TO, or none. */
static pt_bitboard sole_unblocked(const pt_position *pos, pt_bitboard candidates, pt_square to)
{
    pt_bitboard unblocked = 0;
    while (candidates) {
        pt_square from = pt_take_first(&candidates);
        unblocked |= pt_bit(from) & -(pt_bitboard) !(pt_between[to][from] & pt_occupied(pos));
    }
    return pt_several(unblocked) ? 0 : unblocked;
}

/* The legal move that MEMO names, if there is no doubt about it. */
PT_HOT_INLINE pt_move resolve(const pt_position *pos, const pt_move_memo *memo, bool in_check)
{
    pt_color us = pos->turn;
    pt_square to = memo->to;
    pt_bitboard movers = memo->origins & pt_pieces(pos, us, memo->role);
    if (PT_UNLIKELY(pt_several(movers)))
        movers = sole_unblocked(pos, movers, to);
    pt_square from = pt_first(movers);
    pt_bitboard prey = pt_bit(to) & -(pt_bitboard)memo->capture;
    pt_bitboard obstacles = ((pt_between[to][from] | pt_bit(to)) & pt_occupied(pos)) ^ prey;
    if (PT_UNLIKELY(!movers | (obstacles != 0) | ((prey & pos->by_color[us]) != 0)))
        return PT_NO_MOVE;

    bool risky = in_check | (memo->role == PT_KING) |
                 pt_may_uncover(pos, pt_king(pos, us), from, pt_opponent(us));
    if (PT_UNLIKELY(risky) && pt_king_attackers_after(pos, from, to))
        return PT_NO_MOVE;
    return pt_move_of(from, to, PT_MOVE_PLAIN);
}

/* Past "12." or "12..." if that is the number due, or else NULL. */
PT_HOT_INLINE const char *skip_number(const char *at, const pt_position *pos, uint64_t offset)
{
    uint64_t number = (uint64_t)(*at++ - '0');
    for (unsigned i = 0; i < 3 && pt_is_digit(*at); i++)
        number = number * 10 + (uint64_t)(*at++ - '0');
    if (number != pos->move_number + offset || *at != '.')
        return NULL;
    if (pos->turn == PT_WHITE)
        return at + 1;
    return at[1] == '.' && at[2] == '.' ? at + 3 : NULL;
}

/* Past a comment with no other brace in it, or else NULL. Most are short, so no memchr is called.
 */
PT_HOT_INLINE const char *skip_comment(const char *at, const char *end)
{
    const uint64_t ones = UINT64_C(0x0101010101010101);
    for (at++; at < end; at += 8) {
        /* { and } are the only bytes that are 0x7f with these two bits set, but for y and DEL. */
        uint64_t others = (pt_load_le64(at) | 6 * ones) ^ (0x7f * ones);
        uint64_t hits = (others - ones) & ~others & (0x80 * ones);
        if (!hits)
            continue;
        at += __builtin_ctzll(hits) / 8;
        if (*at == '}' || *at == '{')
            return *at == '}' && at < end ? at + 1 : NULL;
        at -= 7;
    }
    return NULL;
}

/* The bytes at AT up to the first blank, and their number; LONGEST_WORD at most. */
PT_HOT_INLINE uint64_t load_word(const char *at, size_t *size)
{
    const uint64_t ones = UINT64_C(0x0101010101010101);
    uint64_t bytes = pt_load_le64(at);
    uint64_t blanks = ((bytes - (' ' + 1) * ones) & ~bytes & (0x80 * ones)) | UINT64_C(1) << 63;
    *size = (size_t)__builtin_ctzll(blanks) / 8;
    return bytes & ((blanks ^ (blanks - 1)) >> 8);
}

void pt_parse_quickly(pt_parser *parser)
{
    pt_game *game = parser->game;
    const pt_move_memo *memos = parser->reader->memo;
    pt_position *pos = &parser->lines->line.after;
    const char *const end = parser->end;
    const char *at = parser->at;
    size_t plies = game->plies;
    size_t limit = PT_MIN(PT_MIN(game->move_capacity, PT_MAX_PLIES), parser->next_watch);
    bool in_check = parser->in_check;

    while (memos && plies < limit && at < end) {
        if (PT_UNLIKELY(pt_is_space(*at))) {
            at++;
            continue;
        }
        if (pt_is_digit(*at)) {
            const char *after = skip_number(at, pos, parser->number_offset);
            if (PT_UNLIKELY(!after || *after == '.'))
                break;
            at = after + (*after == ' ');
        } else if (*at == '{') {
            const char *after = skip_comment(at, end);
            if (PT_UNLIKELY(!after))
                break;
            game->plies = plies;
            if (parser->comments)
                pt_game_add_comment(game, pt_text_between(at + 1, after - 1));
            at = after + (*after == ' ');
            continue;
        }

        size_t size = 0;
        uint64_t key = key_of(load_word(at, &size), pos->turn);
        const pt_move_memo *memo = &memos[slot_of(key)];
        if (PT_UNLIKELY((memo->key != key) | (at + size > end) | !pt_is_space(at[size])))
            break;
        pt_move move = resolve(pos, memo, in_check);
        if (PT_UNLIKELY(move == PT_NO_MOVE))
            break;
        pt_play_plain(pos, pt_move_from(move), memo->to, memo->role);
        in_check = pt_gave_check(pos, move);
        game->moves[plies++] = move;
        if (PT_UNLIKELY(memo->check > in_check)) {
            /* A false check sign: take the move back, for the tolerant path to report. */
            pt_game_position(game, --plies, pos);
            in_check = pt_checkers(pos) != 0;
            break;
        }
        at += size + 1 + (at[size] == '\r');
    }
    parser->at = PT_MIN(at, end);
    parser->in_check = in_check;
    parser->lines->line.ply = game->plies = plies;
    parser->lines->line.has_moves = plies > 0;
}
