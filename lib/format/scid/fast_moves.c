#include "format/scid/fast_moves.h"

/* An entry is the target square, plus what may stand there. It is 0 if the code is not for the fast
 * path, or if the move has a second byte. */
enum {
    ONTO_EMPTY = 64,
    ONTO_ENEMY = 128
};

static unsigned target_entry(pt_color color, pt_role role, pt_square from, unsigned code)
{
    const pt_scid_step *step = &pt_scid_steps_of(color, role)[code];
    pt_square to = pt_scid_target(step, from);
    if (to >= 64 || step->promotion)
        return 0;
    if (role != PT_PAWN)
        return pt_pseudo_attacks[role][from] & pt_bit(to) ? to | ONTO_EMPTY | ONTO_ENEMY : 0;
    pt_bitboard pushes = pt_forward(color, pt_bit(from));
    pushes |= pt_forward(color, pushes & pt_relative_rank(color, 2));
    pt_bitboard target = pt_bit(to) & ~PT_BACK_RANKS;
    if (pushes & target)
        return to | ONTO_EMPTY;
    return pt_pawn_attacks[color][from] & target ? to | ONTO_ENEMY : 0;
}

void pt_scid_targets_init(pt_scid_targets *targets)
{
    memset(targets, 0, sizeof *targets);
    for (pt_color color = PT_WHITE; color <= PT_BLACK; color++)
        for (pt_role role = PT_PAWN; role <= PT_KING; role++)
            for (pt_square from = 0; from < 64; from++)
                for (unsigned code = 0; code < PT_SCID_CODES; code++)
                    targets->entries[color][role][from][code] =
                        (uint8_t)target_entry(color, role, from, code);
}

/* During a run, only the pieces of the position are kept up to date. */
typedef struct move_run {
    const uint8_t *at;
    pt_move *next;
    pt_move *clock_start; /* after the last capture or pawn move, or NULL */
} move_run;

/* Whether any of THEIRS attacks the KING of US. A slider is seldom in line with the king, so this
 * is quicker than pt_attackers. */
PT_HOT_INLINE bool is_king_attacked(const pt_position *pos, pt_color us, size_t king,
                                    pt_bitboard occupied, pt_bitboard theirs)
{
    const pt_bitboard *role = pos->by_role;
    if (((pt_pawn_attacks[us][king] & role[PT_PAWN]) |
         (pt_pseudo_attacks[PT_KNIGHT][king] & role[PT_KNIGHT]) |
         (pt_pseudo_attacks[PT_KING][king] & role[PT_KING])) &
        theirs)
        return true;
    pt_bitboard snipers = pt_snipers(pos, (pt_square)king, pt_opponent(us)) & theirs;
    for (; snipers; snipers &= snipers - 1)
        if (!(pt_between[king][__builtin_ctzll(snipers)] & occupied))
            return true;
    return false;
}

/* The entry for a queen's diagonal move from FROM, whose second byte is BYTE. */
PT_HOT_INLINE unsigned diagonal_entry(size_t from, unsigned byte)
{
    pt_square to = byte - PT_SCID_SECOND_BYTE;
    bool is_diagonal = to < 64 && (pt_pseudo_attacks[PT_BISHOP][from] & pt_bit(to));
    return is_diagonal ? to | ONTO_EMPTY | ONTO_ENEMY : 0;
}

/* Whether the run has another byte before END, once a comment's marker has been passed. */
PT_HOT_INLINE bool has_next(move_run *run, const uint8_t *end, size_t *comments)
{
    if (run->at < end && PT_UNLIKELY(*run->at == PT_SCID_COMMENT) && comments) {
        ++*comments;
        run->at++;
    }
    return run->at < end;
}

/* Plays FROM-TO with the piece in PLACE of the list, unless that is blocked or leaves the king in
 * check. CAPTURES is a constant, so that the code for a quiet move is short. */
PT_HOT_INLINE bool try_move(pt_scid_board *board, pt_color us, size_t place, size_t from, size_t to,
                            bool captures)
{
    pt_position *pos = &board->pos;
    pt_color them = pt_opponent(us);
    pt_bitboard target = pt_square_bits[to];
    pt_bitboard both = pt_square_bits[from] | target;
    pt_bitboard ours = pos->by_color[us] ^ both;
    pt_bitboard theirs = pos->by_color[them] ^ (captures ? target : 0);
    size_t king = board->pieces.squares[us][0] ^ ((from ^ to) & -(size_t)(place == 0));
    if (PT_UNLIKELY((captures && (theirs & target)) || (pt_between[from][to] & (ours | theirs)) ||
                    is_king_attacked(pos, us, king, ours | theirs, theirs)))
        return false;
    if (captures) {
        pos->by_color[them] = theirs;
        pos->by_role[pos->board[to]] ^= target;
        pt_scid_take_piece(&board->pieces, them, (pt_square)to);
    }
    uint8_t role = pos->board[from];
    pos->by_color[us] = ours;
    pos->by_role[role] ^= both;
    pos->board[from] = PT_NO_ROLE;
    pos->board[to] = role;
    pt_scid_put_piece(&board->pieces, us, (unsigned)place, (pt_square)to);
    return true;
}

/* Plays the next move of the run, or returns false. The byte after it must be readable. */
PT_HOT_INLINE bool play_next(const pt_scid_targets *targets, pt_scid_board *board, move_run *run,
                             pt_color us)
{
    const uint8_t *at = run->at;
    size_t byte = *at++;
    size_t place = byte >> 4;
    if (PT_UNLIKELY(place >= board->pieces.counts[us]))
        return false;
    size_t from = board->pieces.squares[us][place];
    size_t role = board->pos.board[from];
    size_t entry = targets->entries[us][role][from][byte & 15];
    if (PT_UNLIKELY(!entry) && role == PT_QUEEN && (byte & 15) == from % 8)
        entry = diagonal_entry(from, *at++);
    size_t to = entry % 64;
    if (board->pos.board[to]) {
        if (PT_UNLIKELY(!(entry & ONTO_ENEMY) || !try_move(board, us, place, from, to, true)))
            return false;
        run->clock_start = run->next + 1;
    } else {
        if (PT_UNLIKELY(!(entry & ONTO_EMPTY) || !try_move(board, us, place, from, to, false)))
            return false;
        run->clock_start = role == PT_PAWN ? run->next + 1 : run->clock_start;
    }
    run->at = at;
    *run->next++ = pt_move_of((pt_square)from, (pt_square)to, PT_MOVE_NORMAL);
    return true;
}

/* Updates the rest of POS after a run of COUNT moves. KINGS were White's and Black's before it. */
static void finish_run(pt_position *pos, const move_run *run, uint32_t count,
                       const pt_square *kings)
{
    for (const pt_move *move = run->next - count; pos->castling && move < run->next; move++) {
        pt_square from = pt_move_from(*move);
        pos->castling &= ~(pt_bit(from) | pt_bit(pt_move_to(*move)));
        if (PT_UNLIKELY(from == kings[PT_WHITE] || from == kings[PT_BLACK]))
            pos->castling &= ~pt_relative_rank(from == kings[PT_WHITE] ? PT_WHITE : PT_BLACK, 0);
    }
    pt_square from = pt_move_from(run->next[-1]);
    pt_square to = pt_move_to(run->next[-1]);
    bool is_double_step = pt_role_at(pos, to) == PT_PAWN && (from ^ to) == 16;
    pos->ep_square = is_double_step ? (from + to) / 2 : PT_NO_SQUARE;
    pos->halfmove_clock =
        run->clock_start ? (uint32_t)(run->next - run->clock_start) : pos->halfmove_clock + count;
    pos->move_number += (count + pos->turn) / 2;
    pos->turn = (pt_color)((pos->turn + count) % 2);
}

size_t pt_scid_play_normal_moves(const pt_scid_targets *targets, pt_scid_board *board,
                                 pt_text *bytes, size_t limit, pt_move *moves, size_t *comments)
{
    pt_position *pos = &board->pos;
    const uint8_t *start = (const uint8_t *)bytes->data;
    const uint8_t *end = start + PT_MIN(bytes->size - 1, limit);
    const pt_square kings[] = {board->pieces.squares[PT_WHITE][0],
                               board->pieces.squares[PT_BLACK][0]};
    move_run run = {.at = start, .next = moves};

    /* Each colour has its own copy of the code, in which the colour is a constant. */
    bool goes_on = pos->turn == PT_WHITE ||
                   (has_next(&run, end, comments) && play_next(targets, board, &run, PT_BLACK));
    while (goes_on)
        goes_on = has_next(&run, end, comments) && play_next(targets, board, &run, PT_WHITE) &&
                  has_next(&run, end, comments) && play_next(targets, board, &run, PT_BLACK);

    size_t count = (size_t)(run.next - moves);
    if (count)
        finish_run(pos, &run, (uint32_t)count, kings);
    *bytes = pt_text_after(*bytes, (size_t)(run.at - start));
    return count;
}
