#include "rules/packed_position.h"

#include "rules/setup.h"

void pt_position_unpack(const pt_packed_position *packed, pt_position *pos)
{
    const uint8_t *bytes = (const uint8_t *)packed->bytes;
    *pos = (pt_position){.castling = bytes[32] | (pt_bitboard)bytes[33] << 56,
                         .ep_square = bytes[34],
                         .turn = (pt_color)(bytes[35] & 1),

                         .move_number = 1};
    /* Counting down finds the first variant of the class. */
    for (unsigned variant = PT_VARIANTS; variant-- > 0;)
        if (pt_variants[variant].position_class == bytes[35] >> 1)
            pt_position_set_variant(pos, (pt_variant)variant);
    pt_bitboard planes[4];
    for (size_t i = 0; i < PT_COUNT(planes); i++)
        planes[i] = pt_load_le64(bytes + 8 * i);
    for (pt_bitboard pieces = planes[1] | planes[2] | planes[3]; pieces;) {
        pt_square at = pt_pop_lsb(&pieces);
        pt_bitboard role =
            (planes[1] >> at & 1) | (planes[2] >> at & 1) << 1 | (planes[3] >> at & 1) << 2;
        pt_put_piece(pos, at, (pt_color)(planes[0] >> at & 1), (pt_role)role);
    }
    if (pos->variant == PT_CHESS && pos->castling != pt_possible_castling(pos, PT_CHESS))
        pos->variant = PT_CHESS960;
}
