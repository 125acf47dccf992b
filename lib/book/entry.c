#include "book/entry.h"

#include "base/bytes.h"
#include "notation/move_write.h"

pt_move pt_book_move(const pt_position *pos, uint16_t code)
{
    pt_move_list legal;
    pt_legal_moves(pos, &legal);
    pt_move lenient = PT_NO_MOVE;
    for (size_t i = 0; i < legal.count; i++) {
        pt_move move = legal.moves[i];
        if (pt_book_move_code(move) == code)
            return move;
        /* Some programs write castling as the king's own step. */
        if (pt_move_kind(move) == PT_MOVE_CASTLE &&
            pt_variants[pos->variant].castling == PT_CASTLING_STANDARD &&
            pt_book_move_code(pt_move_of(pt_move_from(move), pt_castle_king_target(move),
                                         PT_MOVE_NORMAL)) == code)
            lenient = move;
    }
    return lenient;
}

char *pt_book_format_code(char *to, uint16_t code)
{
    unsigned promotion = (code >> 12) & 7U;
    to = pt_square_format(pt_square_format(to, (code >> 6) & 63U), code & 63U);
    if (promotion)
        *to++ = " nbrq???"[promotion];
    return to;
}

pt_book_entry pt_book_entry_load(const char bytes[PT_BOOK_ENTRY_SIZE])
{
    return (pt_book_entry){pt_load_be64(bytes), pt_load_be16(bytes + 8), pt_load_be16(bytes + 10),
                           pt_load_be32(bytes + 12)};
}

void pt_book_entry_add(pt_buffer *out, pt_book_entry entry)
{
    pt_buffer_add_be64(out, entry.key);
    pt_buffer_add_be16(out, entry.move);
    pt_buffer_add_be16(out, entry.weight);
    pt_buffer_add_be32(out, entry.learn);
}
