#include "db/material_signature.h"

/* White's side comes first, then Black's, the changes and the unmoved pawns. A side has four bits
 * for the pawns, two for each role from knight to queen, and two for its pt_promotions. */
enum {
    PROMOTIONS_SHIFT = 12,
    CHANGES_SHIFT = 2 * PT_SIGNATURE_SIDE_BITS,
    CHANGES_MASK = (1 << 4 * PT_SIGNATURE_CHANGES) - 1,
    HOME_PAWNS_SHIFT = 48,
    MAX_STORED_PAWNS = 15,
    MAX_STORED_PIECES = 3
};

/* Kings are not stored, and some variants have none or several. */
static const uint8_t initial_counts[8] = {0, 8, 2, 2, 2, 1, PT_ANY_NUMBER, 0};

void pt_material_changes_add_promotion(pt_material_changes *changes, const pt_position *pos,
                                       pt_move move)
{
    pt_promotions kind = pt_move_promotion(move) != PT_QUEEN   ? PT_ANY_PIECES
                         : pt_pieces(pos, pos->turn, PT_QUEEN) ? PT_SEVERAL_QUEENS
                                                               : PT_ONE_QUEEN_AT_A_TIME;
    changes->promotions[pos->turn] = PT_MAX(changes->promotions[pos->turn], kind);
    changes->latest =
        changes->latest << 4 | 8 * pos->turn |
        (pt_captured(pos, move) ? PT_CHANGE_CAPTURING_PROMOTION : PT_CHANGE_PROMOTION);
}

static uint64_t pack_side(const pt_material *material, pt_color color, pt_promotions promotions)
{
    const uint8_t *counts = material->pieces[color];
    unsigned side = PT_MIN(counts[PT_PAWN], (unsigned)MAX_STORED_PAWNS);
    for (unsigned role = PT_KNIGHT; role <= PT_QUEEN; role++)
        side |= PT_MIN(counts[role], (unsigned)MAX_STORED_PIECES) << 2 * role;
    return (uint64_t)(side | promotions << PROMOTIONS_SHIFT) << PT_SIGNATURE_SIDE_BITS * color;
}

static void unpack_counts(unsigned side, uint8_t *counts)
{
    counts[PT_PAWN] = side & MAX_STORED_PAWNS;
    for (unsigned role = PT_KNIGHT; role <= PT_QUEEN; role++)
        counts[role] = side >> 2 * role & MAX_STORED_PIECES;
}

/* Whether the material LAST and the CHANGES describe GAME exactly. */
static bool has_usual_material(const pt_game *game, const pt_material_changes *changes,
                               const pt_material *last)
{
    const pt_variant_rules *rules = &pt_variants[game->start.variant];
    pt_material first = pt_material_of(&game->start);
    bool is_usual = rules->material_only_falls && !rules->king_promotion;
    for (pt_color color = PT_WHITE; color <= PT_BLACK; color++) {
        is_usual &= changes->promotions[color] != PT_ANY_PIECES &&
                    first.pieces[color][PT_KING] == 1 && last->pieces[color][PT_KING] == 1 &&
                    last->pieces[color][PT_QUEEN] <= MAX_STORED_PIECES;
        for (unsigned role = PT_PAWN; role <= PT_QUEEN; role++)
            is_usual &= first.pieces[color][role] <= initial_counts[role];
    }
    return is_usual;
}

uint64_t pt_signature_pack(const pt_game *game, const pt_material_changes *changes,
                           const pt_position *end)
{
    pt_material last = pt_material_of(end);
    if (has_usual_material(game, changes, &last))
        return pack_side(&last, PT_WHITE, changes->promotions[PT_WHITE]) |
               pack_side(&last, PT_BLACK, changes->promotions[PT_BLACK]) |
               (uint64_t)(changes->latest & CHANGES_MASK) << CHANGES_SHIFT |
               (uint64_t)pt_home_pawns(end) << HOME_PAWNS_SHIFT;
    pt_material_signature bounds = pt_material_signature_of(game);
    return pack_side(&bounds.material.least, PT_WHITE, PT_ANY_PIECES) |
           pack_side(&bounds.material.least, PT_BLACK, PT_ANY_PIECES) |
           (uint64_t)bounds.home_pawns << HOME_PAWNS_SHIFT;
}

/* Widens the counts of COLOR in RANGE->least to bounds for all earlier positions. */
static void widen_to_start(unsigned side, pt_color color, pt_material_range *range)
{
    uint8_t *least = range->least.pieces[color];
    uint8_t *most = range->most.pieces[color];
    pt_promotions promotions = side >> PROMOTIONS_SHIFT;
    memcpy(most, initial_counts, sizeof initial_counts);
    least[PT_KING] = 0;
    if (promotions == PT_ANY_PIECES)
        memset(most + PT_PAWN, PT_ANY_NUMBER, PT_QUEEN);
    else if (promotions != PT_NO_PROMOTION)
        least[PT_QUEEN] = 0;
    if (promotions == PT_SEVERAL_QUEENS)
        most[PT_QUEEN] = PT_ANY_NUMBER;
}

void pt_signature_side_range(unsigned side, pt_color color, pt_material_range *range)
{
    unpack_counts(side, range->least.pieces[color]);
    widen_to_start(side, color, range);
}

static void take_back(pt_material *material, unsigned change)
{
    uint8_t *counts = material->pieces[change / 8];
    if (change % 8 < PT_CHANGE_PROMOTION) {
        counts[change % 8]++;
    } else {
        counts[PT_QUEEN]--;
        counts[PT_PAWN]++;
    }
}

/* Lists MATERIAL and that before each of the CHANGES in HISTORY. Leaves the earliest in MATERIAL.
 */
static void take_back_changes(unsigned changes, pt_material *material, pt_material_history *history)
{
    history->exact[history->exact_count++] = *material;
    for (size_t i = 0; i < PT_SIGNATURE_CHANGES; i++, changes >>= 4) {
        history->is_whole = changes == 0;
        if (history->is_whole)
            return;
        take_back(material, changes & 15);
        if (changes % 8 != PT_CHANGE_CAPTURING_PROMOTION)
            history->exact[history->exact_count++] = *material;
    }
}

void pt_signature_unpack(uint64_t packed, pt_material_history *history)
{
    pt_material material = {0};
    for (pt_color color = PT_WHITE; color <= PT_BLACK; color++) {
        unpack_counts(pt_signature_side(packed, color), material.pieces[color]);
        material.pieces[color][PT_KING] = 1;
    }
    history->exact_count = 0;
    history->is_whole = false;
    if (pt_signature_side(packed, PT_WHITE) >> PROMOTIONS_SHIFT != PT_ANY_PIECES)
        take_back_changes(packed >> CHANGES_SHIFT & CHANGES_MASK, &material, history);
    history->earlier.home_pawns = (uint16_t)(packed >> HOME_PAWNS_SHIFT);
    history->earlier.material.least = material;
    for (pt_color color = PT_WHITE; color <= PT_BLACK; color++)
        widen_to_start(pt_signature_side(packed, color), color, &history->earlier.material);
}

/* In formats 1 and 2, each colour has 32 bits. Bits 0 to 19 hold the least number of pawns,
 * knights, bishops, rooks and queens, in four bits each. Bits 20 to 23 say for knight to queen that
 * there were ever more than at the start of chess. Bits 24 to 31 are the files on which a pawn
 * never left its second rank. */
enum {
    EXTRA_SHIFT = 20,
    HOME_SHIFT = 24,
    MANY_PAWNS = 14 /* in place of the least pawns: there were more than eight */
};

uint64_t pt_signature_pack_format_2(const pt_material_signature *signature)
{
    uint64_t packed = 0;
    for (unsigned color = PT_WHITE; color <= PT_BLACK; color++) {
        const uint8_t *least = signature->material.least.pieces[color];
        const uint8_t *most = signature->material.most.pieces[color];
        uint32_t side = most[PT_PAWN] > initial_counts[PT_PAWN] ? MANY_PAWNS : least[PT_PAWN];
        for (unsigned role = PT_KNIGHT; role <= PT_QUEEN; role++) {
            side |= PT_MIN(least[role], 15U) << 4 * (role - PT_PAWN);
            side |= (uint32_t)(most[role] > initial_counts[role])
                    << (EXTRA_SHIFT + role - PT_KNIGHT);
        }
        side |= (((uint32_t)signature->home_pawns >> 8 * color) & 0xff) << HOME_SHIFT;
        packed |= (uint64_t)side << 32 * color;
    }
    return packed;
}

void pt_signature_unpack_format_2(uint64_t packed, pt_material_signature *signature)
{
    *signature = (pt_material_signature){0};
    for (unsigned color = PT_WHITE; color <= PT_BLACK; color++) {
        uint8_t *least = signature->material.least.pieces[color];
        uint8_t *most = signature->material.most.pieces[color];
        uint32_t side = (uint32_t)(packed >> 32 * color);
        memcpy(most, initial_counts, sizeof initial_counts);
        for (unsigned role = PT_PAWN; role <= PT_QUEEN; role++)
            least[role] = (side >> 4 * (role - PT_PAWN)) & 15;
        for (unsigned extra = (side >> EXTRA_SHIFT) & 15; extra; extra &= extra - 1)
            most[PT_KNIGHT + pt_lsb(extra)] = PT_ANY_NUMBER;
        if (least[PT_PAWN] == MANY_PAWNS) {
            least[PT_PAWN] = 0;
            most[PT_PAWN] = PT_ANY_NUMBER;
        }
        signature->home_pawns |= (uint16_t)(side >> HOME_SHIFT << 8 * color);
    }
}
