#include "notation/move_spec.h"

/* UCI and coordinate notation write castling as a move of the king, either to its target square or
 * to the square of its rook. */
static void add_castling_by_squares(const pt_position *pos, const pt_move_spec *spec,
                                    pt_move_list *list)
{
    if (spec->from != pt_pieces(pos, pos->turn, PT_KING) || spec->promotion || spec->victim ||
        (spec->role && spec->role != PT_KING))
        return;
    for (int is_short = 0; is_short <= 1; is_short++) {
        pt_castle castle = pt_try_castle(pos, is_short);
        if (castle.status != PT_CASTLE_ALLOWED)
            continue;
        pt_square target = pt_castle_king_target(castle.move);
        bool leap =
            !(pt_pseudo_attacks[PT_KING][target] & spec->from) && pt_bit(target) != spec->from;
        if (spec->to == pt_bit(pt_move_to(castle.move)) || (leap && spec->to == pt_bit(target)))
            list->moves[list->count++] = castle.move;
    }
}

void pt_move_spec_matches(const pt_position *pos, const pt_move_spec *spec, pt_move_list *list)
{
    list->count = 0;
    if (spec->kind == PT_SPEC_NULL) {
        if (pt_is_legal(pos, PT_NULL_MOVE))
            list->moves[list->count++] = PT_NULL_MOVE;
        return;
    }
    if (spec->kind != PT_SPEC_MOVE) {
        pt_castle castle = pt_try_castle(pos, spec->kind == PT_SPEC_CASTLE_SHORT);
        if (castle.status == PT_CASTLE_ALLOWED)
            list->moves[list->count++] = castle.move;
        return;
    }
    if (spec->drop) {
        pt_move drop = pt_drop_of(spec->role, pt_lsb(spec->to));
        if (spec->role != PT_KING && pt_is_legal(pos, drop))
            list->moves[list->count++] = drop;
        return;
    }
    pt_bitboard origins = spec->role ? spec->from & pos->by_role[spec->role] : spec->from;
    pt_legal_moves_between(pos, origins, spec->to, list);
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++) {
        pt_move move = list->moves[i];
        if ((!spec->promotion || pt_move_promotion(move) == spec->promotion) &&
            (!spec->victim || pt_captured(pos, move) == spec->victim))
            list->moves[kept++] = move;
    }
    list->count = kept;
    if (kept == 0)
        add_castling_by_squares(pos, spec, list);
}

pt_status pt_move_spec_resolve(const pt_position *pos, const pt_move_spec *spec, pt_move *move)
{
    pt_move_list list;
    pt_move_spec_matches(pos, spec, &list);
    if (list.count != 1)
        return list.count ? PT_ERR_AMBIGUOUS : PT_ERR_ILLEGAL;
    *move = list.moves[0];
    return PT_OK;
}

pt_status pt_move_parse(const pt_position *pos, const pt_language *language, pt_text text,
                        pt_move *move)
{
    pt_move_spec spec;
    if (!pt_move_spec_take(language, &text, &spec) || text.size)
        return PT_ERR_SYNTAX;
    return pt_move_spec_resolve(pos, &spec, move);
}
