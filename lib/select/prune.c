#include "select/prune.h"

pt_target_bounds pt_bounds_unlimited(void)
{
    pt_target_bounds bounds = {.allowed_home_pawns = UINT16_MAX};
    for (pt_role role = PT_PAWN; role <= PT_KING; role++)
        bounds.material.most.pieces[PT_WHITE][role] = bounds.material.most.pieces[PT_BLACK][role] =
            PT_ANY_NUMBER;
    return bounds;
}

pt_target_bounds pt_bounds_of_position(const pt_position *pos)
{
    pt_material material = pt_material_of(pos);
    pt_target_bounds bounds = pt_bounds_of_pawns(pos);
    bounds.material = (pt_material_range){material, material};
    bounds.castling = pos->castling;
    return bounds;
}

pt_target_bounds pt_bounds_of_pawns(const pt_position *pos)
{
    pt_target_bounds bounds = pt_bounds_unlimited();
    bounds.allowed_home_pawns = pt_home_pawns(pos);
    for (pt_color color = PT_WHITE; color <= PT_BLACK; color++) {
        bounds.pawns[color] = pt_pieces(pos, color, PT_PAWN);
        bounds.material.least.pieces[color][PT_PAWN] = bounds.material.most.pieces[color][PT_PAWN] =
            (uint8_t)pt_popcount(bounds.pawns[color]);
    }
    return bounds;
}

pt_target_bounds pt_bounds_of_pattern(const pt_pattern *pattern)
{
    pt_target_bounds bounds = pt_bounds_unlimited();
    pt_bitboard claimed = 0; /* terms that share a square may mean the same piece */
    for (size_t i = 0; i < pattern->count; i++) {
        const pt_pattern_term *term = &pattern->terms[i];
        pt_color color = term->roles[PT_WHITE] ? PT_WHITE : PT_BLACK;
        if (term->negated || term->matches_empty || term->roles[pt_opponent(color)] ||
            pt_more_than_one(term->roles[color]))
            continue;
        pt_role role = (pt_role)pt_lsb(term->roles[color]);
        uint8_t *least = &bounds.material.least.pieces[color][role];
        *least = (uint8_t)(*least + (!*least || !(term->squares & claimed)));
        claimed |= term->squares;
        if (role == PT_PAWN && !pt_more_than_one(term->squares))
            bounds.pawns[color] |= term->squares;
    }
    return bounds;
}

pt_target_bounds pt_bounds_swapped(const pt_target_bounds *bounds)
{
    return (pt_target_bounds){
        pt_material_range_swapped(&bounds->material),
        __builtin_bswap16(bounds->allowed_home_pawns),
        {__builtin_bswap64(bounds->pawns[PT_BLACK]), __builtin_bswap64(bounds->pawns[PT_WHITE])},
        __builtin_bswap64(bounds->castling),
    };
}

void pt_bounds_union(pt_target_bounds *bounds, const pt_target_bounds *other)
{
    pt_material_range_widen(&bounds->material, &other->material);
    bounds->pawns[PT_WHITE] &= other->pawns[PT_WHITE];
    bounds->pawns[PT_BLACK] &= other->pawns[PT_BLACK];
    bounds->allowed_home_pawns |= other->allowed_home_pawns;
    bounds->castling &= other->castling;
}

void pt_bounds_intersect(pt_target_bounds *bounds, const pt_target_bounds *other)
{
    /* We need the higher of the lower bounds and the lower of the upper bounds. Widening computes
     * that if the two bounds of each range are exchanged first. */
    pt_material_range reversed = {bounds->material.most, bounds->material.least};
    pt_material_range_widen(&reversed,
                            &(pt_material_range){other->material.most, other->material.least});
    bounds->material = (pt_material_range){reversed.most, reversed.least};
    bounds->pawns[PT_WHITE] |= other->pawns[PT_WHITE];
    bounds->pawns[PT_BLACK] |= other->pawns[PT_BLACK];
    bounds->allowed_home_pawns &= other->allowed_home_pawns;
    bounds->castling |= other->castling;
}

unsigned pt_bounds_max_pieces(const pt_target_bounds *bounds)
{
    unsigned pieces = 0;
    for (pt_role role = PT_PAWN; role <= PT_KING; role++)
        pieces += bounds->material.most.pieces[PT_WHITE][role] +
                  bounds->material.most.pieces[PT_BLACK][role];
    return pieces;
}

/* Whether COLOR can still get the pieces in LEAST. Each missing piece must come from promoting a
 * pawn that is not needed as a pawn. */
static bool has_pieces_for(const uint8_t *least, const pt_position *pos, pt_color color)
{
    int spare = (int)pt_popcount(pt_pieces(pos, color, PT_PAWN)) - least[PT_PAWN];
    if (spare >= least[PT_KNIGHT] + least[PT_BISHOP] + least[PT_ROOK] + least[PT_QUEEN])
        return true;
    for (pt_role role = PT_KNIGHT; role <= PT_QUEEN; role++)
        if (least[role])
            spare -= PT_MAX(least[role] - (int)pt_popcount(pt_pieces(pos, color, role)), 0);
    return spare >= 0;
}

/* Whether PAWNS, which move towards rank 8, can still reach all the squares in NEEDED. */
static bool can_arrive(pt_bitboard pawns, pt_bitboard needed)
{
    /* A pawn that is needed on its starting square cannot also go elsewhere. */
    pt_bitboard reach = pawns & ~(needed & pt_rank_squares(1));
    for (int step = 0; step < 5; step++)
        reach |= (reach | (reach & ~PT_FILE_A) >> 1 | (reach & ~PT_FILE_H) << 1) << 8;
    return !(needed & ~(reach | pawns));
}

static bool has_pawns_for(const pt_target_bounds *bounds, const pt_position *pos)
{
    return !(bounds->pawns[PT_WHITE] | bounds->pawns[PT_BLACK]) ||
           (can_arrive(pt_pieces(pos, PT_WHITE, PT_PAWN), bounds->pawns[PT_WHITE]) &&
            can_arrive(__builtin_bswap64(pt_pieces(pos, PT_BLACK, PT_PAWN)),
                       __builtin_bswap64(bounds->pawns[PT_BLACK])));
}

bool pt_bounds_reachable(const pt_target_bounds *bounds, const pt_position *pos)
{
    return (!(bounds->castling & ~pos->castling) && has_pawns_for(bounds, pos) &&
            has_pieces_for(bounds->material.least.pieces[PT_WHITE], pos, PT_WHITE) &&
            has_pieces_for(bounds->material.least.pieces[PT_BLACK], pos, PT_BLACK)) ||
           !pt_variants[pos->variant].material_only_falls;
}

bool pt_bounds_fit_signature(const pt_target_bounds *bounds, const pt_material_signature *signature)
{
    return !(signature->home_pawns & ~bounds->allowed_home_pawns) &&
           pt_material_at_most(&signature->material.least, &bounds->material.most) &&
           pt_material_at_most(&bounds->material.least, &signature->material.most);
}
