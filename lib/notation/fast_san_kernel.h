/* The implementation of pt_fast_san_fn, which is compiled once for each kind of CPU. The including
 * file includes fast_san.h, and defines LANES and the function's name, FAST_SAN. */
#include "notation/move_write.h"
#include "rules/simd_board.h"

/* The SAN of a move from a1 to a1, for each role, without and with a capture. Adding the real file
 * and rank to the bytes "a1" gives the real move. The "+" lies just past SIZE, so a check only
 * increments SIZE. This needs no branches, which the CPU could not predict. */
typedef struct san_template {
    _Alignas(16) pt_san_token token; /* a size of 16 makes the table cheaper to index */
    uint8_t target_shift;            /* the place of "a1" in the text, in bits */
    uint8_t origin_mask;             /* selects the origin file of a pawn capture */
} san_template;

static const san_template san_templates[PT_ROLES][2] = {
    [PT_PAWN] = {{{"a1+", 2}, 0, 0}, {{"axa1+", 4}, 16, 7}},
    [PT_KNIGHT] = {{{"Na1+", 3}, 8, 0}, {{"Nxa1+", 4}, 16, 0}},
    [PT_BISHOP] = {{{"Ba1+", 3}, 8, 0}, {{"Bxa1+", 4}, 16, 0}},
    [PT_ROOK] = {{{"Ra1+", 3}, 8, 0}, {{"Rxa1+", 4}, 16, 0}},
    [PT_QUEEN] = {{{"Qa1+", 3}, 8, 0}, {{"Qxa1+", 4}, 16, 0}},
    [PT_KING] = {{{"Ka1+", 3}, 8, 0}, {{"Kxa1+", 4}, 16, 0}},
};

/* Inserts the file or rank of the origin into TOKEN, if one of the CANDIDATES has a legal move to
 * the same target. A captured piece has already been removed from BEFORE. */
KERNEL_NOINLINE void disambiguate(pt_san_token *token, const board *before, pt_color turn,
                                  size_t role, pt_move move, pt_bitboard candidates)
{
    const pt_square to = pt_move_to(move);
    pt_bitboard rivals = 0;
    while (candidates) {
        pt_square rival = pt_pop_lsb(&candidates);
        if (pt_between[to][rival] & occupied_on(before))
            continue;
        board after = *before;
        move_piece(&after, turn, role_masks[role], pt_bit(rival), &pt_square_bits[to]);
        rivals |= is_in_check(&after, turn) ? 0 : pt_bit(rival);
    }
    if (!rivals)
        return;
    const pt_san_token bare = *token;
    char *rest = pt_disambiguation_format(token->text + 1, pt_move_from(move), rivals);
    memcpy(rest, bare.text + 1, sizeof "xa1+" - 1);
    token->size += (uint8_t)(rest - (token->text + 1));
}

/* Formats and plays MOVE for TURN, which must be a compile-time constant. Returns false if it is
 * not a normal move. It writes "+" for every check, and never "#". ROLES has the role on each
 * occupied square. */
KERNEL bool format_normal(board *now, uint8_t *roles, pt_color turn, size_t move,
                          pt_san_token *token)
{
    if (PT_UNLIKELY(move >= pt_move_of(0, 0, PT_MOVE_NORMAL + 1)))
        return false;
    const size_t from = move % 64;
    const size_t to = move / 64;
    const size_t role = roles[from];
    roles[to] = (uint8_t)role;
    const san_template *template = &san_templates[role][(now->pieces[!turn] >> to) & 1];
    pt_store_le64(token, pt_load_le64(&template->token) + (from & template->origin_mask) +
                             (((to | to << 5) & 0x707) << template->target_shift));
    now->pieces[!turn] &= ~pt_square_bits[to];
    const pt_bitboard mover = pt_bit((pt_square)from);
    const pt_bitboard candidates = pt_pseudo_attacks[role][to] &
                                   squares_in_set(now, set_of_role[role]) & now->pieces[turn] &
                                   ~mover;
    if (PT_UNLIKELY(candidates) &&
        (pt_more_than_one(candidates) ||
         !(pt_between[to][lowest_square(candidates)] & occupied_on(now)))) {
        const board before = *now;
        disambiguate(token, &before, turn, role, (pt_move)move, candidates);
    }
    move_piece(now, turn, role_masks[role], mover, &pt_square_bits[to]);
    token->size += is_in_check(now, pt_opponent(turn));
    return true;
}

/* Formats moves up to the first that is not normal, and returns their number. COUNT is not 0. */
KERNEL_NOINLINE size_t format_normal_moves(board *b, uint8_t *roles, pt_color turn,
                                           const pt_move *moves, size_t count, pt_san_token *tokens)
{
    board now = *b;
    size_t i = 0;
    if (turn == PT_WHITE ||
        (format_normal(&now, roles, PT_BLACK, moves[i], &tokens[i]) && ++i < count))
        while (format_normal(&now, roles, PT_WHITE, moves[i], &tokens[i]) && ++i < count &&
               format_normal(&now, roles, PT_BLACK, moves[i], &tokens[i]) && ++i < count)
            continue;
    *b = now;
    return i;
}

/* Like format_normal, for castling. */
KERNEL bool format_castling(board *now, uint8_t *roles, pt_color turn, pt_move move,
                            pt_san_token *token)
{
    static const pt_san_token by_side[2] = {{"O-O-O+", 5}, {"O-O+", 3}};
    roles[pt_castle_king_target(move)] = PT_KING;
    roles[pt_castle_rook_target(move)] = PT_ROOK;
    move_king_and_rook(now, turn, move);
    *token = by_side[pt_castle_is_short(move)];
    token->size += is_in_check(now, pt_opponent(turn));
    return true;
}

/* Formats moves up to the first that is neither normal nor castling, and returns their number. It
 * updates only the pieces and the turn of POS, because SAN depends on nothing else. */
KERNEL size_t format_usual_moves(pt_position *pos, const pt_move *moves, size_t count,
                                 pt_san_token *tokens)
{
    board now;
    load_pieces(&now, pos);
    size_t done = 0;
    for (size_t step = 1; step && done < count; done += step) {
        const pt_color turn = (pt_color)((pos->turn + done) % 2);
        step = pt_move_kind(moves[done]) == PT_MOVE_CASTLE
                   ? format_castling(&now, pos->board, turn, moves[done], &tokens[done])
                   : format_normal_moves(&now, pos->board, turn, &moves[done], count - done,
                                         &tokens[done]);
    }
    store_pieces(pos, &now);
    pos->turn = (pt_color)((pos->turn + done) % 2);
    return done;
}

/* Turns the "+" of TOKEN into "#" if MOVE, which led to POS, is mate. */
KERNEL void mark_mate(pt_position *pos, pt_move move, pt_san_token *token)
{
    char *sign = &token->text[token->size - 1];
    if (*sign != '+')
        return;
    const pt_square from = pt_move_from(move);
    const pt_square to = pt_move_to(move);
    pos->ep_square = pt_ep_square_after(pt_role_at(pos, to), from, to);
    if (pt_is_mated(pos))
        *sign = '#';
}

/* The general code formats the other moves. Only the last move can be mate. */
FOR_CPU void FAST_SAN(const pt_position *start, const pt_move *moves, size_t count,
                      pt_san_token *tokens)
{
    pt_position pos = *start;
    for (size_t i = 0; i < count; i++) {
        if (pt_has_standard_moves(pos.variant))
            i += format_usual_moves(&pos, &moves[i], count - i, &tokens[i]);
        if (i == count) {
            mark_mate(&pos, moves[i - 1], &tokens[i - 1]);
            return;
        }
        char text[PT_MOVE_SIZE] = {0};
        const char *end = pt_move_format_and_play(text, &pos, moves[i], &(const pt_style){0});
        memcpy(tokens[i].text, text, sizeof tokens[i].text);
        tokens[i].size = (uint8_t)(end - text);
    }
}
