/* Explains in words why a move is illegal or ambiguous, and suggests the move that was meant. */
#include "notation/move_spec.h"
#include "notation/move_write.h"
#include "rules/ending.h"
#include "rules/variant_moves.h"

enum {
    MAX_SUGGESTIONS = 4
};

/* Appends FORMAT with its placeholders filled in, the first from FIRST and the second from SECOND.
 * %s gives the name of the square ("e4"), and %p the piece on it ("the knight on e4"). */
static void add_phrase(pt_buffer *out, const pt_position *pos, const char *format, pt_square first,
                       pt_square second)
{
    for (const char *c = format; *c; c++) {
        if (*c != '%') {
            pt_buffer_add_char(out, *c);
            continue;
        }
        if (*++c == 'p')
            pt_buffer_printf(out, "the %s on ", pt_role_name(pt_role_at(pos, first)));
        char name[2];
        pt_square_format(name, first);
        pt_buffer_add(out, name, sizeof name);
        first = second;
    }
}

static void explain_castling(const pt_position *pos, bool is_short, pt_buffer *out)
{
    pt_castle castle = pt_try_castle(pos, is_short);
    if (pt_variants[pos->variant].castling == PT_CASTLING_NONE)
        pt_buffer_printf(out, "%s has no castling", pt_variant_name(pos->variant));
    else if (castle.status == PT_CASTLE_NO_RIGHT)
        pt_buffer_add_string(out, "the king or that rook has moved, or the rook was captured");
    else if (castle.status == PT_CASTLE_BLOCKED)
        add_phrase(out, pos, "%p is in the way", castle.square, 0);
    else if (castle.status == PT_CASTLE_IN_CHECK)
        add_phrase(out, pos, "the king is in check from %p", castle.attacker, 0);
    else if (castle.square == pt_castle_king_target(castle.move))
        add_phrase(out, pos, "the king would land on %s, which %p attacks", castle.square,
                   castle.attacker);
    else
        add_phrase(out, pos, "the king would cross %s, which %p attacks", castle.square,
                   castle.attacker);
}

static void explain_drop(const pt_position *pos, const pt_move_spec *spec, pt_buffer *out)
{
    pt_square to = pt_lsb(spec->to);
    if (!pt_variants[pos->variant].has_pockets)
        pt_buffer_printf(out, "%s has no drops; a game of crazyhouse needs its Variant tag",
                         pt_variant_name(pos->variant));
    else if (!pos->state.pockets[pos->turn][spec->role])
        pt_buffer_printf(out, "%s has no %s in the pocket", pt_color_name(pos->turn),
                         pt_role_name(spec->role));
    else if (pt_role_at(pos, to))
        add_phrase(out, pos, "%p is in the way", to, 0);
    else if (spec->role == PT_PAWN && (spec->to & PT_BACK_RANKS))
        pt_buffer_add_string(out, "a pawn cannot be dropped on the first or the last rank");
    else
        add_phrase(out, pos, "it does not stop the check from %p", pt_lsb(pt_checkers(pos)), 0);
}

/* Explains a move that the piece on FROM can make geometrically, but that is illegal. */
static void explain_forbidden(const pt_position *pos, const pt_move_spec *spec, pt_square from,
                              pt_square to, pt_buffer *out)
{
    const pt_variant_rules *rules = &pt_variants[pos->variant];
    pt_bitboard attackers = pt_has_ordinary_king(pos) ? pt_king_attackers_after(pos, from, to) : 0;
    pt_bitboard checkers = attackers & pt_checkers(pos);
    bool pawn = pt_role_at(pos, from) == PT_PAWN;
    bool en_passant = pawn && to == pos->ep_square;
    pt_move move = pt_move_of(from, to, en_passant ? PT_MOVE_EN_PASSANT : PT_MOVE_NORMAL);
    const char *objection = rules->forbids ? rules->forbids(pos, move) : NULL;
    if (attackers && pt_role_at(pos, from) == PT_KING)
        add_phrase(out, pos, "the king would stand on %s, which %p attacks", to, pt_lsb(attackers));
    else if (checkers)
        add_phrase(out, pos, "it does not stop the check from %p", pt_lsb(checkers), 0);
    else if (attackers)
        add_phrase(out, pos, "%p is pinned by %p", from, pt_lsb(attackers));
    else if (objection)
        pt_buffer_add_string(out, objection);
    else if (spec->promotion && !pawn)
        add_phrase(out, pos, "%p cannot be promoted", from, 0);
    else if (spec->promotion)
        pt_buffer_printf(out, "a pawn cannot become a %s", pt_role_name(spec->promotion));
    else if (en_passant && !(pt_en_passant_capturers(pos) & pt_bit(from)))
        pt_buffer_add_string(out, "capturing en passant would leave the king in check");
    else {
        pt_buffer_printf(out, "there is no %s ", pt_role_name(spec->victim));
        add_phrase(out, pos, "on %s", to, 0);
    }
}

/* The squares that the piece on FROM could move to on an empty board. Pawn captures are left
 * out. */
static pt_bitboard empty_board_targets(const pt_position *pos, pt_square from)
{
    if (pt_role_at(pos, from) != PT_PAWN)
        return pt_attacks(pos, pt_role_at(pos, from), from, 0);
    pt_bitboard step = pt_forward(pos->turn, pt_bit(from));
    if (!pt_variants[pos->variant].double_step)
        return step;
    return step |
           (pt_bit(from) & pt_double_step_ranks(pos->turn) ? pt_forward(pos->turn, step) : 0);
}

static void explain_unreachable(const pt_position *pos, const pt_move_spec *spec,
                                pt_bitboard pieces, pt_square to, pt_buffer *out)
{
    for (pt_bitboard rest = pieces; rest;) {
        pt_square from = pt_pop_lsb(&rest);
        if (empty_board_targets(pos, from) & pt_bit(to)) {
            pt_bitboard blockers = pt_between[from][to] & pt_occupied(pos);
            pt_square nearest = from < to ? pt_lsb(blockers) : pt_msb(blockers);
            add_phrase(out, pos, "%p is blocked by %p", from, blockers ? nearest : to);
            return;
        }
    }
    const char *side = pt_color_name(pos->turn);
    if (pieces & pos->by_role[PT_PAWN] & pt_pawn_attacks[pt_opponent(pos->turn)][to]) {
        add_phrase(out, pos, "there is nothing to capture on %s", to, 0);
    } else if (pieces && !pt_more_than_one(pieces)) {
        add_phrase(out, pos, "%p cannot reach %s", pt_lsb(pieces), to);
    } else if (!pt_more_than_one(spec->from)) {
        pt_buffer_printf(out, "%s has no %s ", side, pt_role_name(spec->role));
        add_phrase(out, pos, "on %s", pt_lsb(spec->from), 0);
    } else if (!pt_pieces(pos, pos->turn, spec->role)) {
        pt_buffer_printf(out, "%s has no %s", side, pt_role_name(spec->role));
    } else {
        pt_buffer_printf(out, "%s has no %s%s ", side,
                         spec->role == PT_PAWN || spec->from == PT_ALL_SQUARES ? "" : "such ",
                         pt_role_name(spec->role));
        add_phrase(out, pos, "that can reach %s", to, 0);
    }
}

static void explain_move(const pt_position *pos, const pt_move_spec *spec, pt_buffer *out)
{
    pt_square to = pt_lsb(spec->to);
    pt_bitboard pieces = spec->from & pos->by_color[pos->turn];
    if (spec->role)
        pieces &= pos->by_role[spec->role];
    pt_bitboard movers = pt_movers_to(pos, to) & pieces;
    pt_bitboard home = pt_relative_rank(pos->turn, 0);
    pt_bitboard castled = home & (pt_file_squares(2) | pt_file_squares(6));
    if (pt_more_than_one(spec->to)) {
        pt_buffer_add_string(out, "no legal move fits it");
    } else if (movers) {
        explain_forbidden(pos, spec, pt_lsb(movers), to, out);
    } else if (spec->from == (pieces & pos->by_role[PT_KING] & home & pt_file_squares(4)) &&
               (spec->to & castled) && pt_variants[pos->variant].castling == PT_CASTLING_STANDARD &&
               !spec->victim && !spec->promotion) {
        explain_castling(pos, pt_file_of(to) == 6, out);
    } else if (spec->to & pos->by_color[pos->turn]) {
        pt_buffer_printf(out, "%s's own %s ", pt_color_name(pos->turn),
                         pt_role_name(pt_role_at(pos, to)));
        add_phrase(out, pos, "stands on %s", to, 0);
    } else {
        explain_unreachable(pos, spec, pieces, to, out);
    }
}

/* Suggests a move for the most common mistakes: a wrong origin, a wrong piece, a mirrored file or
 * rank, or a missing move before this one. */
static void suggest(const pt_position *pos, const pt_move_spec *spec, const pt_style *style,
                    pt_buffer *out)
{
    if (spec->kind != PT_SPEC_MOVE || pt_more_than_one(spec->to))
        return;
    pt_square to = pt_lsb(spec->to);
    pt_move_spec similar[3] = {*spec, *spec, *spec};
    similar[0].from = similar[1].from = PT_ALL_SQUARES;
    similar[0].victim = similar[0].promotion = similar[1].role = PT_NO_ROLE;
    similar[2].to = pt_bit(to ^ 56) | pt_bit(to ^ 7);
    pt_move_list list;
    for (size_t i = 0; i < PT_COUNT(similar); i++) {
        pt_move_spec_matches(pos, &similar[i], &list);
        if (list.count && list.count <= MAX_SUGGESTIONS) {
            pt_buffer_add_string(out, "; perhaps ");
            pt_add_move_choices(out, pos, &list, style);
            break;
        }
    }
    pt_position after_pass = *pos;
    pt_play(&after_pass, PT_NULL_MOVE);
    pt_move move = PT_NO_MOVE;
    if (!pt_checkers(pos) && pt_move_spec_resolve(&after_pass, spec, &move) == PT_OK)
        pt_buffer_printf(out, "; %s could play it, so a move may be missing",
                         pt_color_name(after_pass.turn));
}

void pt_move_spec_explain(const pt_position *pos, const pt_move_spec *spec,
                          const pt_language *language, pt_buffer *out)
{
    const pt_style style = {.notation = pt_more_than_one(spec->from) ? PT_SAN : PT_COORDINATE,
                            .language = language};
    pt_move_list list;
    pt_move_spec_matches(pos, spec, &list);
    pt_ending ending = pt_position_ending(pos);
    if (list.count) {
        pt_buffer_add_string(out, "it could be ");
        pt_add_move_choices(out, pos, &list, &style);
    } else if (ending == PT_CHECKMATE || ending == PT_STALEMATE) {
        pt_buffer_printf(out, "the game has ended in %s", pt_ending_name(ending));
    } else if (pt_has_general_moves(pos->variant) && pt_variant_is_over(pos)) {
        pt_buffer_printf(out, "the game has ended with %s", pt_ending_phrase(ending));
    } else if (spec->drop) {
        explain_drop(pos, spec, out);
    } else if (spec->kind == PT_SPEC_NULL) {
        add_phrase(out, pos, "the king is in check from %p", pt_lsb(pt_checkers(pos)), 0);
    } else if (spec->kind != PT_SPEC_MOVE) {
        explain_castling(pos, spec->kind == PT_SPEC_CASTLE_SHORT, out);
    } else {
        explain_move(pos, spec, out);
        suggest(pos, spec, &style, out);
    }
}
