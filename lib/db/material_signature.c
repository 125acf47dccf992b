#include "db/material_signature.h"

#include "base/bytes.h"

/* Each colour has 32 bits. Bits 0 to 19 hold the least number of pawns, knights, bishops, rooks and
 * queens, in four bits each. Bits 20 to 23 say for knight to queen that there were ever more than
 * at the start of chess. Bits 24 to 31 are the files on which a pawn never left its second rank. */
enum {
    EXTRA_SHIFT = 20,
    HOME_SHIFT = 24,
    MANY_PAWNS = 14 /* in place of the least pawns: there were more than eight */
};

/* Kings are not stored, and some variants have none or several. */
static const uint8_t initial_counts[8] = {0, 8, 2, 2, 2, 1, PT_ANY_NUMBER, 0};

uint64_t pt_signature_pack(const pt_material_signature *signature)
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

void pt_signature_unpack(uint64_t packed, pt_material_signature *signature)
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

static bool next_row(pt_signature_scan *signatures)
{
    if (!signatures->statement) {
        signatures->statement =
            PT_SQL(signatures->db,
                   "SELECT first_game, outlines FROM pt_outline WHERE first_game >= "
                   "(SELECT coalesce(max(first_game), 0) FROM pt_outline "
                   "WHERE first_game <= ?) ORDER BY first_game",
                   signatures->from);
    }
    if (!pt_sql_step(signatures->statement))
        return false;
    uint64_t first = pt_sql_number(signatures->statement, 0);
    pt_text bytes = pt_sql_bytes(signatures->statement, 1);
    if (first < signatures->next_id || first > signatures->db->last_id || bytes.size % 8)
        return PT_DB_DAMAGED(signatures->db, "the material signatures of its games cannot be read");
    signatures->next_id = first;
    signatures->rest = bytes;
    return true;
}

bool pt_signature_scan_next(pt_signature_scan *signatures, uint64_t *id, uint64_t *packed)
{
    do {
        while (signatures->rest.size == 0)
            if (!next_row(signatures))
                return false;
        *id = signatures->next_id++;
        *packed = pt_load_le64(signatures->rest.data);
        signatures->rest = pt_text_after(signatures->rest, 8);
    } while (*packed == PT_NO_SIGNATURE);
    return true;
}

void pt_signature_scan_release(pt_signature_scan *signatures)
{
    pt_sql_release(signatures->statement);
    *signatures = (pt_signature_scan){.db = signatures->db};
}
