/* Writes moves in each notation. A function that takes TO writes there, adds no NUL, and returns
 * the end of the text. */
#ifndef PT_NOTATION_MOVE_WRITE_H
#define PT_NOTATION_MOVE_WRITE_H

#include "base/buffer.h"
#include "notation/language.h"
#include "rules/moves.h"

/* The number of bytes that TO must have room for, for a move in any style. */
#define PT_MOVE_SIZE 48

typedef enum pt_notation {
    PT_SAN,
    PT_COORDINATE,
    PT_UCI,
    PT_FIGURINE,
    PT_ICCF,
    PT_DESCRIPTIVE
} pt_notation;

/* The values of --notation, in the order of pt_notation, with NULL at the end. */
extern const char *const pt_notation_names[];

/* How to write moves. A zeroed struct means English SAN. */
typedef struct pt_style {
    pt_notation notation;
    const pt_language *language; /* NULL for English */
    bool ascii;                  /* hyphens for dashes, "+" and "#" for daggers */
    bool is_old_print;           /* long dashes, and the colon of a capture last: Bc5—b4: */
} pt_style;

PT_HOT_INLINE char *pt_square_format(char *to, pt_square square)
{
    static const char names[] = "a1b1c1d1e1f1g1h1a2b2c2d2e2f2g2h2a3b3c3d3e3f3g3h3a4b4c4d4e4f4g4h4"
                                "a5b5c5d5e5f5g5h5a6b6c6d6e6f6g6h6a7b7c7d7e7f7g7h7a8b8c8d8e8f8g8h8";
    memcpy(to, &names[2 * (size_t)(square & 63)], 2);
    return to + 2;
}

/* Writes the file, the rank or both of FROM, as SAN needs them to tell the moving piece from its
 * RIVALS, which can move to the same square. */
PT_HOT_INLINE char *pt_disambiguation_format(char *to, pt_square from, pt_bitboard rivals)
{
    bool same_file = (rivals & pt_file_squares(pt_file_of(from))) != 0;
    if (rivals && (!same_file || (rivals & pt_rank_squares(pt_rank_of(from)))))
        *to++ = (char)('a' + pt_file_of(from));
    if (same_file)
        *to++ = (char)('1' + pt_rank_of(from));
    return to;
}

/* Like pt_write_unsigned, but faster for a number of one or two digits, such as a move number. */
PT_HOT_INLINE char *pt_counter_format(char *to, uint32_t number)
{
    if (PT_UNLIKELY(number >= 100))
        return pt_write_unsigned(to, number);
    *to = (char)('0' + number / 10);
    to += number >= 10;
    *to = (char)('0' + number % 10);
    return to + 1;
}

/* Writes "12. " for White or "12... " for Black. */
PT_HOT_INLINE char *pt_move_number_format(char *to, uint32_t number, pt_color turn)
{
    to = pt_counter_format(to, number);
    const size_t dots = turn == PT_WHITE ? 1 : 3;
    to[0] = to[1] = to[2] = '.';
    to[dots] = ' ';
    return to + dots + 1;
}

/* Writes MOVE in UCI notation. Castling is e1g1, but in Chess960 the king moves to its rook:
 * e1h1. A drop is N@f3. */
PT_HOT_INLINE char *pt_uci_format(char *to, pt_move move, pt_variant variant)
{
    pt_square_format(to, pt_move_from(move));
    pt_square_format(to + 2, pt_move_to(move));
    if (PT_LIKELY(pt_move_kind(move) == PT_MOVE_NORMAL))
        return to + 4;
    if (pt_move_kind(move) == PT_MOVE_CASTLE &&
        pt_variants[variant].castling != PT_CASTLING_CHESS960)
        pt_square_format(to + 2, pt_castle_king_target(move));
    if (move == PT_NULL_MOVE)
        memset(to, '0', 4);
    if (pt_move_drop(move)) {
        to[0] = pt_role_letter(pt_move_drop(move));
        to[1] = '@';
    }
    to[4] = pt_lower(pt_role_letter(pt_move_promotion(move)));
    return to + 4 + (pt_move_promotion(move) != PT_NO_ROLE);
}

/* Writes MOVE with its sign for check or mate, and plays it in POS. A move that wins by a variant's
 * own rule gets the sign for mate, as on Lichess. Finding the sign requires
 * playing the move anyway. */
char *pt_move_format_and_play(char *to, pt_position *pos, pt_move move, const pt_style *style);

/* Appends MOVE, which must be legal in POS. If STYLE is NULL, it writes English SAN. */
void pt_add_move(pt_buffer *out, const pt_position *pos, pt_move move, const pt_style *style);

/* Appends the moves of LIST for a message: "Nbd2, Nfd2 or Kd2". */
void pt_add_move_choices(pt_buffer *out, const pt_position *pos, const pt_move_list *list,
                         const pt_style *style);

/* Appends "12. " or "12... " for the next move in POS. */
void pt_add_move_number(pt_buffer *out, const pt_position *pos);

#endif
