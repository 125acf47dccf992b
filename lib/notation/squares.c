#include "notation/squares.h"

#include <stdlib.h>

#include "notation/language.h"

pt_square pt_square_parse(pt_text name)
{
    if (name.size != 2)
        return PT_NO_SQUARE;
    unsigned file = (unsigned char)(pt_lower(name.data[0]) - 'a');
    unsigned rank = (unsigned char)(name.data[1] - '1');
    return file < 8 && rank < 8 ? pt_square_at(file, rank) : PT_NO_SQUARE;
}

bool pt_looks_like_uci(pt_text word)
{
    for (size_t i = 0; i < 4 && word.size >= 4; i++)
        if ((unsigned char)(word.data[i] - (i % 2 ? '1' : 'a')) >= 8)
            return false;
    return word.size == 4 || word.size == 5;
}

char pt_piece_letter(const pt_position *pos, pt_square square)
{
    char letter = pt_role_letter(pt_role_at(pos, square));
    return (char)(pt_color_at(pos, square) == PT_BLACK ? pt_lower(letter) : letter);
}

char *pt_pocket_format(char *to, const pt_position *pos, pt_color color)
{
    for (pt_role role = PT_QUEEN; role >= PT_PAWN; role--) {
        char letter = pt_role_letter(role);
        memset(to, color == PT_BLACK ? pt_lower(letter) : letter, pos->state.pockets[color][role]);
        to += pos->state.pockets[color][role];
    }
    return to;
}

/* Drops come last, by role. */
static int order_of(pt_move move)
{
    pt_square from = pt_move_from(move);
    pt_square to = pt_move_to(move);
    return (int)((unsigned)pt_move_drop(move) << 20 | pt_file_of(from) << 17 |
                 pt_rank_of(from) << 14 | pt_file_of(to) << 11 | pt_rank_of(to) << 8 |
                 (unsigned char)pt_role_letter(pt_move_promotion(move)));
}

int pt_compare_moves(pt_move a, pt_move b)
{
    return order_of(a) - order_of(b);
}

static int compare_items(const void *a, const void *b)
{
    return pt_compare_moves(*(const pt_move *)a, *(const pt_move *)b);
}

void pt_sort_moves(pt_move_list *list)
{
    qsort(list->moves, list->count, sizeof(pt_move), compare_items);
}
