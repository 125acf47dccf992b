/* Why a move cannot be played, in words. */
#include "notation/move_spec.h"
#include "notation/move_write.h"
#include "rules/ending.h"

enum {
    MOST_SUGGESTIONS = 4
};

/* Appends FORMAT, where %s is the name of the next square and %p the piece on it. */
static void say(pt_buffer *out, const pt_position *pos, const char *format, pt_square first,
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
        pt_buffer_add_string(out, "the king or that rook has moved, or the rook was taken");
    else if (castle.status == PT_CASTLE_BLOCKED)
        say(out, pos, "%p is in the way", castle.square, 0);
    else if (castle.status == PT_CASTLE_IN_CHECK)
        say(out, pos, "the king is in check from %p", castle.attacker, 0);
    else if (castle.square == pt_castle_king_target(castle.move))
        say(out, pos, "the king would land on %s, which %p attacks", castle.square,
            castle.attacker);
    else
        say(out, pos, "the king would cross %s, which %p attacks", castle.square, castle.attacker);
}

/* The piece on FROM can reach TO, but may not. */
static void explain_forbidden(const pt_position *pos, const pt_move_spec *clue, pt_square from,
                              pt_square to, pt_buffer *out)
{
    pt_bitboard attackers = pt_king_attackers_after(pos, from, to);
    pt_bitboard checkers = attackers & pt_checkers(pos);
    bool pawn = pt_role_at(pos, from) == PT_PAWN;
    if (attackers && pt_role_at(pos, from) == PT_KING)
        say(out, pos, "the king would stand on %s, which %p attacks", to, pt_lsb(attackers));
    else if (checkers)
        say(out, pos, "it does not meet the check from %p", pt_lsb(checkers), 0);
    else if (attackers)
        say(out, pos, "%p is pinned by %p", from, pt_lsb(attackers));
    else if (clue->promotion && !pawn)
        say(out, pos, "%p cannot be promoted", from, 0);
    else if (clue->promotion)
        pt_buffer_printf(out, "a pawn cannot become a %s", pt_role_name(clue->promotion));
    else if (pawn && to == pos->ep_square && !(pt_en_passant_capturers(pos) & pt_bit(from)))
        pt_buffer_add_string(out, "taking en passant would leave the king in check");
    else {
        pt_buffer_printf(out, "there is no %s ", pt_role_name(clue->victim));
        say(out, pos, "on %s", to, 0);
    }
}

/* Where the piece on FROM could go on an empty board; a pawn's captures aside. */
static pt_bitboard free_reach(const pt_position *pos, pt_square from)
{
    if (pt_role_at(pos, from) != PT_PAWN)
        return pt_attacks(pos, pt_role_at(pos, from), from, 0);
    pt_bitboard step = pt_forward(pos->turn, pt_bit(from));
    if (!pt_variants[pos->variant].double_step)
        return step;
    return step | pt_forward(pos->turn, step & pt_relative_rank(pos->turn, 2));
}

static void explain_unreachable(const pt_position *pos, const pt_move_spec *clue, pt_bitboard men,
                                pt_square to, pt_buffer *out)
{
    for (pt_bitboard rest = men; rest;) {
        pt_square from = pt_pop_lsb(&rest);
        if (free_reach(pos, from) & pt_bit(to)) {
            pt_bitboard way = pt_between[from][to] & pt_occupied(pos);
            pt_square nearest = from < to ? pt_lsb(way) : pt_msb(way);
            say(out, pos, "%p is blocked by %p", from, way ? nearest : to);
            return;
        }
    }
    const char *side = pt_color_name(pos->turn);
    if (men & pos->by_role[PT_PAWN] & pt_pawn_attacks[pt_opponent(pos->turn)][to]) {
        say(out, pos, "there is nothing to take on %s", to, 0);
    } else if (men && !pt_more_than_one(men)) {
        say(out, pos, "%p cannot reach %s", pt_lsb(men), to);
    } else if (!pt_more_than_one(clue->from)) {
        pt_buffer_printf(out, "%s has no %s ", side, pt_role_name(clue->role));
        say(out, pos, "on %s", pt_lsb(clue->from), 0);
    } else if (!pt_pieces(pos, pos->turn, clue->role)) {
        pt_buffer_printf(out, "%s has no %s", side, pt_role_name(clue->role));
    } else {
        pt_buffer_printf(out, "%s has no %s%s ", side,
                         clue->role == PT_PAWN || clue->from == PT_ALL_SQUARES ? "" : "such ",
                         pt_role_name(clue->role));
        say(out, pos, "that can reach %s", to, 0);
    }
}

static void explain_move(const pt_position *pos, const pt_move_spec *clue, pt_buffer *out)
{
    pt_square to = pt_lsb(clue->to);
    pt_bitboard men = clue->from & pos->by_color[pos->turn];
    if (clue->role)
        men &= pos->by_role[clue->role];
    pt_bitboard movers = pt_movers_to(pos, to) & men;
    pt_bitboard home = pt_relative_rank(pos->turn, 0);
    pt_bitboard castled = home & (pt_file_squares(2) | pt_file_squares(6));
    if (pt_more_than_one(clue->to)) {
        pt_buffer_add_string(out, "no legal move fits it");
    } else if (movers) {
        explain_forbidden(pos, clue, pt_lsb(movers), to, out);
    } else if (clue->from == (men & pos->by_role[PT_KING] & home & pt_file_squares(4)) &&
               (clue->to & castled) && pt_variants[pos->variant].castling == PT_CASTLING_STANDARD &&
               !clue->victim && !clue->promotion) {
        explain_castling(pos, pt_file_of(to) == 6, out);
    } else if (clue->to & pos->by_color[pos->turn]) {
        pt_buffer_printf(out, "%s's own %s ", pt_color_name(pos->turn),
                         pt_role_name(pt_role_at(pos, to)));
        say(out, pos, "stands on %s", to, 0);
    } else {
        explain_unreachable(pos, clue, men, to, out);
    }
}

static void list_moves(const pt_position *pos, const pt_move_list *list, const pt_style *style,
                       pt_buffer *out)
{
    for (size_t i = 0; i < list->count; i++) {
        if (i)
            pt_buffer_add_string(out, i + 1 < list->count ? ", " : " or ");
        pt_add_move(out, pos, list->moves[i], style);
    }
}

/* The commonest slips: a lost move, the wrong piece, the wrong file or rank. */
static void suggest(const pt_position *pos, const pt_move_spec *clue, const pt_style *style,
                    pt_buffer *out)
{
    if (clue->kind != PT_SPEC_MOVE || pt_more_than_one(clue->to))
        return;
    pt_square to = pt_lsb(clue->to);
    pt_move_spec near[3] = {*clue, *clue, *clue};
    near[0].from = near[1].from = PT_ALL_SQUARES;
    near[0].victim = near[0].promotion = near[1].role = PT_NO_ROLE;
    near[2].to = pt_bit(to ^ 56) | pt_bit(to ^ 7);
    pt_move_list list;
    for (size_t i = 0; i < PT_COUNT(near); i++) {
        pt_move_spec_matches(pos, &near[i], &list);
        if (list.count && list.count <= MOST_SUGGESTIONS) {
            pt_buffer_add_string(out, "; perhaps ");
            list_moves(pos, &list, style, out);
            break;
        }
    }
    pt_position passed = *pos;
    pt_play(&passed, PT_NULL_MOVE);
    pt_move move = PT_NO_MOVE;
    if (!pt_checkers(pos) && pt_move_spec_resolve(&passed, clue, &move) == PT_OK)
        pt_buffer_printf(out, "; %s could play it, so a move may be missing",
                         pt_color_name(passed.turn));
}

void pt_move_spec_explain(const pt_position *pos, const pt_move_spec *clue,
                          const pt_language *language, pt_buffer *out)
{
    const pt_style style = {pt_more_than_one(clue->from) ? PT_SAN : PT_COORDINATE, language, false};
    pt_move_list list;
    pt_move_spec_matches(pos, clue, &list);
    pt_ending ending = pt_position_ending(pos);
    if (list.count) {
        pt_buffer_add_string(out, "it could be ");
        list_moves(pos, &list, &style, out);
    } else if (ending == PT_CHECKMATE || ending == PT_STALEMATE) {
        pt_buffer_printf(out, "the game has ended in %s", pt_ending_name(ending));
    } else if (clue->kind == PT_SPEC_NULL) {
        say(out, pos, "the king is in check from %p", pt_lsb(pt_checkers(pos)), 0);
    } else if (clue->kind != PT_SPEC_MOVE) {
        explain_castling(pos, clue->kind == PT_SPEC_CASTLE_SHORT, out);
    } else {
        explain_move(pos, clue, out);
        suggest(pos, clue, &style, out);
    }
}
