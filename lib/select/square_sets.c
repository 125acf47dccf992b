#include "select/square_sets.h"

#include <stdlib.h>

#include "rules/threats.h"

pt_bitboard pt_mirror_files(pt_bitboard set)
{
    pt_bitboard mirrored = 0;
    for (unsigned file = 0; file < 8; file++)
        mirrored |= (set >> file & PT_FILE_A) << (7 - file);
    return mirrored;
}

pt_bitboard pt_shift_squares(pt_bitboard set, int files, int ranks)
{
    if (abs(files) > 7 || abs(ranks) > 7)
        return 0;
    set = files < 0 ? set >> -files & PT_FILE_A * (0xffU >> -files)
                    : (set & PT_FILE_A * (0xffU >> files)) << files;
    return ranks < 0 ? set >> (8 * -ranks) : set << (8 * ranks);
}

pt_bitboard pt_set_attacks(const pt_position *pos, pt_bitboard pieces)
{
    pt_bitboard attacked = 0;
    for (pieces &= pt_occupied(pos); pieces;)
        attacked |= pt_attacks_from(pos, pt_pop_lsb(&pieces));
    return attacked;
}

static pt_bitboard attackers_of_square(const pt_position *pos, pt_square square)
{
    return pt_attackers_of(pos, square, PT_WHITE) | pt_attackers_of(pos, square, PT_BLACK);
}

pt_bitboard pt_set_attackers(const pt_position *pos, pt_bitboard targets)
{
    pt_bitboard attackers = 0;
    while (targets)
        attackers |= attackers_of_square(pos, pt_pop_lsb(&targets));
    return attackers;
}

pt_bitboard pt_set_lines(const pt_bitboard table[64][64], pt_bitboard a, pt_bitboard b)
{
    pt_bitboard squares = 0;
    while (a) {
        pt_square from = pt_pop_lsb(&a);
        for (pt_bitboard ends = b & pt_pseudo_attacks[PT_QUEEN][from]; ends;)
            squares |= table[from][pt_pop_lsb(&ends)];
    }
    return squares;
}

pt_bitboard pt_set_xray(const pt_position *pos, pt_bitboard sliders, pt_bitboard through)
{
    pt_bitboard occupied = pt_occupied(pos);
    pt_bitboard behind = 0;
    for (sliders &= occupied & ~pos->by_role[PT_PAWN]; sliders;) {
        pt_square from = pt_pop_lsb(&sliders);
        pt_bitboard direct = pt_attacks_from(pos, from);
        behind |=
            pt_attacks(pos, pt_role_at(pos, from), from, occupied & ~(direct & through)) & ~direct;
    }
    return behind;
}

pt_bitboard pt_set_pinned(const pt_position *pos, pt_bitboard sliders, pt_bitboard targets)
{
    pt_bitboard pinned = 0;
    for (sliders &= pt_occupied(pos); sliders;) {
        pt_square from = pt_pop_lsb(&sliders);
        pt_bitboard enemies = pos->by_color[pt_opponent(pt_color_at(pos, from))];
        pt_bitboard behind = pt_set_xray(pos, pt_bit(from), enemies) & enemies & targets;
        pinned |= pt_set_lines(pt_between, pt_bit(from), behind) & enemies;
    }
    return pinned;
}

pt_bitboard pt_set_hanging(const pt_position *pos, pt_bitboard pieces)
{
    pt_bitboard hanging = 0;
    for (pieces &= pt_occupied(pos) & ~pos->by_role[PT_KING]; pieces;) {
        pt_square square = pt_pop_lsb(&pieces);
        pt_bitboard attackers = attackers_of_square(pos, square);
        if (attackers && !(attackers & pos->by_color[pt_color_at(pos, square)]))
            hanging |= pt_bit(square);
    }
    return hanging;
}

int pt_set_value(const pt_position *pos, pt_bitboard pieces)
{
    int value = 0;
    for (pt_role role = PT_PAWN; role < PT_KING; role++)
        value += pt_role_value(role) * (int)pt_popcount(pieces & pos->by_role[role]);
    return value;
}
