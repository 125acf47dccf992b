/* English SAN, spelled quickly: it is most of what a conversion does. */
#ifndef PT_NOTATION_SAN_H
#define PT_NOTATION_SAN_H

#include "notation/spell.h"

/* As pt_spell_and_play with the default style. */
PT_HOT_INLINE char *pt_spell_san_and_play(char *to, pt_position *pos, pt_move move)
{
    if (PT_UNLIKELY(pt_move_kind(move) != PT_MOVE_PLAIN || pos->variant == PT_SHATRANJ))
        return pt_spell_and_play(to, pos, move, &(const pt_style){0});

    /* Each optional sign is stored, and then kept or not: a branch would often be mispredicted. */
    pt_square from = pt_move_from(move);
    pt_square target = pt_move_to(move);
    pt_role role = pt_role_at(pos, from);
    bool pawn = role == PT_PAWN;
    bool capture = pt_role_at(pos, target) != PT_NO_ROLE;
    to[0] = (char)(pt_role_letter(role) ^ (('P' ^ ('a' + (int)pt_file_of(from))) & -(int)pawn));
    to += !pawn | capture;

    pt_bitboard alike = pt_reach[role][target] & pt_pieces(pos, pos->turn, role) & ~pt_bit(from);
    pt_bitboard open = -(pt_bitboard) !(pt_between[target][pt_first(alike)] & pt_occupied(pos));
    if (PT_UNLIKELY((alike & open) | (alike & (alike - 1))))
        to = pt_spell_origin(to, pos, move);
    to[0] = 'x';
    to = pt_spell_square(to + capture, target);

    pt_play_plain(pos, from, target, role);
    if (PT_UNLIKELY(pt_gave_check(pos, move)))
        *to++ = pt_is_mated(pos) ? '#' : '+';
    return to;
}

#endif
