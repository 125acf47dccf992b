/* Writes FEN and EPD. The text of a rank is built in one 64-bit word (SWAR), without branches. */
#include "notation/fen.h"

#include "base/bytes.h"
#include "notation/move_write.h"
#include "notation/squares.h"
#include "rules/zobrist.h"

/* How to turn the eight letters of a rank into its FEN text, indexed by the rank's occupancy. The
 * letters are big-endian, so a multiplication moves some of them towards file a. That closes the
 * gap after a run of two or more empty squares, and at most two such runs have a piece after them.
 * packings.awk generates the rows. */
static const struct packing {
    _Alignas(PT_CACHE_LINE) struct {
        uint64_t letters; /* a mask of those between this gap and the next */
        uint64_t factor;  /* the power of 256 that moves them, minus 1 */
    } gaps[2];
    uint64_t digits; /* the length of each run, at its place in the text */
    size_t size;     /* of the text, with the "/" after it */
} packings[256] = {
#include "notation/packings.inc"
};

/* The text of a position. A move changes few ranks, so that of the others is kept. */
typedef struct fen_writer {
    pt_position pos;
    uint8_t squares[64]; /* the letter on each square, or 0 */

    /* These four are by rank. */
    uint64_t letters[8]; /* its part of SQUARES, big-endian */
    size_t occupancy[8];
    uint64_t texts[8];
    size_t sizes[8];

    char rights[8];
    uint8_t rights_size;
} fen_writer;

PT_HOT_INLINE void pack_rank(fen_writer *writer, size_t rank, uint64_t letters, size_t occupancy)
{
    const struct packing *packing = &packings[occupancy];
    writer->letters[rank] = letters;
    writer->occupancy[rank] = occupancy;
    writer->texts[rank] = __builtin_bswap64(
        letters + (letters & packing->gaps[0].letters) * packing->gaps[0].factor +
        (letters & packing->gaps[1].letters) * packing->gaps[1].factor + packing->digits);
    writer->sizes[rank] = packing->size;
}

/* Puts LETTER, or nothing if it is 0, on SQUARE. OCCUPANCY is the new one of that rank. */
PT_HOT_INLINE void put_letter(fen_writer *writer, size_t square, uint64_t letter, size_t occupancy)
{
    const uint64_t place = pt_square_bits[56 - 8 * (square % 8)];
    const uint64_t change = (writer->squares[square] ^ letter) * place;
    writer->squares[square] = (uint8_t)letter;
    pack_rank(writer, square / 8, writer->letters[square / 8] ^ change, occupancy);
}

static void load_rank(fen_writer *writer, size_t rank)
{
    const pt_position *pos = &writer->pos;
    uint64_t letters = 0;
#pragma GCC unroll 8
    for (size_t file = 0; file < 8; file++)
        letters = letters << 8 | (uint8_t) "\0PNBRQK"[pos->board[8 * rank + file]];
    const uint64_t black = pt_bits_as_bytes[(pos->by_color[PT_BLACK] >> (8 * rank)) & 0xff];
    letters += ('a' - 'A') * __builtin_bswap64(black);
    pt_store_le64(&writer->squares[8 * rank], __builtin_bswap64(letters));
    pack_rank(writer, rank, letters, (pt_occupied(pos) >> (8 * rank)) & 0xff);
}

static void load_rights(fen_writer *writer)
{
    const pt_position *pos = &writer->pos;
    char *to = memset(writer->rights, 0, sizeof writer->rights);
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

static void start_writer(fen_writer *writer, const pt_position *pos)
{
    writer->pos = *pos;
    for (size_t rank = 0; rank < 8; rank++)
        load_rank(writer, rank);
    load_rights(writer);
}

static void play_any_move(fen_writer *writer, pt_move move)
{
    pt_bitboard changed = pt_occupied(&writer->pos);
    pt_play(&writer->pos, move);
    changed = (changed ^ pt_occupied(&writer->pos)) | pt_bit(pt_move_to(move));
    for (; changed; changed &= ~pt_rank_squares(pt_rank_of(pt_lsb(changed))))
        load_rank(writer, pt_rank_of(pt_lsb(changed)));
    load_rights(writer);
}

PT_HOT_INLINE char *format_board(char *restrict to, const fen_writer *restrict writer)
{
#pragma GCC unroll 8
    for (unsigned i = 0; i < 8; i++) {
        pt_store_le64(to, writer->texts[7 - i]);
        to += writer->sizes[7 - i];
        to[-1] = '/';
    }
    to[-1] = ' ';
    return to;
}

/* Like format_board, with "~" after each promoted piece, and with the pockets. */
static char *format_board_and_pockets(char *to, const fen_writer *writer)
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

PT_HOT_INLINE char *format_counters(char *to, uint32_t halfmove_clock, uint32_t move_number)
{
    *to++ = ' ';
    to = pt_counter_format(to, halfmove_clock);
    *to++ = ' ';
    return pt_counter_format(to, move_number);
}

/* Writes the side to move and the castling rights, each with a space after it. */
static char *format_turn_and_rights(char *to, const fen_writer *writer)
{
    to[0] = "wb"[writer->pos.turn];
    to[1] = ' ';
    memcpy(to + 2, writer->rights, sizeof writer->rights);
    to += 2 + writer->rights_size;
    *to++ = ' ';
    return to;
}

static char *format_fields(char *restrict to, const fen_writer *restrict writer,
                           bool has_en_passant, bool counters)
{
    const pt_position *pos = &writer->pos;
    const pt_variant_rules *rules = &pt_variants[pos->variant];
    to = rules->has_pockets ? format_board_and_pockets(to, writer) : format_board(to, writer);
    to = format_turn_and_rights(to, writer);
    if (!has_en_passant)
        *to++ = '-';
    else
        to = pt_square_format(to, pos->ep_square);
    for (size_t color = 0; rules->counts_checks && color < 2; color++) {
        *to++ = " +"[color];
        *to++ = (char)('0' + PT_CHECKS_TO_WIN - pos->state.checks[color]);
    }
    return counters ? format_counters(to, pos->halfmove_clock, pos->move_number) : to;
}

static char *format_current(char *to, const fen_writer *writer, bool counters)
{
    return format_fields(to, writer, pt_en_passant_square(&writer->pos) != PT_NO_SQUARE, counters);
}

/* The squares from or to which a move may change the text of the castling rights. In Chess960 that
 * text also depends on where the other rooks are. */
static pt_bitboard castling_squares(const pt_position *pos)
{
    pt_bitboard squares = pos->castling;
    for (pt_color color = PT_WHITE; color <= PT_BLACK; color++)
        if (pos->castling & pos->by_color[color])
            squares |= pos->variant == PT_CHESS ? pt_pieces(pos, color, PT_KING)
                                                : pt_relative_rank(color, 0);
    return squares;
}

/* Whether a move is a pawn's double step that ends beside an enemy pawn. It may also be true if
 * that pawn is across the edge of the board. */
PT_HOT_INLINE bool may_allow_en_passant(const uint8_t *squares, size_t from, size_t to)
{
    const size_t letter = squares[from];
    if (PT_LIKELY(((from ^ to) << 8 | letter | ('a' - 'A')) != (16 << 8 | 'p')))
        return false;
    const size_t enemy = letter ^ ('a' - 'A');
    return squares[to - 1] == enemy || squares[to + 1] == enemy;
}

/* Writes the lines for the first moves that change only two squares, the turn and the counters, as
 * nearly all do, and returns their number. It works on the letters alone, and leaves writer->pos as
 * it was. It is not inlined, because its loop needs all the registers. */
__attribute__((noinline)) static size_t format_simple_moves(char **end, fen_writer *restrict writer,
                                                            const pt_move *moves, size_t count,
                                                            bool counters)
{
    const pt_position *pos = &writer->pos;
    const pt_bitboard excluded = castling_squares(pos);
    char text[16]; /* such as "w KQkq -" */
    const size_t fields_size = (size_t)(format_turn_and_rights(text, writer) - text) + 1;
    text[fields_size - 1] = '-';
    uint64_t fields = pt_load_le64(text);
    uint32_t clock = pos->halfmove_clock;
    char *restrict out = *end;
    size_t played = 0;
    while (played < count && pt_is_plain_move(pos, moves[played])) {
        const size_t from = (size_t)moves[played] % 64;
        const size_t to = (size_t)moves[played] / 64;
        if (PT_UNLIKELY(((pt_square_bits[from] | pt_square_bits[to]) & excluded) ||
                        may_allow_en_passant(writer->squares, from, to)))
            break;
        const uint64_t letter = writer->squares[from];
        const uint64_t captured = writer->squares[to];
        put_letter(writer, from, 0, writer->occupancy[from / 8] ^ pt_square_bits[from % 8]);
        put_letter(writer, to, letter, writer->occupancy[to / 8] | pt_square_bits[to % 8]);
        played++;

        __builtin_prefetch(out + 16 * PT_CACHE_LINE, 1); /* the output is too large for the cache */
        out = format_board(out, writer);
        fields ^= 'w' ^ 'b';
        pt_store_le64(out, fields);
        out += fields_size;
        if (counters) {
            clock = (clock + 1) & -(uint32_t)(!captured & ((letter | ('a' - 'A')) != 'p'));
            out = format_counters(out, clock,
                                  pos->move_number + (uint32_t)((pos->turn + played) / 2));
        }
        *out++ = '\n';
    }
    *end = out;
    return played;
}

char *pt_fen_lines_format(char *to, const pt_position *start, const pt_move *moves, size_t count,
                          bool counters)
{
    fen_writer writer;
    start_writer(&writer, start);
    for (size_t i = 0;; i++) {
        to = format_current(to, &writer, counters);
        *to++ = '\n';
        size_t next = i;
        if (i < count && !pt_has_variant_state(start->variant))
            next += format_simple_moves(&to, &writer, moves + i, count - i, counters);
        if (next == count)
            return to;
        /* The position catches up only when a move needs it, so most moves are never played. */
        for (; i < next; i++)
            pt_play(&writer.pos, moves[i]);
        play_any_move(&writer, moves[i]);
    }
}

char *pt_start_fen_format(char *to, const pt_position *pos)
{
    fen_writer writer;
    start_writer(&writer, pos);
    return format_fields(to, &writer, pt_polyglot_has_en_passant(pos), true);
}

static char *format_position(char *to, const pt_position *pos, bool counters)
{
    fen_writer writer;
    start_writer(&writer, pos);
    return format_current(to, &writer, counters);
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
