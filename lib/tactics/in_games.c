#include "tactics/in_games.h"

#include "tactics/mates.h"
#include "tactics/outcome.h"
#include "tactics/patterns.h"

/* Whether the side to move in POS would lose material by taking the piece on SQUARE, or cannot. */
static bool is_immune(const pt_position *pos, pt_square square)
{
    return pt_best_capture(pos, PT_ALL_SQUARES, pt_bit(square)) < 0;
}

/* Whether the first move captures, checks, or attacks one of PIECES. */
static bool makes_threat(const pt_tactic *t, pt_bitboard pieces)
{
    return pt_victim(t, PT_FIRST) || pt_gives_check(t, PT_FIRST) ||
           (pt_attacks_from(pt_after(t, PT_FIRST), pt_landing(t, PT_FIRST)) & pieces);
}

pt_bitboard pt_fork_in_game(const pt_tactic *t)
{
    pt_bitboard targets = pt_fork_targets(t);
    if (PT_LIKELY(!targets))
        return 0;
    pt_square forker = pt_landing(t, PT_FIRST);
    if (!is_immune(pt_after(t, PT_FIRST), forker))
        return 0;
    pt_position passed = *pt_after(t, PT_FIRST);
    pt_play(&passed, PT_NULL_MOVE);
    for (pt_bitboard rest = targets & ~passed.by_role[PT_KING]; rest;) {
        pt_bitboard target = pt_bit(pt_pop_lsb(&rest));
        if (pt_best_capture(&passed, pt_bit(forker), target) <= 0)
            targets ^= target;
    }
    if (!pt_more_than_one(targets))
        return 0;
    if (t->count == 1)
        return pt_gives_mate(t, PT_FIRST) ? 0 : targets;
    /* A reply that checks or captures may only put off the loss. */
    bool is_parried = pt_best_capture(pt_after(t, PT_REPLY), pt_bit(forker), targets) <= 0;
    bool is_put_off = pt_victim(t, PT_REPLY) || pt_gives_check(t, PT_REPLY);
    return !is_parried || (is_put_off && pt_pays_off(t, PT_REPLY)) ? targets : 0;
}

pt_bitboard pt_pin_in_game(const pt_tactic *t)
{
    const pt_position *pos = pt_after(t, PT_FIRST);
    pt_bitboard pinned = pt_pin(t);
    if (pinned)
        pinned &= ~pt_pins_that_matter(t->pos, pos->turn);
    while (pinned) {
        pt_square square = pt_pop_lsb(&pinned);
        pt_square pinner = pt_pinner(pos, square);
        /* Pawns are often pinned by the way, so the pin must keep this one from a capture. */
        bool counts = pt_role_at(pos, square) != PT_PAWN ||
                      (pt_attacks_from(pos, square) & pt_bit(pt_landing(t, PT_FIRST)));
        if (counts && is_immune(pos, pinner))
            return pt_bit(pinner) | pt_bit(square) | pt_bit(pt_king(pos, pos->turn));
    }
    return 0;
}

/* A skewer in which the first move makes the attack on the piece in front, and that wins more
 * than a pawn. */
static pt_bitboard new_skewer(const pt_tactic *t)
{
    pt_bitboard found = pt_skewer(t);
    pt_square slider = pt_origin(t, PT_SECOND);
    bool is_new = slider == pt_landing(t, PT_FIRST) ||
                  (pt_between[slider][pt_origin(t, PT_REPLY)] & pt_bit(pt_origin(t, PT_FIRST)));
    if (!found || !is_new || pt_victim(t, PT_SECOND) == PT_PAWN)
        return 0;
    /* The piece in front must have had to move. */
    const pt_position *pos = pt_after(t, PT_FIRST);
    return pt_is_unsafe(pos, pt_origin(t, PT_REPLY)) && is_immune(pos, slider) ? found : 0;
}

pt_bitboard pt_skewer_in_game(const pt_tactic *t)
{
    return pt_winning_combination(t, new_skewer);
}

/* A discovered capture whose line the first move alone opened. If it takes only a pawn, the moved
 * piece must make a threat too, or else 3. e3 and 4. Bxc4 in the Queen's Gambit would count. */
static pt_bitboard direct_discovery(const pt_tactic *t)
{
    pt_bitboard found = pt_discovered_capture(t);
    const pt_position *pos = pt_after(t, PT_FIRST);
    bool counts = found && (pt_attacks_from(pos, pt_origin(t, PT_SECOND)) & found) &&
                  (pt_victim(t, PT_SECOND) > PT_PAWN ||
                   makes_threat(t, pos->by_color[pos->turn] & ~pos->by_role[PT_PAWN]));
    return counts ? found : 0;
}

pt_bitboard pt_discovered_attack_in_game(const pt_tactic *t)
{
    pt_bitboard checkers = pt_castling(t) ? 0 : pt_discovered_check(t);
    return checkers ? checkers : pt_winning_combination(t, direct_discovery);
}

/* An attraction in which the first move is no mere exchange. */
static pt_bitboard attraction_by_offer(const pt_tactic *t)
{
    bool is_offered = pt_role_value(pt_victim(t, PT_FIRST)) < pt_role_value(pt_mover(t, PT_FIRST));
    return is_offered ? pt_attraction(t) : 0;
}

pt_bitboard pt_attraction_in_game(const pt_tactic *t)
{
    return pt_winning_combination(t, attraction_by_offer);
}

/* Any developing move clears some square, so only a sacrifice counts. */
static pt_bitboard clearance_sacrifice(const pt_tactic *t)
{
    pt_bitboard found = pt_takes_mover(t, PT_REPLY) ? pt_clearance(t) : 0;
    return found && pt_exchange_value(t->pos, t->moves[PT_FIRST]) < 0 ? found : 0;
}

pt_bitboard pt_clearance_in_game(const pt_tactic *t)
{
    return pt_winning_combination(t, clearance_sacrifice);
}

/* An interference that the first move makes, or forces by a check. */
static pt_bitboard forced_interference(const pt_tactic *t)
{
    pt_bitboard found = pt_interference(t);
    pt_bitboard line = pt_between[pt_lsb(found)][pt_msb(found)];
    bool is_forced = (line & pt_bit(pt_landing(t, PT_FIRST))) || pt_gives_check(t, PT_FIRST);
    return is_forced ? found : 0;
}

pt_bitboard pt_interference_in_game(const pt_tactic *t)
{
    return pt_winning_combination(t, forced_interference);
}

pt_bitboard pt_capturing_defender_in_game(const pt_tactic *t)
{
    return pt_winning_combination(t, pt_capturing_defender);
}

pt_bitboard pt_deflection_in_game(const pt_tactic *t)
{
    return pt_winning_combination(t, pt_deflection);
}

pt_bitboard pt_trapped_piece_in_game(const pt_tactic *t)
{
    return pt_winning_combination(t, pt_trapped_piece);
}

pt_bitboard pt_x_ray_attack_in_game(const pt_tactic *t)
{
    return pt_winning_combination(t, pt_x_ray_attack);
}

/* An intermezzo need not win material, but it must lose none. */
pt_bitboard pt_intermezzo_in_game(const pt_tactic *t)
{
    pt_bitboard found = t->count > PT_SECOND ? pt_delayed_recapture(t) : 0;
    bool counts = found && makes_threat(t, pt_bit(pt_origin(t, PT_REPLY))) &&
                  pt_lead_at_end(t, PT_SECOND) >= pt_lead_at_start(t);
    return counts ? found : 0;
}

pt_bitboard pt_hanging_piece_in_game(const pt_tactic *t)
{
    pt_bitboard found = pt_hanging_piece(t);
    /* A piece that has just given check or taken a piece was offered, and not left hanging. */
    if (!found || (found & pt_checkers(t->pos)) ||
        (t->earlier && pt_takes_mover(t, PT_FIRST) && pt_victim(t, PT_PREVIOUS) > PT_PAWN))
        return 0;
    int start = pt_lead_at_start(t) + PT_LEAST_SACRIFICE;
    return pt_lead_after(t, PT_FIRST) > start && pt_lead_at_end(t, PT_FIRST) >= start ? found : 0;
}

pt_bitboard pt_sacrifice_in_game(const pt_tactic *t)
{
    pt_square square = pt_landing(t, PT_FIRST);
    if (t->count <= PT_SECOND)
        return pt_bit_if(pt_solver_won(t) &&
                             pt_exchange_value(t->pos, t->moves[PT_FIRST]) <= -PT_LEAST_SACRIFICE,
                         square);
    if (!pt_takes_mover(t, PT_REPLY) || pt_checkers(t->pos))
        return 0;
    /* An offer in the middle of an exchange is measured from the start of that exchange. */
    int value = pt_exchange_value(t->pos, t->moves[PT_FIRST]);
    int start = value <= -PT_LEAST_SACRIFICE ? pt_lead_at_start(t) : pt_lead_after(t, PT_PREVIOUS);
    if (pt_lead_after(t, PT_SECOND) > start - PT_LEAST_SACRIFICE)
        return 0;
    /* Without a quick gain, only the result tells a sacrifice from a blunder, or from giving up a
     * piece that was lost anyway. */
    bool is_not_lost = pt_solver_won(t) || t->result == PT_DRAW || t->result == PT_UNFINISHED;
    bool is_chosen = (pt_victim(t, PT_FIRST) || pt_gives_check(t, PT_FIRST)) && value < 0 &&
                     !pt_is_unsafe(t->pos, pt_origin(t, PT_FIRST));
    return pt_bit_if((is_not_lost && is_chosen) || pt_pays_off(t, PT_SECOND), square);
}

pt_bitboard pt_quiet_move_in_game(const pt_tactic *t)
{
    pt_bitboard found = pt_quiet_move(t);
    if (!found || t->count <= PT_SECOND)
        return 0;
    bool follows_sacrifice =
        t->earlier > 1 && pt_takes_mover(t, PT_PREVIOUS) &&
        pt_lead_after(t, PT_PREVIOUS) <= pt_lead_at_start(t) - PT_LEAST_SACRIFICE;
    return (follows_sacrifice && pt_pays_off(t, PT_FIRST)) || pt_is_forced_mate(t) ? found : 0;
}

pt_bitboard pt_mate_in_game(const pt_tactic *t)
{
    pt_bitboard king = t->count < 2 * PT_LONGEST_MATE ? pt_mate_in(t) : 0;
    return king && pt_is_forced_mate(t) ? king : 0;
}

/* An endgame that lasts for only one ply is the middle of an exchange. */
pt_bitboard pt_endgame_in_game(const pt_tactic *t)
{
    bool begins = pt_endgame_of(pt_after(t, PT_FIRST)) == t->theme &&
                  (!t->earlier || pt_endgame_of(t->pos) != t->theme) &&
                  (t->count == 1 || pt_endgame_of(pt_after(t, PT_REPLY)) == t->theme);
    return pt_bit_if(begins, pt_landing(t, PT_FIRST));
}
