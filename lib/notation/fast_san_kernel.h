/* The body of a pt_fast_san_fn, which is compiled once for each kind of CPU. */
#include "notation/move_write.h"
#include "rules/simd_board.h"

/* A move from a1 to a1 of each role, quiet and capturing. A real move's files and ranks are added
 * to it, and a check takes in the sign that stands past its size. That needs no branch, as none
 * could be predicted. */
typedef struct san_template {
    _Alignas(16) pt_san_token token; /* a power of two is cheaper to index */
    uint8_t target_shift;            /* in bits */
    uint8_t origin_mask;             /* for the file of a pawn that captures */
} san_template;

static const san_template san_templates[PT_ROLES][2] = {
    [PT_PAWN] = {{{"a1+", 2}, 0, 0}, {{"axa1+", 4}, 16, 7}},
    [PT_KNIGHT] = {{{"Na1+", 3}, 8, 0}, {{"Nxa1+", 4}, 16, 0}},
    [PT_BISHOP] = {{{"Ba1+", 3}, 8, 0}, {{"Bxa1+", 4}, 16, 0}},
    [PT_ROOK] = {{{"Ra1+", 3}, 8, 0}, {{"Rxa1+", 4}, 16, 0}},
    [PT_QUEEN] = {{{"Qa1+", 3}, 8, 0}, {{"Qxa1+", 4}, 16, 0}},
    [PT_KING] = {{{"Ka1+", 3}, 8, 0}, {{"Kxa1+", 4}, 16, 0}},
};

/* Adds to WORD what tells MOVE from those of the men ALIKE. Any victim is gone from BEFORE. */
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

/* Spells and plays MOVE for TURN, a constant, unless it is not plain. It takes every check for no
 * mate. ROLES has the role on each square that is taken. */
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
    const pt_bitboard mover = pt_square_bits[from];
    const pt_bitboard candidates = pt_pseudo_attacks[role][to] &
                                   squares_in_set(now, set_of_role[role]) & now->pieces[turn] &
                                   ~mover;
    if (PT_UNLIKELY(candidates)) {
        const board before = *now;
        disambiguate(token, &before, turn, role, (pt_move)move, candidates);
    }
    move_piece(now, turn, role_masks[role], mover, &pt_square_bits[to]);
    token->size += is_in_check(now, pt_opponent(turn));
    return true;
}

/* Returns how many moves it has spelled. COUNT is not 0. Only the men and the turn of POS follow
 * them: a spelling depends on nothing else. */
KERNEL_NOINLINE size_t format_normal_moves(pt_position *pos, const pt_move *moves, size_t count,
                                           pt_san_token *tokens)
{
    board now = board_of(pos);
    uint8_t *roles = pos->board;
    size_t i = 0;
    if (pos->turn == PT_WHITE ||
        (format_normal(&now, roles, PT_BLACK, moves[i], &tokens[i]) && ++i < count))
        while (format_normal(&now, roles, PT_WHITE, moves[i], &tokens[i]) && ++i < count &&
               format_normal(&now, roles, PT_BLACK, moves[i], &tokens[i]) && ++i < count)
            continue;
    store_pieces(pos, &now);
    pos->turn = (pt_color)((pos->turn + i) % 2);
    return i;
}

/* The last move is the only one that can mate, so it is left to the general speller too. */
FOR_CPU void FAST_SAN(const pt_position *start, const pt_move *moves, size_t count,
                      pt_san_token *tokens)
{
    pt_position pos = *start;
    for (size_t i = 0; i < count; i++) {
        if (i + 1 < count && pt_has_standard_moves(pos.variant) &&
            pt_move_kind(moves[i]) == PT_MOVE_NORMAL)
            i += format_normal_moves(&pos, &moves[i], count - i - 1, &tokens[i]);
        char text[PT_MOVE_SIZE] = {0};
        const char *end = pt_move_format_and_play(text, &pos, moves[i], &(const pt_style){0});
        memcpy(tokens[i].text, text, sizeof tokens[i].text);
        tokens[i].size = (uint8_t)(end - text);
    }
}
