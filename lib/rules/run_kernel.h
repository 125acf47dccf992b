/* The body of a pt_run_player, which is compiled once for each kind of CPU. The including file
 * defines LANES, the sets in a vector; KERNEL, the attributes of its functions; and overlap().
 *
 * The roles are kept in vectors. A square that is left keeps its bits there, since the sets of the
 * colours tell that it is empty. So a move changes the roles at its target alone, and does not have
 * to wait until its origin is known. */
#include "base/bytes.h"
#include "rules/run.h"

typedef pt_bitboard vector __attribute__((vector_size(8 * LANES)));

/* Whether A and B share a square in any lane. */
KERNEL static inline bool overlap(vector a, vector b);

/* The sets are in the order of pt_king_sight. */
enum {
    STRAIGHT = 0, /* twice, and so is the next */
    DIAGONAL = 2,
    KNIGHTS = 4,
    KINGS,
    BLACK_PAWNS,
    WHITE_PAWNS,
    FROM_TARGET_UP, /* of the move at hand, which tells pawns from those that have passed it */
    SETS,

    HALF = 4 / LANES, /* the vectors of the sliders, or of the others */
    VECTORS = 2 * HALF
};

typedef union role_sets {
    pt_bitboard sets[SETS];
    vector vectors[VECTORS];
} role_sets;

/* A role of one colour: the sets that it is in, and its men as sets[A] & (sets[B] ^ FLIP). */
typedef struct role_code {
    _Alignas(128) pt_bitboard in[FROM_TARGET_UP]; /* a power of two is cheaper to index */
    pt_bitboard flip;
    size_t a, b;
    size_t is_king; /* as a mask, since a branch could not be predicted */
} role_code;

#define ALL PT_ALL_SQUARES
#define PIECE_CODES                                                                                \
    [PT_KNIGHT] = {{[KNIGHTS] = ALL}, 0, KNIGHTS, KNIGHTS, 0},                                     \
    [PT_BISHOP] = {{[DIAGONAL] = ALL, ALL}, ALL, DIAGONAL, STRAIGHT, 0},                           \
    [PT_ROOK] = {{[STRAIGHT] = ALL, ALL}, ALL, STRAIGHT, DIAGONAL, 0},                             \
    [PT_QUEEN] = {{ALL, ALL, ALL, ALL}, 0, STRAIGHT, DIAGONAL, 0},                                 \
    [PT_KING] = {{[KINGS] = ALL}, 0, KINGS, KINGS, SIZE_MAX}

static const role_code role_codes[2][PT_KING + 1] = {
    {[PT_PAWN] = {{[WHITE_PAWNS] = ALL}, ALL, WHITE_PAWNS, FROM_TARGET_UP, 0}, PIECE_CODES},
    {[PT_PAWN] = {{[BLACK_PAWNS] = ALL}, 0, BLACK_PAWNS, FROM_TARGET_UP, 0}, PIECE_CODES},
};

typedef struct side {
    pt_bitboard men;
    size_t king;
} side;

/* What stays in registers. The vectors have a copy in a role_sets, where a lane can be picked. */
typedef struct board {
    vector roles[VECTORS];
    vector targets; /* of all moves so far, in each lane */
    side sides[2];
} board;

KERNEL PT_HOT_INLINE vector vector_of(const pt_bitboard *sets, size_t index)
{
    vector loaded;
    memcpy(&loaded, sets + LANES * index, sizeof loaded);
    return loaded;
}

/* Looks along several rays at once: upwards the nearest man is the lowest bit, and downwards it is
 * a slider just if the sliders make a greater number than the others. */
KERNEL PT_HOT_INLINE bool is_in_check(const board *b, pt_color color)
{
    const pt_sight *sight = &pt_king_sight[b->sides[color].king];
    const vector hostile = (vector){0} | b->sides[!color].men;
    const vector occupied = hostile | b->sides[color].men;
    vector attackers = {0};
#pragma GCC unroll 2
    for (size_t i = 0; i < HALF; i++) {
        vector up = vector_of(sight->up, i) & occupied;
        vector down = vector_of(sight->down, i) & occupied;
        vector aimed = down & b->roles[i] & hostile;
        attackers |= (up & -up & b->roles[i]) | -(((down ^ aimed) - aimed) >> 63) |
                     (vector_of(sight->near, i) & b->roles[HALF + i]);
    }
    return overlap(attackers, hostile);
}

/* The one of MEN with a clear way to TO, or none. */
KERNEL PT_HOT_INLINE pt_bitboard only_unblocked(pt_bitboard men, pt_square to, pt_bitboard occupied)
{
    pt_bitboard found = 0;
    while (men) {
        pt_square from = pt_take_first(&men);
        found |= pt_bit(from) & -(pt_bitboard) !(pt_between[to][from] & occupied);
    }
    return pt_several(found) ? 0 : found;
}

KERNEL PT_HOT_INLINE void load_roles(pt_bitboard *sets, const pt_position *pos)
{
    const pt_bitboard *role = pos->by_role;
    sets[STRAIGHT] = sets[STRAIGHT + 1] = role[PT_ROOK] | role[PT_QUEEN];
    sets[DIAGONAL] = sets[DIAGONAL + 1] = role[PT_BISHOP] | role[PT_QUEEN];
    sets[KNIGHTS] = role[PT_KNIGHT];
    sets[KINGS] = role[PT_KING];
    sets[BLACK_PAWNS] = pt_pieces(pos, PT_BLACK, PT_PAWN);
    sets[WHITE_PAWNS] = pt_pieces(pos, PT_WHITE, PT_PAWN);
}

KERNEL PT_HOT_INLINE void store_roles(pt_position *pos, const pt_bitboard *sets)
{
    pt_bitboard occupied = pt_occupied(pos);
    pos->by_role[PT_PAWN] = occupied & (sets[WHITE_PAWNS] | sets[BLACK_PAWNS]);
    pos->by_role[PT_KNIGHT] = occupied & sets[KNIGHTS];
    pos->by_role[PT_BISHOP] = occupied & sets[DIAGONAL] & ~sets[STRAIGHT];
    pos->by_role[PT_ROOK] = occupied & sets[STRAIGHT] & ~sets[DIAGONAL];
    pos->by_role[PT_QUEEN] = occupied & sets[DIAGONAL] & sets[STRAIGHT];
    pos->by_role[PT_KING] = occupied & sets[KINGS];
}

/* The squares that were left are emptied here, eight at a time, and not move by move. */
KERNEL PT_HOT_INLINE void sweep_board(pt_position *pos)
{
    pt_bitboard occupied = pt_occupied(pos);
#pragma GCC unroll 8
    for (size_t first = 0; first < 64; first += 8) {
        uint64_t bits = (((occupied >> first) & 0xff) * PT_FILE_A) & UINT64_C(0x8040201008040201);
        uint64_t taken = (((bits + 0x7f * PT_FILE_A) >> 7) & PT_FILE_A) * 0xff;
        pt_store_le64(pos->board + first, pt_load_le64(pos->board + first) & taken);
    }
}

/* Brings all but the men of POS past the COUNT moves, of which there is at least one. */
KERNEL PT_HOT_INLINE void store_state(pt_position *pos, const pt_plain_clue *clues,
                                      const pt_move *moves, size_t count, pt_bitboard untouched)
{
    pos->castling &= untouched;
    for (pt_color color = PT_WHITE; color <= PT_BLACK; color++)
        pos->castling &= pt_pieces(pos, color, PT_KING) & untouched ? ALL : ~pt_own_rank(color, 0);

    const pt_plain_clue *last = &clues[count - 1];
    size_t quiet = 0;
    while (quiet < count && (last - quiet)->role != PT_PAWN && !(last - quiet)->captures)
        quiet++;
    pos->quiet_plies = (uint32_t)quiet + (quiet == count ? pos->quiet_plies : 0);

    pt_square from = pt_move_from(moves[count - 1]);
    bool leaps = last->role == PT_PAWN && (from ^ last->to) == 16;
    pos->passed = leaps ? (from + last->to) / 2 : PT_NO_SQUARE;
    pos->move_number += (uint32_t)((pos->turn + count) / 2);
    pos->turn = (pt_color)((pos->turn + count) % 2);
}

/* Plays CLUE for TURN, which is a constant, or else returns false and changes nothing. */
KERNEL PT_HOT_INLINE bool play_clue(board *now, role_sets *roles, pt_color turn,
                                    const pt_plain_clue *clue, pt_move *move)
{
    const role_code *code = &role_codes[turn][clue->role];
    const pt_bitboard us = now->sides[turn].men;
    const pt_bitboard them = now->sides[!turn].men;
    const size_t to = clue->to;
    const pt_bitboard target = UINT64_C(1) << to;
    roles->sets[FROM_TARGET_UP] = -target;
    pt_bitboard mover =
        clue->origins & roles->sets[code->a] & (roles->sets[code->b] ^ code->flip) & us;
    if (PT_UNLIKELY(pt_several(mover)))
        mover = only_unblocked(mover, clue->to, us | them);
    if (PT_UNLIKELY(!mover))
        return false;
    const size_t from = (size_t)__builtin_ctzll(mover);
    const pt_bitboard way = pt_between[to][from] | target;
    if (PT_UNLIKELY((way & us) || (way & them) != (pt_bitboard)clue->captures << to))
        return false;

    board next = *now;
#pragma GCC unroll 4
    for (size_t i = 0; i < VECTORS; i++)
        next.roles[i] ^= (next.roles[i] ^ vector_of(code->in, i)) & target;
    next.targets |= target;
    next.sides[turn].men ^= mover | target;
    next.sides[turn].king ^= (next.sides[turn].king ^ to) & code->is_king;
    next.sides[!turn].men &= ~target;
    if (PT_UNLIKELY(is_in_check(&next, turn)) ||
        (PT_UNLIKELY(clue->check) && !is_in_check(&next, pt_opponent(turn))))
        return false;
    *now = next;
#pragma GCC unroll 4
    for (size_t i = 0; i < VECTORS; i++)
        roles->vectors[i] = next.roles[i];
    *move = (pt_move)(to * 64 + from);
    return true;
}

KERNEL PT_HOT_INLINE size_t play_run(pt_position *pos, const pt_plain_clue *clues, size_t count,
                                     pt_move *moves)
{
    role_sets roles;
    load_roles(roles.sets, pos);
    board now = {.sides = {{pos->by_color[PT_WHITE], pt_king(pos, PT_WHITE)},
                           {pos->by_color[PT_BLACK], pt_king(pos, PT_BLACK)}}};
#pragma GCC unroll 4
    for (size_t i = 0; i < VECTORS; i++)
        now.roles[i] = roles.vectors[i];
    const pt_plain_clue *clue = clues;
    const pt_plain_clue *const end = clues + count;
    pt_move *move = moves;
    for (bool is_whites = pos->turn == PT_WHITE; clue < end; is_whites = true) {
        if (is_whites) {
            if (!play_clue(&now, &roles, PT_WHITE, clue, move))
                break;
            pos->board[clue->to] = clue->role;
            move++;
            if (++clue == end)
                break;
        }
        if (!play_clue(&now, &roles, PT_BLACK, clue, move))
            break;
        pos->board[clue->to] = clue->role;
        move++;
        clue++;
    }
    size_t played = (size_t)(clue - clues);
    if (played) {
        pt_bitboard occupied = now.sides[PT_WHITE].men | now.sides[PT_BLACK].men;
        store_state(pos, clues, moves, played, occupied & ~now.targets[0]);
        pos->by_color[PT_WHITE] = now.sides[PT_WHITE].men;
        pos->by_color[PT_BLACK] = now.sides[PT_BLACK].men;
        store_roles(pos, roles.sets);
        sweep_board(pos);
    }
    return played;
}
