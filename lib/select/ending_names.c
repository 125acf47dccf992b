#include "select/ending_names.h"

#include "game/result.h"
#include "game/termination.h"
#include "rules/moves.h"

enum {
    LAST_FOOLS_MOVE = 3,
    LAST_SCHOLARS_MOVE = 10,
    OPENING_PIECES = 26 /* a position with fewer pieces is composed, whatever its move number */
};

typedef struct mate {
    const pt_position *pos;
    pt_color loser;
    pt_square king, checker;
} mate;

/* The square with this FILE and RANK, counted from 0 and from the loser's side. */
static pt_bitboard own_square(const mate *m, unsigned file, unsigned rank)
{
    return pt_file_squares(file) & pt_relative_rank(m->loser, rank);
}

/* Whether a queen mates the king on its starting square, no later than move LAST. */
static bool is_early(const mate *m, unsigned last)
{
    unsigned move = m->pos->move_number - (m->loser == PT_WHITE);
    return move <= last && pt_popcount(pt_occupied(m->pos)) >= OPENING_PIECES &&
           pt_bit(m->king) == own_square(m, 4, 0) && pt_role_at(m->pos, m->checker) == PT_QUEEN;
}

static bool is_fools(const mate *m)
{
    return is_early(m, LAST_FOOLS_MOVE) && pt_bit(m->checker) == own_square(m, 7, 3);
}

static bool is_scholars(const mate *m)
{
    pt_bitboard guards =
        pt_attackers(m->pos, m->checker, pt_opponent(m->loser), pt_occupied(m->pos));
    return is_early(m, LAST_SCHOLARS_MOVE) && pt_bit(m->checker) == own_square(m, 5, 1) &&
           (guards & m->pos->by_role[PT_BISHOP]);
}

static bool is_smothered(const mate *m)
{
    return pt_role_at(m->pos, m->checker) == PT_KNIGHT &&
           !(pt_pseudo_attacks[PT_KING][m->king] & ~m->pos->by_color[m->loser]);
}

static bool is_back_rank(const mate *m)
{
    pt_bitboard rank = pt_relative_rank(m->loser, 0);
    pt_bitboard ahead = pt_pseudo_attacks[PT_KING][m->king] & ~rank;
    return (pt_bit(m->king) & rank) && (pt_bit(m->checker) & rank) &&
           !pt_more_than_one(ahead & ~m->pos->by_color[m->loser]);
}

const char *const pt_mate_names[] = {"fools", "scholars", "smothered", "back-rank", NULL};

const char *pt_mate_name(const pt_position *pos)
{
    static bool (*const tests[PT_COUNT(pt_mate_names) - 1])(const mate *) = {
        is_fools, is_scholars, is_smothered, is_back_rank};
    pt_bitboard checkers = pt_checkers(pos);
    if (!checkers || !pt_is_mated(pos))
        return NULL;
    for (size_t i = 0; i < PT_COUNT(tests); i++) {
        for (pt_bitboard rest = checkers; rest;) {
            const mate m = {pos, pos->turn, pt_king(pos, pos->turn), pt_pop_lsb(&rest)};
            if (tests[i](&m))
                return pt_mate_names[i];
        }
    }
    return NULL;
}

const char *const pt_ending_words[] = {
    "checkmate",   "stalemate",   "insufficient", "bare-king",   "explosion",
    "third-check", "hill",        "no-pieces",    "eighth-rank", "perpetual",
    "repetition",  "fifty-moves", "time",         "forfeit",     "adjudication",
    "resignation", "agreement",   "unfinished",   NULL,
};

/* The word for TERMINATION, or NULL if it has none or does not fit the RESULT. */
static const char *termination_word(pt_termination termination, pt_result result)
{
    static const char *const words[] = {
        [PT_TERMINATION_RESIGNATION] = "resignation",
        [PT_TERMINATION_AGREEMENT] = "agreement",
        [PT_TERMINATION_TIME] = "time",
        [PT_TERMINATION_UNPLAYED] = "forfeit",
        [PT_TERMINATION_FORFEIT] = "forfeit",
        [PT_TERMINATION_ADJUDICATION] = "adjudication",
        [PT_TERMINATION_REPETITION] = "repetition",
        [PT_TERMINATION_FIFTY_MOVES] = "fifty-moves",
        [PT_TERMINATION_INSUFFICIENT] = "insufficient",
    };
    if (termination == PT_TERMINATION_RESIGNATION && (result == PT_DRAW || result == PT_UNFINISHED))
        return NULL;
    return termination < PT_TERMINATION_AGREEMENT || result == PT_DRAW ? words[termination] : NULL;
}

const char *pt_game_ending(const pt_game *game, const pt_position *last, pt_history *history)
{
    pt_ending ending = PT_ONGOING;
    if (pt_line_ending(&game->start, game->moves, game->plies, last, history, &ending) != PT_OK)
        return NULL;
    /* A draw that could have been claimed did not end a game that somebody won. */
    bool is_decided = game->result == PT_WHITE_WINS || game->result == PT_BLACK_WINS;
    if (ending != PT_ONGOING && !(is_decided && ending >= PT_PERPETUAL))
        return pt_ending_name(ending);
    const char *said = termination_word(pt_game_termination(game), game->result);
    if (said)
        return said;
    /* A result with no moves may be a forfeit, or a game whose moves were not recorded. */
    if (game->result != PT_UNFINISHED)
        return !game->plies ? "" : is_decided ? "resignation" : "agreement";
    /* Only an arbiter gives a result such as 0-1/2. */
    return pt_game_is_finished(game) ? "adjudication" : "unfinished";
}
