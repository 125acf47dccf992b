/* Writes FEN and EPD. The text of a rank is built in one 64-bit word (SWAR), without branches. */
#include "notation/fen.h"

#include "base/bytes.h"
#include "notation/move_write.h"
#include "notation/squares.h"
#include "rules/zobrist.h"

/* How to turn the eight letters of a rank into its FEN text, indexed by the rank's occupancy.
 * DIGITS puts the length of each run of empty squares at its first square. SHIFT_MASKS then select
 * the bytes that move down by one, two and four places to close the gaps. packings.awk generates
 * the rows. */
static const struct packing {
    uint64_t digits;
    uint64_t shift_masks[3];
    uint8_t size;
} packings[256] = {
#include "notation/packings.inc"
};

PT_HOT_INLINE void pack_rank(pt_fen_writer *writer, unsigned rank)
{
    const struct packing *packing = &packings[(pt_occupied(&writer->pos) >> (8 * rank)) & 0xff];
    uint64_t text = writer->letters[rank] | packing->digits;
    text = (text & ~packing->shift_masks[0]) | (text & packing->shift_masks[0]) >> 8;
    text = (text & ~packing->shift_masks[1]) | (text & packing->shift_masks[1]) >> 16;
    writer->ranks[rank] =
        (text & ~packing->shift_masks[2]) | (text & packing->shift_masks[2]) >> 32;
    writer->sizes[rank] = packing->size;
}

static void load_rank(pt_fen_writer *writer, unsigned rank)
{
    static const char letters[2][8] = {"\0PNBRQK", "\0pnbrqk"};
    uint64_t word = 0;
    for (unsigned file = 0; file < 8; file++) {
        pt_square square = pt_square_at(file, rank);
        char letter = letters[pt_color_at(&writer->pos, square)][pt_role_at(&writer->pos, square)];
        word |= (uint64_t)letter << (8 * file);
    }
    writer->letters[rank] = word;
    pack_rank(writer, rank);
}

static void load_rights(pt_fen_writer *writer)
{
    const pt_position *pos = &writer->pos;
    char *to = writer->rights;
    if (!pos->castling)
        *to++ = '-';
    for (pt_color color = PT_WHITE; color <= PT_BLACK && pos->castling; color++) {
        pt_bitboard rooks = pt_pieces(pos, color, PT_ROOK) & pt_relative_rank(color, 0);
        for (pt_bitboard rights = pos->castling & rooks; rights;) {
            pt_square rook = pt_msb(rights);
            rights ^= pt_bit(rook);
            bool east = rook > pt_king(pos, color);
            char letter = east ? 'K' : 'Q';
            if (rook != (east ? pt_msb(rooks) : pt_lsb(rooks)))
                letter = (char)('A' + pt_file_of(rook));
            *to++ = (char)(color == PT_WHITE ? letter : pt_lower(letter));
        }
    }
    writer->rights_size = (uint8_t)(to - writer->rights);
}

void pt_fen_writer_start(pt_fen_writer *writer, const pt_position *pos)
{
    *writer = (pt_fen_writer){.pos = *pos};
    for (unsigned rank = 0; rank < 8; rank++)
        load_rank(writer, rank);
    load_rights(writer);
}

void pt_fen_writer_play(pt_fen_writer *writer, pt_move move)
{
    pt_square from = pt_move_from(move);
    pt_square to = pt_move_to(move);
    pt_bitboard castling = writer->pos.castling;
    if (pt_is_plain_move(&writer->pos, move)) {
        pt_play(&writer->pos, move);
        uint64_t letter = (writer->letters[pt_rank_of(from)] >> (8 * pt_file_of(from))) & 0xff;
        writer->letters[pt_rank_of(from)] ^= letter << (8 * pt_file_of(from));
        writer->letters[pt_rank_of(to)] &= ~(UINT64_C(0xff) << (8 * pt_file_of(to)));
        writer->letters[pt_rank_of(to)] |= letter << (8 * pt_file_of(to));
        pack_rank(writer, pt_rank_of(from));
        pack_rank(writer, pt_rank_of(to));
    } else {
        pt_bitboard changed = pt_occupied(&writer->pos);
        pt_play_special(&writer->pos, move);
        changed = (changed ^ pt_occupied(&writer->pos)) | pt_bit(to);
        for (; changed; changed &= ~pt_rank_squares(pt_rank_of(pt_lsb(changed))))
            load_rank(writer, pt_rank_of(pt_lsb(changed)));
    }
    /* Outside ordinary chess, the letter for a castling right can also depend on where the other
     * rooks are, as it does in Chess960. */
    if (PT_UNLIKELY(castling != writer->pos.castling || writer->pos.variant != PT_CHESS))
        load_rights(writer);
}

PT_HOT_INLINE char *format_board(char *restrict to, const pt_fen_writer *restrict writer)
{
#pragma GCC unroll 8
    for (unsigned i = 0; i < 8; i++) {
        pt_store_le64(to, writer->ranks[7 - i]);
        to += writer->sizes[7 - i];
        *to++ = '/';
    }
    to[-1] = ' ';
    return to;
}

/* Like format_board, with "~" after each promoted piece, and with the pockets. */
static char *format_board_and_pockets(char *to, const pt_fen_writer *writer)
{
    char plain[PT_FEN_SIZE];
    const char *end = format_board(plain, writer) - 1;
    unsigned passed = 0; /* squares, from a8 on */
    for (const char *c = plain; c < end; c++) {
        *to++ = *c;
        if (pt_is_digit(*c))
            passed += (unsigned)(*c - '0');
        else if (*c != '/' && (writer->pos.state.promoted & pt_bit(passed++ ^ 56)))
            *to++ = '~';
    }
    *to++ = '[';
    to = pt_pocket_format(pt_pocket_format(to, &writer->pos, PT_WHITE), &writer->pos, PT_BLACK);
    *to++ = ']';
    *to++ = ' ';
    return to;
}

/* HAS_STATE is a compile-time constant. It is false if the variant surely has no pt_variant_state.
 */
PT_HOT_INLINE char *format_fields(char *restrict to, const pt_fen_writer *restrict writer,
                                  bool has_en_passant, bool counters, bool has_state)
{
    const pt_position *pos = &writer->pos;
    bool has_pockets = has_state && pt_variants[pos->variant].has_pockets;
    to = has_pockets ? format_board_and_pockets(to, writer) : format_board(to, writer);
    to[0] = "wb"[pos->turn];
    to[1] = ' ';
    memcpy(to + 2, writer->rights, sizeof writer->rights);
    to += 2 + writer->rights_size;
    *to++ = ' ';
    if (!has_en_passant)
        *to++ = '-';
    else
        to = pt_square_format(to, pos->ep_square);
    for (size_t color = 0; has_state && pt_variants[pos->variant].counts_checks && color < 2;
         color++) {
        *to++ = " +"[color];
        *to++ = (char)('0' + PT_CHECKS_TO_WIN - pos->state.checks[color]);
    }
    if (!counters)
        return to;
    *to++ = ' ';
    to = pt_write_unsigned(to, pos->halfmove_clock);
    *to++ = ' ';
    return pt_write_unsigned(to, pos->move_number);
}

__attribute__((noinline)) static char *format_in_any_variant(char *to, const pt_fen_writer *writer,
                                                             bool has_en_passant, bool counters)
{
    return format_fields(to, writer, has_en_passant, counters, true);
}

char *pt_fen_writer_format(char *restrict to, const pt_fen_writer *restrict writer, bool counters)
{
    bool has_en_passant = pt_en_passant_square(&writer->pos) != PT_NO_SQUARE;
    return PT_LIKELY(pt_is_chess(writer->pos.variant))
               ? format_fields(to, writer, has_en_passant, counters, false)
               : format_in_any_variant(to, writer, has_en_passant, counters);
}

char *pt_start_fen_format(char *to, const pt_position *pos)
{
    pt_fen_writer writer;
    pt_fen_writer_start(&writer, pos);
    return format_in_any_variant(to, &writer, pt_polyglot_has_en_passant(pos), true);
}

static char *format_position(char *to, const pt_position *pos, bool counters)
{
    pt_fen_writer writer;
    pt_fen_writer_start(&writer, pos);
    return pt_fen_writer_format(to, &writer, counters);
}

char *pt_epd_format(char *to, const pt_position *pos)
{
    return format_position(to, pos, false);
}

char *pt_fen_format(char *to, const pt_position *pos)
{
    return format_position(to, pos, true);
}

void pt_add_epd(pt_buffer *out, const pt_position *pos)
{
    char text[PT_FEN_SIZE];
    pt_buffer_add_text(out, pt_text_between(text, pt_epd_format(text, pos)));
}

void pt_add_fen(pt_buffer *out, const pt_position *pos)
{
    char text[PT_FEN_SIZE];
    pt_buffer_add_text(out, pt_text_between(text, pt_fen_format(text, pos)));
}
