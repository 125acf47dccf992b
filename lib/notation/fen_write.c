#include "notation/fen.h"

#include "notation/spell.h"

/* Writes the rank and a slash. Where pieces stand is unpredictable, so nothing branches on it. */
static void update_rank(pt_fen_writer *writer, unsigned rank)
{
    static const char letters[2][8] = {" PNBRQK", " pnbrqk"};
    char *text = writer->ranks[rank];
    size_t size = 0;
    unsigned gap = 0;
    pt_bitboard black = writer->pos.by_color[PT_BLACK] >> (8 * rank);
    const uint8_t *roles = &writer->pos.board[(size_t)8 * rank];
#pragma GCC unroll 8
    for (unsigned file = 0; file < 8; file++) {
        unsigned empty = roles[file] == PT_NO_ROLE;
        size -= empty & (gap != 0);
        gap = (gap + 1) & -empty;
        /* The blank of an empty square is made its digit. */
        text[size++] = (char)(letters[(black >> file) & 1][roles[file]] + (int)(16 * empty + gap));
    }
    text[size] = '/';
    writer->sizes[rank] = (uint8_t)(size + 1);
}

void pt_fen_writer_start(pt_fen_writer *writer, const pt_position *pos)
{
    *writer = (pt_fen_writer){.pos = *pos};
    for (unsigned rank = 0; rank < 8; rank++)
        update_rank(writer, rank);
}

/* Castling and en passant change no other ranks either. */
void pt_fen_writer_play(pt_fen_writer *writer, pt_move move)
{
    pt_play(&writer->pos, move);
    update_rank(writer, pt_rank_of(pt_move_from(move)));
    update_rank(writer, pt_rank_of(pt_move_to(move)));
}

static char *spell_castling(char *to, const pt_position *pos)
{
    if (!pos->castling)
        *to++ = '-';
    for (pt_color color = PT_WHITE; color <= PT_BLACK && pos->castling; color++) {
        pt_bitboard rooks = pt_pieces(pos, color, PT_ROOK) & pt_own_rank(color, 0);
        for (pt_bitboard rights = pos->castling & rooks; rights;) {
            pt_square rook = pt_last(rights);
            rights ^= pt_bit(rook);
            bool east = rook > pt_king(pos, color);
            char letter = east ? 'K' : 'Q';
            if (rook != (east ? pt_last(rooks) : pt_first(rooks)))
                letter = (char)('A' + pt_file_of(rook));
            *to++ = (char)(color == PT_WHITE ? letter : pt_lower(letter));
        }
    }
    return to;
}

char *pt_fen_writer_spell(char *to, const pt_fen_writer *writer, bool counters)
{
    const pt_position *pos = &writer->pos;
#pragma GCC unroll 8
    for (unsigned i = 0; i < 8; i++) {
        memcpy(to, writer->ranks[7 - i], sizeof writer->ranks[0]);
        to += writer->sizes[7 - i];
    }
    to[-1] = ' ';
    to[0] = "wb"[pos->turn];
    to[1] = ' ';
    to = spell_castling(to + 2, pos);
    *to++ = ' ';
    if (pt_en_passant_square(pos) == PT_NO_SQUARE)
        *to++ = '-';
    else
        to = pt_spell_square(to, pos->passed);
    if (!counters)
        return to;
    *to++ = ' ';
    to = pt_write_unsigned(to, pos->quiet_plies);
    *to++ = ' ';
    return pt_write_unsigned(to, pos->move_number);
}

static char *spell(char *to, const pt_position *pos, bool counters)
{
    pt_fen_writer writer;
    pt_fen_writer_start(&writer, pos);
    return pt_fen_writer_spell(to, &writer, counters);
}

char *pt_spell_epd(char *to, const pt_position *pos)
{
    return spell(to, pos, false);
}

char *pt_spell_fen(char *to, const pt_position *pos)
{
    return spell(to, pos, true);
}

void pt_add_epd(pt_buffer *out, const pt_position *pos)
{
    char text[PT_FEN_ROOM];
    pt_buffer_add_text(out, pt_text_between(text, pt_spell_epd(text, pos)));
}

void pt_add_fen(pt_buffer *out, const pt_position *pos)
{
    char text[PT_FEN_ROOM];
    pt_buffer_add_text(out, pt_text_between(text, pt_spell_fen(text, pos)));
}
