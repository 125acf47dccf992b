#include "tactics/mates.h"

/* A mate, with the piece that moved last. */
typedef struct mating_position {
    const pt_position *pos;
    pt_color winner, loser;
    pt_square king, piece;
    pt_role role;
    pt_bitboard neighbours; /* the squares next to the king */
} mating_position;

static pt_bitboard winners_on(const mating_position *m, pt_square square)
{
    return pt_attackers_of(m->pos, square, m->winner);
}

static bool is_smothered_mate(const mating_position *m)
{
    return (pt_checkers(m->pos) & m->pos->by_role[PT_KNIGHT]) &&
           !(m->neighbours & ~m->pos->by_color[m->loser]);
}

static bool is_back_rank_mate(const mating_position *m)
{
    pt_bitboard rank = pt_relative_rank(m->loser, 0);
    pt_bitboard ahead = m->neighbours & ~rank;
    if (!(pt_bit(m->king) & rank) || !(pt_checkers(m->pos) & rank) ||
        (ahead & ~m->pos->by_color[m->loser]))
        return false;
    while (ahead)
        if (winners_on(m, pt_pop_lsb(&ahead)))
            return false;
    return true;
}

static bool is_anastasia_mate(const mating_position *m)
{
    unsigned file = pt_file_of(m->king);
    if ((file != 0 && file != 7) || (pt_bit(m->king) & PT_BACK_RANKS) ||
        pt_file_of(m->piece) != file || (m->role != PT_ROOK && m->role != PT_QUEEN))
        return false;
    /* From either edge, the square N files towards the centre is KING ^ N. */
    return (m->pos->by_color[m->loser] & pt_bit(m->king ^ 1)) &&
           (pt_pieces(m->pos, m->winner, PT_KNIGHT) & pt_bit(m->king ^ 3));
}

/* The knights that defend a rook which has just moved next to the king. */
static pt_bitboard knights_behind_rook(const mating_position *m)
{
    bool has_rook = m->role == PT_ROOK && (m->neighbours & pt_bit(m->piece));
    return has_rook ? winners_on(m, m->piece) & m->pos->by_role[PT_KNIGHT] : 0;
}

static bool is_hook_mate(const mating_position *m)
{
    for (pt_bitboard knights = knights_behind_rook(m) & m->neighbours; knights;)
        if (winners_on(m, pt_pop_lsb(&knights)) & m->pos->by_role[PT_PAWN])
            return true;
    return false;
}

static bool is_arabian_mate(const mating_position *m)
{
    return (pt_bit(m->king) & PT_BACK_RANKS & (PT_FILE_A | PT_FILE_H)) &&
           (knights_behind_rook(m) & pt_bit(m->king ^ pt_square_at(2, 2)));
}

static bool is_double_bishop_mate(const mating_position *m)
{
    pt_bitboard bishops = pt_pieces(m->pos, m->winner, PT_BISHOP);
    for (pt_bitboard zone = m->neighbours | pt_bit(m->king); zone;)
        if (winners_on(m, pt_pop_lsb(&zone)) & ~bishops)
            return false;
    return pt_more_than_one(bishops);
}

static bool is_boden_mate(const mating_position *m)
{
    pt_bitboard bishops = pt_pieces(m->pos, m->winner, PT_BISHOP);
    pt_bitboard file = pt_file_squares(pt_file_of(m->king));
    pt_bitboard west = file - PT_FILE_A;
    return (bishops & west) && (bishops & ~west & ~file) && is_double_bishop_mate(m);
}

static bool is_dovetail_mate(const mating_position *m)
{
    if ((pt_bit(m->king) & (PT_BACK_RANKS | PT_FILE_A | PT_FILE_H)) || m->role != PT_QUEEN ||
        !(pt_bit(m->piece) & m->neighbours & pt_pseudo_attacks[PT_BISHOP][m->king]))
        return false;
    for (pt_bitboard others = m->neighbours & ~pt_bit(m->piece); others;) {
        pt_square square = pt_pop_lsb(&others);
        pt_bitboard attackers = winners_on(m, square);
        if (attackers && (attackers != pt_bit(m->piece) || pt_role_at(m->pos, square)))
            return false;
    }
    return true;
}

pt_bitboard pt_named_mate(const pt_tactic *t)
{
    /* A mate gets the first name that fits. */
    static const struct {
        pt_theme theme;
        bool (*fits)(const mating_position *m);
    } names[] = {
        {PT_SMOTHERED_MATE, is_smothered_mate},
        {PT_BACK_RANK_MATE, is_back_rank_mate},
        {PT_ANASTASIA_MATE, is_anastasia_mate},
        {PT_HOOK_MATE, is_hook_mate},
        {PT_ARABIAN_MATE, is_arabian_mate},
        {PT_BODEN_MATE, is_boden_mate},
        {PT_DOUBLE_BISHOP_MATE, is_double_bishop_mate},
        {PT_DOVETAIL_MATE, is_dovetail_mate},
    };
    if (t->count > 1 || !pt_gives_mate(t, PT_FIRST))
        return 0;
    const pt_position *pos = pt_after(t, PT_FIRST);
    pt_square king = pt_king(pos, pos->turn);
    const mating_position m = {.pos = pos,
                               .winner = pt_solver(t),
                               .loser = pos->turn,
                               .king = king,
                               .piece = pt_landing(t, PT_FIRST),
                               .role = pt_mover(t, PT_FIRST),
                               .neighbours = pt_pseudo_attacks[PT_KING][king]};
    for (size_t i = 0; i < PT_COUNT(names); i++)
        if (names[i].fits(&m))
            return pt_bit_if(names[i].theme == t->theme, king);
    return 0;
}

pt_bitboard pt_mate_in(const pt_tactic *t)
{
    size_t moves = PT_MIN((t->count + 1) / 2, (size_t)PT_LONGEST_MATE);
    bool fits =
        t->count % 2 && t->theme == PT_MATE_IN_1 + moves - 1 && pt_gives_mate(t, (int)t->count - 1);
    return pt_bit_if(fits, pt_king(t->pos, pt_opponent(pt_solver(t))));
}

/* Whether the side to move in POS mates in at most MOVES moves, all of them checks. The recursion
 * is less than PT_LONGEST_MATE deep. It gives up when it has used *BUDGET positions. */
static bool mates_by_checks(const pt_position *pos, size_t moves, long *budget);

/* Whether each move in POS other than EXCEPT allows such a mate. */
static bool has_no_defence(const pt_position *pos, pt_move except, size_t moves, long *budget)
{
    pt_move_list defences;
    pt_legal_moves(pos, &defences);
    for (size_t i = 0; i < defences.count; i++) {
        pt_position after = *pos;
        pt_play(&after, defences.moves[i]);
        if (defences.moves[i] != except && !mates_by_checks(&after, moves, budget))
            return false;
    }
    return true;
}

static bool mates_by_checks(const pt_position *pos, size_t moves, long *budget)
{
    pt_move_list list;
    pt_legal_moves(pos, &list);
    for (size_t i = 0; i < list.count && --*budget > 0; i++) {
        pt_position after = *pos;
        pt_play(&after, list.moves[i]);
        if (pt_gave_check(&after, list.moves[i]) &&
            (moves == 1 ? pt_is_mated(&after)
                        : has_no_defence(&after, PT_NO_MOVE, moves - 1, budget)))
            return true;
    }
    return false;
}

bool pt_is_forced_mate(const pt_tactic *t)
{
    if (t->count % 2 == 0 || t->count >= 2 * PT_LONGEST_MATE ||
        !pt_gives_mate(t, (int)t->count - 1))
        return false;
    /* A composed position can have a great many checks. The last defence is quickest to test. */
    long budget = 1000000;
    for (int ply = (int)t->count - 2, moves = 1; ply > 0; ply -= 2, moves++)
        if (!has_no_defence(pt_before(t, ply), t->moves[ply], (size_t)moves, &budget))
            return false;
    return true;
}
