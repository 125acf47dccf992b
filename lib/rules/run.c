#include "rules/run.h"

#include "base/bytes.h"

/* The board in few enough words for registers. A knight is a man in none of the four roles' sets.
 * Measured against pt_play, this halves the time: no load waits for a store to a computed place. */
typedef struct planes {
    pt_bitboard us, them;
    pt_bitboard diagonal, straight, pawns, kings;
    pt_square our_king, their_king;
} planes;

PT_HOT_INLINE pt_bitboard widen(int8_t flag)
{
    return (pt_bitboard)(int64_t)flag;
}

static int8_t flag_of(bool value)
{
    return (int8_t)(value ? -1 : 0);
}

pt_plain_clue pt_plain_clue_of(pt_role role, pt_bitboard from, pt_square to, bool capture,
                               bool check)
{
    pt_bitboard reach = pt_reach[role][to];
    for (pt_color color = PT_WHITE; role == PT_PAWN && color <= PT_BLACK; color++) {
        pt_color back = pt_opponent(color);
        pt_bitboard behind = pt_forward(back, pt_bit(to));
        reach |= capture ? pt_pawn_reach[back][to]
                         : behind | (pt_forward(back, behind) & pt_own_rank(color, 1));
    }
    return (pt_plain_clue){
        .origins = reach & from,
        .to = (uint8_t)to,
        .role = (uint8_t)role,
        .check = check,
        .captures = flag_of(capture),
        .is_diagonal = flag_of(role == PT_BISHOP || role == PT_QUEEN),
        .is_straight = flag_of(role == PT_ROOK || role == PT_QUEEN),
        .is_pawn = flag_of(role == PT_PAWN),
        .is_king = flag_of(role == PT_KING),
    };
}

/* The MEN with a clear way to TO. */
static pt_bitboard unblocked(pt_bitboard men, pt_square to, pt_bitboard occupied)
{
    pt_bitboard found = 0;
    while (men) {
        pt_square from = pt_take_first(&men);
        found |= pt_bit(from) & -(pt_bitboard) !(pt_between[to][from] & occupied);
    }
    return found;
}

/* Whether COLOR's KING is attacked. It seldom has more than two lines aimed at it, and
 * trying two always is faster than a loop whose length cannot be predicted. */
PT_HOT_INLINE bool is_in_check(const planes *p, pt_square king, pt_color color, pt_bitboard enemies)
{
    pt_bitboard occupied = p->us | p->them;
    pt_bitboard knights = ~(p->diagonal | p->straight | p->pawns | p->kings);
    pt_bitboard near = (pt_reach[PT_KNIGHT][king] & knights) |
                       (pt_reach[PT_KING][king] & p->kings) |
                       (pt_pawn_reach[color][king] & p->pawns);
    pt_bitboard aimed =
        ((pt_reach[PT_BISHOP][king] & p->diagonal) | (pt_reach[PT_ROOK][king] & p->straight)) &
        enemies;
    pt_bitboard second = aimed & (aimed - 1);
    const pt_bitboard *between = pt_between[king];
    pt_bitboard suspects = (near & enemies) | (second & (second - 1)) |
                           (aimed & -(pt_bitboard) !(between[pt_first(aimed)] & occupied)) |
                           (second & -(pt_bitboard) !(between[pt_first(second)] & occupied));
    return PT_UNLIKELY(suspects) && ((near & enemies) || unblocked(aimed, king, occupied));
}

/* The one man that CLUE can mean, or none. */
PT_HOT_INLINE pt_bitboard find_mover(const planes *p, const pt_plain_clue *clue, pt_color turn)
{
    pt_bitboard target = pt_bit(clue->to);
    pt_bitboard ahead = (0 - target) ^ (0 - (pt_bitboard)turn);
    pt_bitboard others = (p->diagonal ^ widen(clue->is_diagonal)) |
                         (p->straight ^ widen(clue->is_straight)) |
                         (p->pawns ^ widen(clue->is_pawn)) | (p->kings ^ widen(clue->is_king)) |
                         (ahead & widen(clue->is_pawn));
    pt_bitboard mover = clue->origins & p->us & ~others;
    if (PT_LIKELY(!pt_several(mover)))
        return mover;
    mover = unblocked(mover, clue->to, p->us | p->them);
    return pt_several(mover) ? 0 : mover;
}

/* The squares that were left are emptied here, eight at a time, and not move by move. */
static void store_planes(pt_position *pos, const planes *p, pt_color turn)
{
    pt_bitboard occupied = p->us | p->them;
    pos->by_color[turn] = p->us;
    pos->by_color[pt_opponent(turn)] = p->them;
    pos->by_role[PT_PAWN] = p->pawns;
    pos->by_role[PT_KNIGHT] = occupied & ~(p->diagonal | p->straight | p->pawns | p->kings);
    pos->by_role[PT_BISHOP] = p->diagonal & ~p->straight;
    pos->by_role[PT_ROOK] = p->straight & ~p->diagonal;
    pos->by_role[PT_QUEEN] = p->diagonal & p->straight;
    pos->by_role[PT_KING] = p->kings;
    for (size_t first = 0; first < 64; first += 8) {
        uint64_t bits = (((occupied >> first) & 0xff) * PT_FILE_A) & UINT64_C(0x8040201008040201);
        uint64_t taken = (((bits + 0x7f * PT_FILE_A) >> 7) & PT_FILE_A) * 0xff;
        pt_store_le64(pos->board + first, pt_load_le64(pos->board + first) & taken);
    }
}

/* Brings all but the pieces of POS past the COUNT moves, of which there is at least one. */
static void store_state(pt_position *pos, const pt_plain_clue *clues, const pt_move *moves,
                        size_t count)
{
    for (size_t i = 0; i < count && pos->castling; i++) {
        pt_bitboard home = pt_own_rank((pt_color)((pos->turn + i) % 2), 0);
        pos->castling &= ~(pt_bit(pt_move_from(moves[i])) | pt_bit(clues[i].to) |
                           (home & widen(clues[i].is_king)));
    }
    size_t quiet = 0;
    while (quiet < count && !(clues[count - 1 - quiet].is_pawn | clues[count - 1 - quiet].captures))
        quiet++;
    pos->quiet_plies = (uint32_t)quiet + (quiet == count ? pos->quiet_plies : 0);

    pt_square from = pt_move_from(moves[count - 1]);
    pt_square to = clues[count - 1].to;
    pos->passed = clues[count - 1].is_pawn && (from ^ to) == 16 ? (from + to) / 2 : PT_NO_SQUARE;
    pos->move_number += (uint32_t)((pos->turn + count) / 2);
    pos->turn = (pt_color)((pos->turn + count) % 2);
}

PT_HOT_INLINE size_t play_run(pt_position *pos, const pt_plain_clue *clues, size_t count,
                              pt_move *moves)
{
    const pt_bitboard *role = pos->by_role;
    pt_color turn = pos->turn;
    planes now = {pos->by_color[turn],
                  pos->by_color[pt_opponent(turn)],
                  role[PT_BISHOP] | role[PT_QUEEN],
                  role[PT_ROOK] | role[PT_QUEEN],
                  role[PT_PAWN],
                  role[PT_KING],
                  pt_king(pos, turn),
                  pt_king(pos, pt_opponent(turn))};
    size_t played = 0;
    for (; played < count; played++, turn = pt_opponent(turn)) {
        const pt_plain_clue *clue = &clues[played];
        pt_bitboard target = pt_bit(clue->to);
        pt_bitboard mover = find_mover(&now, clue, turn);
        pt_square from = pt_first(mover);
        pt_bitboard way = pt_between[clue->to][from] | target;
        if (PT_UNLIKELY(!mover || (way & now.us) ||
                        (way & now.them) != (target & widen(clue->captures))))
            break;

        pt_bitboard rest = ~(mover | target);
        const planes next = {now.them & rest,
                             (now.us & rest) | target,
                             (now.diagonal & rest) | (target & widen(clue->is_diagonal)),
                             (now.straight & rest) | (target & widen(clue->is_straight)),
                             (now.pawns & rest) | (target & widen(clue->is_pawn)),
                             (now.kings & rest) | (target & widen(clue->is_king)),
                             now.their_king,
                             now.our_king ^
                                 ((now.our_king ^ clue->to) & (pt_square)widen(clue->is_king))};
        if (is_in_check(&next, next.their_king, turn, next.us) ||
            (PT_UNLIKELY(clue->check) &&
             !is_in_check(&next, next.our_king, pt_opponent(turn), next.them)))
            break;
        now = next;
        pos->board[clue->to] = clue->role;
        moves[played] = pt_move_of(from, clue->to, PT_MOVE_PLAIN);
    }
    if (played) {
        store_planes(pos, &now, turn);
        store_state(pos, clues, moves, played);
    }
    return played;
}

static size_t play_run_portably(pt_position *pos, const pt_plain_clue *clues, size_t count,
                                pt_move *moves)
{
    return play_run(pos, clues, count, moves);
}

/* BMI does in one instruction much of what takes two or three without it. */
PT_FOR_AVX2 static size_t play_run_with_avx2(pt_position *pos, const pt_plain_clue *clues,
                                             size_t count, pt_move *moves)
{
    return play_run(pos, clues, count, moves);
}

pt_run_player *pt_run_player_for(pt_cpu cpu)
{
    return cpu == PT_CPU_AVX2 ? play_run_with_avx2 : play_run_portably;
}
