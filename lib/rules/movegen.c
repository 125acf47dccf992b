/* The legal move generator, and perft. It finds checks and pins first, so that only king moves and
 * en passant need a legality test. Its functions are inlined twice: once to list the moves, and
 * once only to count them. */
#include "rules/moves.h"

#include "base/assert.h"
#include "base/cpu.h"
#include "rules/variant_moves.h"

typedef struct generator {
    const pt_position *pos;
    pt_move *moves; /* NULL if the moves are only counted */
    size_t count;
    pt_square king;
    pt_bitboard pinned;
    pt_bitboard targets; /* where pieces other than the king may go; a check narrows this */
} generator;

PT_HOT_INLINE void add(generator *g, pt_move move)
{
    if (g->moves)
        g->moves[g->count] = move;
    g->count++;
}

PT_HOT_INLINE void add_from(generator *g, pt_square from, pt_bitboard targets)
{
    if (!g->moves)
        g->count += pt_popcount(targets);
    else
        while (targets)
            add(g, pt_move_of(from, pt_pop_lsb(&targets), PT_MOVE_NORMAL));
}

/* Adds a pawn move to each of TARGETS, from the square whose number is lower by BACK. */
PT_HOT_INLINE void add_pawn_steps(generator *g, pt_bitboard targets, unsigned back)
{
    pt_bitboard normal = targets & ~PT_BACK_RANKS;
    if (!g->moves)
        g->count += pt_popcount(normal);
    while (g->moves && normal) {
        pt_square to = pt_pop_lsb(&normal);
        add(g, pt_move_of(to - back, to, PT_MOVE_NORMAL));
    }
    for (pt_bitboard last = targets & PT_BACK_RANKS; last;) {
        pt_square to = pt_pop_lsb(&last);
        for (unsigned role = PT_QUEEN; role >= pt_variants[g->pos->variant].lowest_promotion;
             role--)
            add(g, pt_move_of(to - back, to, role));
    }
}

PT_HOT_INLINE void add_pawn_moves(generator *g, pt_bitboard pawns, pt_bitboard targets)
{
    const pt_position *pos = g->pos;
    pt_color us = pos->turn;
    unsigned step = us == PT_WHITE ? 8U : -8U;
    pt_bitboard empty = ~pt_occupied(pos);
    pt_bitboard enemies = pos->by_color[pt_opponent(us)] & targets;
    pt_bitboard ahead = pt_forward(us, pawns);
    add_pawn_steps(g, ahead & empty & targets, step);
    add_pawn_steps(g, ((ahead & ~PT_FILE_A) >> 1) & enemies, step - 1);
    add_pawn_steps(g, ((ahead & ~PT_FILE_H) << 1) & enemies, step + 1);
    if (pt_is_chess(pos->variant) || pt_variants[pos->variant].double_step)
        add_pawn_steps(g, pt_forward(us, ahead & empty & pt_relative_rank(us, 2)) & empty & targets,
                       2 * step);
}

PT_HOT_INLINE void add_piece_moves(generator *g, pt_role role)
{
    const pt_position *pos = g->pos;
    for (pt_bitboard pieces = pt_pieces(pos, pos->turn, role); pieces;) {
        pt_square from = pt_pop_lsb(&pieces);
        pt_bitboard targets = pt_attacks(pos, role, from, pt_occupied(pos)) & g->targets;
        if (PT_UNLIKELY(g->pinned & pt_bit(from)))
            targets &= pt_ray[g->king][from];
        add_from(g, from, targets);
    }
}

PT_HOT_INLINE void add_king_moves(generator *g)
{
    const pt_position *pos = g->pos;
    pt_color us = pos->turn;
    pt_bitboard occupied = pt_occupied(pos) ^ pt_bit(g->king);
    for (pt_bitboard steps = pt_pseudo_attacks[PT_KING][g->king] & ~pos->by_color[us]; steps;) {
        pt_square to = pt_pop_lsb(&steps);
        if (!pt_attackers(pos, to, pt_opponent(us), occupied))
            add(g, pt_move_of(g->king, to, PT_MOVE_NORMAL));
    }
    for (pt_bitboard rooks = pos->castling & pos->by_color[us]; rooks;) {
        pt_square rook = pt_pop_lsb(&rooks);
        if (pt_between[g->king][rook] & occupied)
            continue;
        pt_castle castle = pt_try_castle(pos, rook > g->king);
        if (castle.status == PT_CASTLE_ALLOWED)
            add(g, castle.move);
    }
}

/* Sets g->pinned, and returns the checkers. One look along the line of each sniper finds both. */
PT_HOT_INLINE pt_bitboard find_pins_and_checks(generator *g)
{
    const pt_position *pos = g->pos;
    const pt_color them = pt_opponent(pos->turn);
    pt_bitboard snipers = pt_snipers(pos, g->king, them);
    pt_bitboard checkers = ((pt_pawn_attacks[pos->turn][g->king] & pos->by_role[PT_PAWN]) |
                            (pt_pseudo_attacks[PT_KNIGHT][g->king] & pos->by_role[PT_KNIGHT])) &
                           pos->by_color[them];
    if (pt_has_alfil_and_fers(pos->variant)) {
        snipers &= pos->by_role[PT_ROOK];
        checkers = pt_checkers(pos);
    }
    for (; snipers; snipers &= snipers - 1) {
        pt_bitboard between = pt_between[g->king][pt_lsb(snipers)] & pt_occupied(pos);
        checkers |= between ? 0 : snipers & -snipers;
        g->pinned |= pt_more_than_one(between) ? 0 : between & pos->by_color[pos->turn];
    }
    return checkers;
}

PT_HOT_INLINE size_t generate(generator g)
{
    const pt_position *pos = g.pos;
    pt_color us = pos->turn;
    if (PT_UNLIKELY(!pt_is_chess(pos->variant)) && pt_variant_is_over(pos))
        return 0;
    g.king = pt_king(pos, us);
    add_king_moves(&g);
    pt_bitboard checkers = find_pins_and_checks(&g);
    if (pt_more_than_one(checkers))
        return g.count;

    g.targets = ~pos->by_color[us];
    if (checkers) {
        /* An alfil leaps, so its check cannot be blocked. */
        bool leaps = pt_has_alfil_and_fers(pos->variant) && (checkers & pos->by_role[PT_BISHOP]);
        g.targets = checkers | (leaps ? 0 : pt_between[g.king][pt_lsb(checkers)]);
    }
    add_piece_moves(&g, PT_KNIGHT);
    add_piece_moves(&g, PT_BISHOP);
    add_piece_moves(&g, PT_ROOK);
    add_piece_moves(&g, PT_QUEEN);

    pt_bitboard pawns = pt_pieces(pos, us, PT_PAWN);
    add_pawn_moves(&g, pawns & ~g.pinned, g.targets);
    for (pt_bitboard pinned = pawns & g.pinned; pinned;) {
        pt_square from = pt_pop_lsb(&pinned);
        add_pawn_moves(&g, pt_bit(from), g.targets & pt_ray[g.king][from]);
    }
    if (pt_en_passant_square(pos) != PT_NO_SQUARE)
        for (pt_bitboard capturers = pt_en_passant_capturers(pos); capturers;)
            add(&g, pt_move_of(pt_pop_lsb(&capturers), pos->ep_square, PT_MOVE_EN_PASSANT));
    return g.count;
}

void pt_legal_moves(const pt_position *pos, pt_move_list *list)
{
    list->count = pt_has_general_moves(pos->variant)
                      ? pt_variant_legal_moves(pos, list->moves)
                      : generate((generator){.pos = pos, .moves = list->moves});
}

size_t pt_count_legal_moves(const pt_position *pos)
{
    if (pt_has_general_moves(pos->variant)) {
        pt_move_list list;
        return pt_variant_legal_moves(pos, list.moves);
    }
    return generate((generator){.pos = pos});
}

/* Counting moves is mostly population counts, for which these CPUs have an instruction. This copy
 * is only for chess, which lets the compiler drop the tests for other variants. */
PT_FOR_AVX2 static size_t count_with_avx2(const pt_position *pos)
{
    if (!pt_is_chess(pos->variant))
        __builtin_unreachable();
    return generate((generator){.pos = pos});
}

uint64_t pt_perft(const pt_position *pos, unsigned depth)
{
    PT_ASSERT(depth <= PT_MAX_PERFT_DEPTH);
    if (depth <= 1)
        return depth ? pt_count_legal_moves(pos) : 1;
    struct {
        _Alignas(PT_CACHE_LINE) pt_position pos; /* so that no store to it spans two pages */
        pt_move_list untried;
    } path[PT_MAX_PERFT_DEPTH];
    path[0].pos = *pos;
    pt_legal_moves(pos, &path[0].untried);

    size_t (*count)(const pt_position *) =
        pt_cpu_level() >= PT_CPU_AVX2 && pt_is_chess(pos->variant) ? count_with_avx2
                                                                   : pt_count_legal_moves;
    uint64_t total = 0;
    for (unsigned height = 1; height > 0;) {
        pt_move_list *untried = &path[height - 1].untried;
        if (untried->count == 0) {
            height--;
            continue;
        }
        pt_position *next = &path[height].pos;
        *next = path[height - 1].pos;
        pt_play(next, untried->moves[--untried->count]);
        if (height + 1 == depth)
            total += count(next);
        else
            pt_legal_moves(next, &path[height++].untried);
    }
    return total;
}
