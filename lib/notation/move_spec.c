#include "notation/move_spec.h"

static void add_castling(const pt_position *pos, bool is_short, pt_move_list *list)
{
    pt_castle castle = pt_try_castle(pos, is_short);
    if (castle.status == PT_CASTLE_ALLOWED)
        list->moves[list->count++] = castle.move;
}

/* UCI and coordinate notation write castling as the king's move, to its target or its rook. */
static void add_castling_by_squares(const pt_position *pos, const pt_move_spec *clue,
                                    pt_move_list *list)
{
    if (clue->from != pt_pieces(pos, pos->turn, PT_KING) || clue->promotion || clue->victim ||
        (clue->role && clue->role != PT_KING))
        return;
    for (int is_short = 0; is_short <= 1; is_short++) {
        pt_castle castle = pt_try_castle(pos, is_short);
        if (castle.status != PT_CASTLE_ALLOWED)
            continue;
        pt_square target = pt_castle_king_target(castle.move);
        bool leap =
            !(pt_pseudo_attacks[PT_KING][target] & clue->from) && pt_bit(target) != clue->from;
        if (clue->to == pt_bit(pt_move_to(castle.move)) || (leap && clue->to == pt_bit(target)))
            list->moves[list->count++] = castle.move;
    }
}

void pt_move_spec_matches(const pt_position *pos, const pt_move_spec *clue, pt_move_list *list)
{
    list->count = 0;
    if (clue->kind == PT_SPEC_NULL) {
        if (pt_is_legal(pos, PT_NULL_MOVE))
            list->moves[list->count++] = PT_NULL_MOVE;
        return;
    }
    if (clue->kind != PT_SPEC_MOVE) {
        add_castling(pos, clue->kind == PT_SPEC_CASTLE_SHORT, list);
        return;
    }
    pt_bitboard origins = clue->role ? clue->from & pos->by_role[clue->role] : clue->from;
    pt_legal_moves_between(pos, origins, clue->to, list);
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++) {
        pt_move move = list->moves[i];
        if ((!clue->promotion || pt_move_promotion(move) == clue->promotion) &&
            (!clue->victim || pt_captured(pos, move) == clue->victim))
            list->moves[kept++] = move;
    }
    list->count = kept;
    if (kept == 0)
        add_castling_by_squares(pos, clue, list);
}

pt_status pt_move_spec_resolve(const pt_position *pos, const pt_move_spec *clue, pt_move *move)
{
    pt_move_list list;
    pt_move_spec_matches(pos, clue, &list);
    if (list.count != 1)
        return list.count ? PT_ERR_AMBIGUOUS : PT_ERR_ILLEGAL;
    *move = list.moves[0];
    return PT_OK;
}

pt_status pt_move_parse(const pt_position *pos, const pt_language *language, pt_text text,
                        pt_move *move)
{
    pt_move_spec clue;
    if (!pt_move_spec_take(language, &text, &clue) || text.size)
        return PT_ERR_SYNTAX;
    return pt_move_spec_resolve(pos, &clue, move);
}
