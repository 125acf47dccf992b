/* The fast path of the movetext reader. It has no grammar of its own: a memo maps each word that it
 * has met to what pt_clue_take made of it, so a move costs one lookup and no branch on its
 * spelling. The words of a run are all looked up before any is played, so that the waits for the
 * memo overlap, and a surprise on the board does not hold up the scan of the text. */
#include <stdlib.h>

#include "base/hash.h"
#include "format/pgn/parser.h"
#include "format/pgn/syntax.h"
#include "rules/run.h"

enum {
    MEMO_BITS = 14,
    WORD_LIMIT = 7, /* a word is cut off here, so one of this size counts as no plain move */
    LONGEST_RUN = 96,
    SMALL_INPUT = 256 /* bytes, for which a memo is not worth making */
};

/* A word that is no plain move has no role. */
typedef struct entry {
    uint64_t word;
    pt_plain_clue clue;
} entry;

struct pt_move_memo {
    pt_run_player *play;
    entry entries[1 << MEMO_BITS];
};

typedef struct run {
    pt_plain_clue clues[LONGEST_RUN];
    const char *places[LONGEST_RUN + 1]; /* where each move begins, and what follows them */
    size_t count;
} run;

#define EACH_BYTE UINT64_C(0x0101010101010101)

static void learn(entry *memo, uint64_t word, pt_text text)
{
    *memo = (entry){.word = word};
    pt_clue clue;
    unsigned nag = 0;
    if (text.size == WORD_LIMIT || !pt_clue_take(&pt_english, &text, &clue) ||
        clue.kind != PT_CLUE_MOVE || !clue.role ||
        (clue.role == PT_PAWN && (clue.to & PT_BACK_RANKS)) || clue.victim || clue.mate ||
        clue.odd_case || pt_several(clue.to))
        return;
    if (pt_text_starts(text, "!") || pt_text_starts(text, "?"))
        pt_take_nag(&text, &nag);
    if (text.size)
        return;
    memo->clue =
        pt_plain_clue_of(clue.role, clue.from, pt_first(clue.to), clue.capture, clue.check);
    memo->clue.nag = (uint8_t)nag;
}

/* Brings WORD into MEMO. What was there moves to SPARE, so that two common words with one slot are
 * not read again and again. */
static void recall(entry *memo, entry *spare, uint64_t word, pt_text text)
{
    entry displaced = *memo;
    if (spare->word == word)
        *memo = *spare;
    else
        learn(memo, word, text);
    if (displaced.word)
        *spare = displaced;
}

/* The top bit of the first of BYTES that is less than LIMIT, and maybe of later ones. */
PT_HOT_INLINE uint64_t first_below(uint64_t bytes, unsigned char limit)
{
    return (bytes - limit * EACH_BYTE) & ~bytes & (0x80 * EACH_BYTE);
}

/* The bytes at AT up to the first blank, and their number: WORD_LIMIT at most. In a side line a
 * parenthesis ends them too. */
PT_HOT_INLINE uint64_t load_word(const char *at, bool in_side_line, size_t *size)
{
    uint64_t bytes = pt_load_le64(at);
    uint64_t ends = first_below(bytes, ' ' + 1) | 1ULL << 63;
    if (in_side_line)
        ends |= first_below(bytes ^ (')' * EACH_BYTE), 1);
    *size = (unsigned)__builtin_ctzll(ends) / 8;
    return bytes & ((ends ^ (ends - 1)) >> 8);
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

/* Past a comment with no other brace in it, or else NULL. MARKS may be NULL. */
PT_HOT_INLINE const char *skip_comment(const pt_marks *marks, const char *at, const char *end)
{
    const char *brace = marks ? pt_marks_next(marks, PT_MARK_BRACE, at + 1) : end;
    return brace < end && *brace == '}' ? brace + 1 : NULL;
}

/* Keeps a comment, or else NAG, that follows moves which are not yet played. */
static void keep_note(pt_game *game, size_t plies_ahead, pt_text comment, unsigned nag)
{
    game->plies += plies_ahead;
    if (nag)
        pt_game_add_note(game, PT_NOTE_NAG, nag);
    else
        pt_game_add_comment(game, comment);
    game->plies -= plies_ahead;
}

/* Gathers up to LIMIT plain moves, and passes the numbers and comments among them. It is compiled
 * apart for constant values of the last two arguments. */
PT_HOT_INLINE void scan_run(const pt_parser *parser, run *found, size_t limit, bool in_side_line,
                            bool keeps_notes)
{
    const pt_position *pos = &parser->lines->line.after;
    const uint64_t half_move = 2 * (pos->move_number + parser->number_offset) + pos->turn;
    entry *const memos = parser->reader->memo->entries;
    bool is_marked = parser->game->text.data == parser->game->original.data;
    const pt_marks *const marks = is_marked ? &parser->reader->batch->marks : NULL;
    const bool stops_at_notes = keeps_notes && in_side_line; /* they go among its moves */
    const char *const end = parser->end;
    const char *at = parser->at;
    size_t count = 0;
    while (count < limit && at < end) {
        /* In the usual order, so that one turn of the loop takes a move with all before it. */
        if (*at == '{') {
            const char *after = stops_at_notes ? NULL : skip_comment(marks, at, end);
            if (PT_UNLIKELY(!after))
                break;
            if (keeps_notes)
                keep_note(parser->game, count, pt_text_between(at + 1, after - 1), 0);
            at = after;
            if (PT_UNLIKELY(*at != ' ') || ++at >= end)
                continue;
        }
        if (pt_is_digit(*at)) {
            const char *after = skip_number(at, half_move + count);
            if (PT_UNLIKELY(!after))
                break;
            at = after;
            if (*at == ' ')
                at++;
        }
        if (PT_UNLIKELY(!pt_is_letter(*at))) {
            if (pt_is_space(*at))
                at++;
            else if (*at != '{')
                break;
            continue;
        }
        size_t size = 0;
        uint64_t word = load_word(at, in_side_line, &size);
        bool closes = in_side_line && at[size] == ')';
        if (PT_UNLIKELY(at + size > end))
            break;
        size_t slot = (size_t)((word * PT_GOLDEN) >> (64 - MEMO_BITS));
        entry *memo = &memos[slot];
        if (PT_UNLIKELY(memo->word != word))
            recall(memo, &memos[slot ^ 1], word, (pt_text){at, size});
        if (PT_UNLIKELY(!memo->clue.role || (stops_at_notes && memo->clue.nag)))
            break;
        found->places[count] = at;
        found->clues[count++] = memo->clue;
        if (keeps_notes && PT_UNLIKELY(memo->clue.nag))
            keep_note(parser->game, count, PT_TEXT(""), memo->clue.nag);
        at += size + !closes;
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

static void parse_side_line(pt_parser *parser)
{
    pt_line_tip *line = &parser->lines->line;
    pt_move moves[LONGEST_RUN];
    run found;
    scan_run(parser, &found, PT_MIN(PT_MAX_PLIES - line->ply, LONGEST_RUN), true, parser->comments);
    pt_position start = line->after;
    size_t played = parser->reader->memo->play(&line->after, found.clues, found.count, moves);
    parser->at = found.places[played];
    if (played == 0)
        return;
    for (size_t i = 0; i < played; i++)
        pt_game_add_note(parser->game, PT_NOTE_MOVE, moves[i]);
    /* Only a line that goes on can branch off before its last move. */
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
    size_t most = PT_MIN(PT_MIN(game->move_capacity, PT_MAX_PLIES), parser->next_watch);
    run found;
    while (game->plies < most) {
        size_t notes = game->note_count;
        size_t limit = PT_MIN(most - game->plies, LONGEST_RUN);
        if (parser->comments)
            scan_run(parser, &found, limit, false, true);
        else
            scan_run(parser, &found, limit, false, false);
        size_t played = parser->reader->memo->play(&parser->lines->line.after, found.clues,
                                                   found.count, game->moves + game->plies);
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

void pt_parse_quickly(pt_parser *parser)
{
    pt_reader *reader = parser->reader;
    if (!reader->memo && reader->batch->bytes.size > SMALL_INPUT) {
        reader->memo = calloc(1, sizeof *reader->memo);
        if (reader->memo)
            reader->memo->play = pt_run_player_for(pt_cpu_level());
    }
    if (reader->memo)
        (parser->lines->depth ? parse_side_line : parse_main_line)(parser);
}
