/* English SAN, spelled quickly: it is most of what a conversion does. */
#ifndef PT_NOTATION_SAN_H
#define PT_NOTATION_SAN_H

#include "base/bytes.h"
#include "notation/spell.h"

/* As pt_spell_and_play with the default style. */
PT_HOT_INLINE char *pt_spell_san_and_play(char *to, pt_position *pos, pt_move move)
{
    if (PT_UNLIKELY(pt_move_kind(move) != PT_MOVE_PLAIN || pos->variant == PT_SHATRANJ))
        return pt_spell_and_play(to, pos, move, &(const pt_style){0});

    /* The text is put together in a register with no branch, as none could be predicted. */
    pt_square from = pt_move_from(move);
    pt_square target = pt_move_to(move);
    pt_role role = pt_role_at(pos, from);
    uint64_t pawn = role == PT_PAWN;
    uint64_t capture = pt_role_at(pos, target) != PT_NO_ROLE;
    uint64_t text = ('a' + pt_file_of(target)) | ('1' + pt_rank_of(target)) << 8;
    text = text << (8 * capture) | ('x' & -capture);
    size_t size = 2 + capture;

    uint64_t lead = (uint64_t)pt_role_letter(role) ^ (('P' ^ ('a' + pt_file_of(from))) & -pawn);
    pt_bitboard alike = pt_reach[role][target] & pt_pieces(pos, pos->turn, role) & ~pt_bit(from);
    pt_bitboard open = -(pt_bitboard) !(pt_between[target][pt_first(alike)] & pt_occupied(pos));
    if (PT_UNLIKELY((alike & open) | (alike & (alike - 1)))) {
        *to = (char)lead;
        to = pt_spell_origin(to + 1, pos, move);
    } else {
        uint64_t has_lead = (pawn ^ 1) | capture;
        text = text << (8 * has_lead) | (lead & -has_lead);
        size += has_lead;
    }
    pt_play_plain(pos, from, target, role);
    bool check = pt_gave_check(pos, move);
    pt_store_le64(to, text);
    to += size;
    if (PT_UNLIKELY(check))
        *to++ = pt_is_mated(pos) ? '#' : '+';
    return to;
}

#endif
