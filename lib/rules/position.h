/* A position as bitboards plus a mailbox array, the attacks in it, and making a move. */
#ifndef PT_RULES_POSITION_H
#define PT_RULES_POSITION_H

#include "rules/attacks.h"
#include "rules/variant.h"

enum {
    PT_CHECKS_TO_WIN = 3
};

/* What a position of crazyhouse or three-check has besides its board. It is all zeros in the other
 * variants. It has no padding, so it can be compared as bytes. */
typedef struct pt_variant_state {
    pt_bitboard promoted;         /* the pieces that go into a pocket as pawns */
    uint8_t pockets[2][PT_ROLES]; /* by colour and role */
    uint8_t checks[2];            /* how many each colour has given */
} pt_variant_state;

/* A position is a plain value, so copy it to keep it; there is no function to undo a move. Get one
 * from pt_position_start or pt_setup_validate. It caches neither a Zobrist key nor the checkers, so
 * that playing a move costs only what every caller needs. */
typedef struct pt_position {
    pt_bitboard by_role[PT_ROLES]; /* [PT_NO_ROLE] is always empty */
    pt_bitboard by_color[2];
    pt_bitboard castling; /* the rooks that may still castle */
    uint8_t board[64];    /* the pt_role on each square */
    pt_color turn;
    pt_variant variant;
    pt_square ep_square;     /* the square that a double step just crossed, or PT_NO_SQUARE */
    uint32_t halfmove_clock; /* plies since the last capture or pawn move */
    uint32_t move_number;
    pt_move plain_limit; /* see pt_is_plain_move */
    pt_variant_state state;
} pt_position;

static inline void pt_position_set_variant(pt_position *pos, pt_variant variant)
{
    pos->variant = variant;
    pos->plain_limit = pt_variants[variant].play ? 0 : pt_move_of(0, 0, PT_MOVE_NORMAL + 1);
}

/* Whether MOVE does nothing but move one piece and remove what stood on its target. That holds for
 * a PT_MOVE_NORMAL, unless the variant plays its moves itself. One comparison tests both, so the
 * loops over the plies of chess pay nothing for the variants. */
PT_HOT_INLINE bool pt_is_plain_move(const pt_position *pos, pt_move move)
{
    return PT_LIKELY(move < pos->plain_limit);
}

/* Sets POS to the start position of VARIANT. For Chess960 that is the start of ordinary chess. */
void pt_position_start(pt_position *pos, pt_variant variant);

/* Whether the pieces, the turn, the castling rights, the legal en passant captures and the
 * pt_variant_state are the same. The variants must have the same position_class, as chess and
 * Chess960 have. */
bool pt_position_equal(const pt_position *a, const pt_position *b);

/* Mirrors the board from top to bottom and swaps the colours. */
void pt_position_swap_colors(pt_position *pos);

/* The pawns that may legally capture en passant. It is in legality.c. */
pt_bitboard pt_en_passant_capturers(const pt_position *pos);

/* The pawns that attack the en passant square, even if they are pinned. */
PT_HOT_INLINE pt_bitboard pt_pawns_near_ep_square(const pt_position *pos)
{
    /* The mask avoids a branch on whether the last move was a double step. */
    return pt_pawn_attacks[pt_opponent(pos->turn)][pos->ep_square & 63] & pos->by_role[PT_PAWN] &
           pos->by_color[pos->turn] & -(pt_bitboard)(pos->ep_square != PT_NO_SQUARE);
}

/* The en passant square if a capture there is legal, and otherwise PT_NO_SQUARE. */
PT_HOT_INLINE pt_square pt_en_passant_square(const pt_position *pos)
{
    return PT_UNLIKELY(pt_pawns_near_ep_square(pos)) && pt_en_passant_capturers(pos)
               ? pos->ep_square
               : PT_NO_SQUARE;
}

PT_HOT_INLINE pt_bitboard pt_occupied(const pt_position *pos)
{
    return pos->by_color[PT_WHITE] | pos->by_color[PT_BLACK];
}

PT_HOT_INLINE pt_bitboard pt_pieces(const pt_position *pos, pt_color color, pt_role role)
{
    return pos->by_color[color] & pos->by_role[role];
}

PT_HOT_INLINE pt_role pt_role_at(const pt_position *pos, pt_square square)
{
    return (pt_role)pos->board[square];
}

/* The roles as three bit planes. ONES has the squares whose pt_role has bit 0 set, and so on. */
typedef struct pt_role_planes {
    pt_bitboard ones, twos, fours;
} pt_role_planes;

PT_HOT_INLINE pt_role_planes pt_planes_of(const pt_position *pos)
{
    const pt_bitboard *role = pos->by_role;
    return (pt_role_planes){role[PT_PAWN] | role[PT_BISHOP] | role[PT_QUEEN],
                            role[PT_KNIGHT] | role[PT_BISHOP] | role[PT_KING],
                            role[PT_ROOK] | role[PT_QUEEN] | role[PT_KING]};
}

/* The colour of the piece on SQUARE, or PT_WHITE if the square is empty. */
PT_HOT_INLINE pt_color pt_color_at(const pt_position *pos, pt_square square)
{
    return (pt_color)((pos->by_color[PT_BLACK] >> square) & 1);
}

PT_HOT_INLINE pt_square pt_king(const pt_position *pos, pt_color color)
{
    return pt_lsb(pt_pieces(pos, color, PT_KING));
}

/* The role that MOVE captures, or PT_NO_ROLE. */
PT_HOT_INLINE pt_role pt_captured(const pt_position *pos, pt_move move)
{
    unsigned kind = pt_move_kind(move);
    if (PT_UNLIKELY(kind != PT_MOVE_NORMAL) && !pt_move_promotion(move))
        return kind == PT_MOVE_EN_PASSANT ? PT_PAWN : PT_NO_ROLE;
    return pt_role_at(pos, pt_move_to(move));
}

/* The role that MOVE moves or drops. MOVE is not the null move. */
static inline pt_role pt_moved_role(const pt_position *pos, pt_move move)
{
    return pt_move_drop(move) ? pt_move_drop(move) : pt_role_at(pos, pt_move_from(move));
}

/* The squares that a piece other than a pawn attacks from SQUARE. */
PT_HOT_INLINE pt_bitboard pt_attacks(const pt_position *pos, pt_role role, pt_square square,
                                     pt_bitboard occupied)
{
    bool leaps = pt_has_alfil_and_fers(pos->variant);
    switch (role) {
    case PT_BISHOP:
        return leaps ? pt_alfil_attacks[square] : pt_bishop_attacks(square, occupied);
    case PT_ROOK:
        return pt_rook_attacks(square, occupied);
    case PT_QUEEN:
        return leaps ? pt_pseudo_attacks[PT_KING][square] & pt_pseudo_attacks[PT_BISHOP][square]
                     : pt_bishop_attacks(square, occupied) | pt_rook_attacks(square, occupied);
    default:
        return pt_pseudo_attacks[role][square];
    }
}

/* The pieces of colour BY that attack SQUARE, if only the OCCUPIED squares block sliders. */
PT_HOT_INLINE pt_bitboard pt_attackers(const pt_position *pos, pt_square square, pt_color by,
                                       pt_bitboard occupied)
{
    const pt_bitboard *role = pos->by_role;
    pt_bitboard found = (pt_pawn_attacks[pt_opponent(by)][square] & role[PT_PAWN]) |
                        (pt_pseudo_attacks[PT_KNIGHT][square] & role[PT_KNIGHT]) |
                        (pt_pseudo_attacks[PT_KING][square] & role[PT_KING]);
    pt_bitboard straight = pt_rook_attacks(square, occupied);
    if (pt_has_alfil_and_fers(pos->variant))
        found |= (straight & role[PT_ROOK]) | (pt_alfil_attacks[square] & role[PT_BISHOP]) |
                 (pt_attacks(pos, PT_QUEEN, square, occupied) & role[PT_QUEEN]);
    else
        found |= (straight & (role[PT_ROOK] | role[PT_QUEEN])) |
                 (pt_bishop_attacks(square, occupied) & (role[PT_BISHOP] | role[PT_QUEEN]));
    return found & pos->by_color[by];
}

/* The rooks, bishops and queens of color BY that would attack SQUARE on an empty board. */
PT_HOT_INLINE pt_bitboard pt_snipers(const pt_position *pos, pt_square square, pt_color by)
{
    const pt_bitboard *role = pos->by_role;
    return ((pt_pseudo_attacks[PT_ROOK][square] & (role[PT_ROOK] | role[PT_QUEEN])) |
            (pt_pseudo_attacks[PT_BISHOP][square] & (role[PT_BISHOP] | role[PT_QUEEN]))) &
           pos->by_color[by];
}

/* A cheap filter for discovered checks. It returns false if emptying the square LEFT cannot have
 * opened a line from a slider of colour BY to KING, which is the case for nearly every move. */
PT_HOT_INLINE bool pt_may_discover_check(const pt_position *pos, pt_square king, pt_square left,
                                         pt_color by)
{
    pt_bitboard open = -(pt_bitboard)((pt_between[king][left] & pt_occupied(pos)) == 0);
    return (pt_ray[king][left] & pt_snipers(pos, king, by) & open) != 0;
}

/* The pieces that would check a king of the side to move on SQUARE. */
pt_bitboard pt_variant_checkers_on(const pt_position *pos, pt_square square, pt_bitboard occupied);

/* The pieces that check the side to move. */
pt_bitboard pt_checkers(const pt_position *pos);

/* Whether MOVE gave check. AFTER is the position after it. */
PT_HOT_INLINE bool pt_gave_check(const pt_position *after, pt_move move)
{
    pt_square king = pt_king(after, after->turn);
    pt_square to = pt_move_to(move);
    if (PT_UNLIKELY(
            pt_move_kind(move) != PT_MOVE_NORMAL || !pt_has_standard_moves(after->variant) ||
            pt_may_discover_check(after, king, pt_move_from(move), pt_opponent(after->turn))))
        return pt_checkers(after) != 0;
    pt_bitboard threats = pt_pseudo_attacks[pt_role_at(after, to)][king] |
                          (pt_pawn_attacks[after->turn][king] & after->by_role[PT_PAWN]);
    return (threats >> to) & ((pt_between[king][to] & pt_occupied(after)) == 0);
}

/* Moves a piece of US and of ROLE, and removes what stood on TO. Nothing else of POS changes. */
PT_HOT_INLINE void pt_move_piece(pt_position *pos, pt_color us, pt_square from, pt_square to,
                                 pt_role role)
{
    const pt_bitboard target = pt_square_bits[to];
    const pt_bitboard both = pt_square_bits[from] | target;
    pos->by_role[pt_role_at(pos, to)] &= ~target;
    pos->by_color[pt_opponent(us)] &= ~target;
    pos->by_role[role] ^= both;
    pos->by_color[us] ^= both;
    pos->board[from] = PT_NO_ROLE;
    pos->board[to] = (uint8_t)role;
}

/* The ep_square after a piece of ROLE has moved between two squares. It has no branch. */
PT_HOT_INLINE pt_square pt_ep_square_after(pt_role role, pt_square from, pt_square to)
{
    const uint32_t is_double_step = (from ^ to) + 64 * role == 16 + 64 * PT_PAWN;
    return PT_NO_SQUARE + (((from + to) / 2 - PT_NO_SQUARE) & -is_double_step);
}

/* Plays a PT_MOVE_NORMAL of a piece of ROLE. The code has no branches, because the CPU could not
 * predict them. */
PT_HOT_INLINE void pt_play_normal(pt_position *pos, pt_square from, pt_square to, pt_role role)
{
    static const pt_bitboard lost_rights[PT_ROLES][2] = {[PT_KING] = {0xff, UINT64_C(0xff) << 56}};
    const pt_color us = pos->turn;
    const uint32_t is_reversible = (role != PT_PAWN) & (pt_role_at(pos, to) == PT_NO_ROLE);
    pos->castling &= ~(pt_square_bits[from] | pt_square_bits[to] | lost_rights[role][us]);
    pt_move_piece(pos, us, from, to, role);
    pos->ep_square = pt_ep_square_after(role, from, to);
    pos->halfmove_clock = (pos->halfmove_clock + 1) & -is_reversible;
    pos->move_number += us;
    pos->turn = pt_opponent(us);
}

/* Plays any move with the effect that it has in chess. The variants build on this. */
void pt_play_as_chess(pt_position *pos, pt_move move);

/* The slow path of pt_play, for the moves that are not plain. */
void pt_play_special(pt_position *pos, pt_move move);

/* Plays MOVE, which must be legal or the null move. Any other value gives a meaningless position,
 * but never writes outside POS. */
PT_HOT_INLINE void pt_play(pt_position *pos, pt_move move)
{
    pt_square from = pt_move_from(move);
    if (pt_is_plain_move(pos, move))
        pt_play_normal(pos, from, pt_move_to(move), pt_role_at(pos, from));
    else
        pt_play_special(pos, move);
}

/* Puts a piece on SQUARE, replacing what is there. PT_NO_ROLE empties the square. */
void pt_put_piece(pt_position *pos, pt_square square, pt_color color, pt_role role);

#endif
