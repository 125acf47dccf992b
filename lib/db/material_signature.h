/* The stored form of a game's material signature, in 64 bits. A search by material or pattern scans
 * the signatures (summaries.h), and replays only the games that they leave open.
 *
 * A signature has the material of the last position, and the last five captures and promotions.
 * Taking those back one by one gives the exact material of the game's last phases, which decides
 * nearly every search for an ending. For the positions before them it gives bounds. It also has the
 * pawns that never move. */
#ifndef PT_DB_MATERIAL_SIGNATURE_H
#define PT_DB_MATERIAL_SIGNATURE_H

#include "select/material.h"

/* A change of material takes four bits: 8 for a black piece, plus the role of a captured piece or
 * one of these. */
enum {
    PT_CHANGE_PROMOTION = 6,
    PT_CHANGE_CAPTURING_PROMOTION = 7 /* the change before it is the capture of the same move */
};

/* What the pawns of one side have become. Databases store these numbers. */
typedef enum pt_promotions {
    PT_NO_PROMOTION,
    PT_ONE_QUEEN_AT_A_TIME,
    PT_SEVERAL_QUEENS,
    PT_ANY_PIECES /* the signature has only the least number of each piece, and no changes */
} pt_promotions;

/* Collects the changes of material while a game is replayed. A zeroed struct has none. */
typedef struct pt_material_changes {
    uint32_t latest; /* the last change is in the low bits */
    pt_promotions promotions[2];
} pt_material_changes;

/* The slow path of pt_material_changes_add. */
void pt_material_changes_add_promotion(pt_material_changes *changes, const pt_position *pos,
                                       pt_move move);

/* Notes MOVE, which has not yet been played in POS. Captures are hard to predict, so there is no
 * branch for them. */
PT_HOT_INLINE void pt_material_changes_add(pt_material_changes *changes, const pt_position *pos,
                                           pt_move move)
{
    uint32_t captured = pt_captured(pos, move);
    uint32_t if_capture = -(uint32_t)(captured != PT_NO_ROLE);
    changes->latest =
        changes->latest << (4 & if_capture) | (8 * pt_opponent(pos->turn) & if_capture) | captured;
    if (PT_UNLIKELY(pt_move_kind(move) != PT_MOVE_NORMAL) && pt_move_promotion(move))
        pt_material_changes_add_promotion(changes, pos, move);
}

/* Returns the signature of GAME, whose main line made these CHANGES and ends in END. */
uint64_t pt_signature_pack(const pt_game *game, const pt_material_changes *changes,
                           const pt_position *end);

enum {
    PT_SIGNATURE_SIDE_BITS = 14,
    PT_SIGNATURE_CHANGES = 5
};

/* Returns the bits that hold the last material and the promotions of COLOR. */
static inline unsigned pt_signature_side(uint64_t packed, pt_color color)
{
    return packed >> PT_SIGNATURE_SIDE_BITS * color & ((1U << PT_SIGNATURE_SIDE_BITS) - 1);
}

/* Sets the counts of COLOR in RANGE to bounds for the whole game. SIDE is from pt_signature_side.
 */
void pt_signature_side_range(unsigned side, pt_color color, pt_material_range *range);

/* All that a signature tells. */
typedef struct pt_material_history {
    pt_material exact[PT_SIGNATURE_CHANGES + 1]; /* each occurs in the game; the last comes first */
    size_t exact_count;
    bool is_whole;                 /* the game has no other material than those */
    pt_material_signature earlier; /* bounds for any other material, and the unmoved pawns */
} pt_material_history;

void pt_signature_unpack(uint64_t packed, pt_material_history *history);

/* Formats 1 and 2 have only bounds for the whole game. The unpacked range may be wider than the
 * original, but never narrower. */
uint64_t pt_signature_pack_format_2(const pt_material_signature *signature);
void pt_signature_unpack_format_2(uint64_t packed, pt_material_signature *signature);

#endif
