/* The fast path of the movetext reader. It has no grammar of its own: a memo maps each word that it
 * has met to what pt_clue_take made of it, so a move costs one lookup and no branch on its
 * spelling. The words of a run are all looked up before any is played, so that the waits for the
 * memo overlap, and a surprise on the board does not hold up the scan of the text. */
#include <stdlib.h>

#include "format/pgn/parser.h"
#include "rules/run.h"

enum {
    MEMO_BITS = 14,
    LONGEST_WORD = 7,
    LONGEST_RUN = 96,
    SMALL_INPUT = 256 /* bytes, for which a memo is not worth making */
};

/* A word that is no plain move has no role. */
typedef struct pt_move_memo {
    uint64_t word;
    pt_plain_clue clue;
} pt_move_memo;

typedef struct run {
    pt_plain_clue clues[LONGEST_RUN];
    const char *places[LONGEST_RUN + 1]; /* where each move begins, and what follows them */
    size_t count;
} run;

#define EACH_BYTE UINT64_C(0x0101010101010101)

static void learn(pt_move_memo *memo, uint64_t word, pt_text text)
{
    *memo = (pt_move_memo){.word = word};
    pt_clue clue;
    if (!pt_clue_take(&pt_english, &text, &clue) || text.size || clue.kind != PT_CLUE_MOVE ||
        !clue.role || (clue.role == PT_PAWN && (clue.to & PT_BACK_RANKS)) || clue.victim ||
        clue.mate || clue.odd_case || pt_several(clue.to))
        return;
    memo->clue = pt_plain_clue_of(clue.role, clue.from, pt_first(clue.to), clue.capture, clue.check);
}

/* The bytes at AT up to the first blank, and their number: LONGEST_WORD at most. */
PT_HOT_INLINE uint64_t load_word(const char *at, size_t *size)
{
    uint64_t bytes = pt_load_le64(at);
    uint64_t blanks = ((bytes - (' ' + 1) * EACH_BYTE) & ~bytes & (0x80 * EACH_BYTE)) | 1ULL << 63;
    *size = (unsigned)__builtin_ctzll(blanks) / 8;
    return bytes & ((blanks ^ (blanks - 1)) >> 8);
}

/* Past "12." for White or "12..." for Black, if that is what stands at AT; or else NULL. HALF_MOVE
 * is twice the number that is due, and one more for Black. */
PT_HOT_INLINE const char *skip_number(const char *at, uint64_t half_move)
{
    uint64_t number = (uint64_t)(*at++ - '0');
    if (pt_is_digit(*at)) {
        number = number * 10 + (uint64_t)(*at++ - '0');
        if (PT_UNLIKELY(pt_is_digit(*at)))
            number = number * 10 + (uint64_t)(*at++ - '0');
    }
    if (PT_UNLIKELY(number != half_move / 2 || *at != '.'))
        return NULL;
    if (at[1] != '.')
        return at + 1;
    return half_move % 2 && at[2] == '.' && at[3] != '.' ? at + 3 : NULL;
}

/* Past a comment with no other brace in it, or else NULL. Most are too short to repay a memchr. */
PT_HOT_INLINE const char *skip_comment(const char *at, const char *end)
{
    for (at++; at < end; at += 8) {
        /* With these two bits set, only the braces, y and DEL become 0x7f. */
        uint64_t others = (pt_load_le64(at) | 6 * EACH_BYTE) ^ (0x7f * EACH_BYTE);
        uint64_t hits = (others - EACH_BYTE) & ~others & (0x80 * EACH_BYTE);
        if (!hits)
            continue;
        at += (unsigned)__builtin_ctzll(hits) / 8;
        if (*at == '}' || *at == '{')
            return *at == '}' && at < end ? at + 1 : NULL;
        at -= 7;
    }
    return NULL;
}

static void keep_comment(pt_game *game, size_t plies_ahead, const char *open, const char *after)
{
    game->plies += plies_ahead;
    pt_game_add_comment(game, pt_text_between(open + 1, after - 1));
    game->plies -= plies_ahead;
}

/* Gathers up to LIMIT plain moves, and passes the numbers and comments among them. */
static void scan_run(const pt_parser *parser, run *found, size_t limit)
{
    const pt_position *pos = &parser->lines->line.after;
    const uint64_t half_move = 2 * (pos->move_number + parser->number_offset) + pos->turn;
    pt_move_memo *const memos = parser->reader->memo;
    const char *const end = parser->end;
    const char *at = parser->at;
    size_t count = 0;
    while (count < limit && at < end) {
        if (pt_is_space(*at)) {
            at++;
            continue;
        }
        if (!pt_is_letter(*at)) {
            bool is_comment = *at == '{';
            const char *after = is_comment         ? skip_comment(at, end)
                                : pt_is_digit(*at) ? skip_number(at, half_move + count)
                                                   : NULL;
            if (PT_UNLIKELY(!after))
                break;
            if (is_comment && parser->comments)
                keep_comment(parser->game, count, at, after);
            at = after;
            continue;
        }
        size_t size = 0;
        uint64_t word = load_word(at, &size);
        if (PT_UNLIKELY(at + size > end || !pt_is_space(at[size])))
            break;
        pt_move_memo *memo = &memos[(word * UINT64_C(0x9e3779b97f4a7c15)) >> (64 - MEMO_BITS)];
        if (PT_UNLIKELY(memo->word != word))
            learn(memo, word, (pt_text){at, size});
        if (PT_UNLIKELY(!memo->clue.role))
            break;
        found->places[count] = at;
        found->clues[count++] = memo->clue;
        at += size + 1;
    }
    found->places[count] = PT_MIN(at, end);
    found->count = count;
}

/* Castling is too common to leave to the tolerant path. */
static bool take_castling(pt_parser *parser)
{
    pt_text rest = pt_text_between(parser->at, parser->end);
    if (!pt_text_take(&rest, "O-O"))
        return false;
    bool is_short = !pt_text_take(&rest, "-O");
    pt_position *pos = &parser->lines->line.after;
    pt_castle castle = pt_try_castle(pos, is_short);
    if (rest.size == 0 || !pt_is_space(rest.data[0]) || castle.bar != PT_CASTLE_ALLOWED)
        return false;
    pt_play_special(pos, castle.move);
    parser->game->moves[parser->game->plies++] = castle.move;
    parser->at = rest.data;
    return true;
}

void pt_parse_quickly(pt_parser *parser)
{
    pt_game *game = parser->game;
    pt_reader *reader = parser->reader;
    if (!reader->memo && reader->batch->bytes.size > SMALL_INPUT)
        reader->memo = calloc((size_t)1 << MEMO_BITS, sizeof(pt_move_memo));
    size_t most = PT_MIN(PT_MIN(game->move_capacity, PT_MAX_PLIES), parser->next_watch);
    run found;
    while (reader->memo && game->plies < most) {
        size_t notes = game->note_count;
        size_t limit = PT_MIN(most - game->plies, LONGEST_RUN);
        scan_run(parser, &found, limit);
        size_t played = pt_play_run(&parser->lines->line.after, found.clues, found.count,
                                    game->moves + game->plies);
        game->plies += played;
        parser->at = found.places[played];
        while (game->note_count > notes && game->notes[game->note_count - 1].ply > game->plies)
            game->note_count--;
        if (played < found.count || (played < limit && !take_castling(parser)))
            break;
    }
    parser->lines->line.ply = game->plies;
    parser->lines->line.has_moves = game->plies > 0;
}
