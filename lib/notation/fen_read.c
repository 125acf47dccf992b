/* Parses FEN and EPD, including the forms that web pages and word processors make of them. */
#include "notation/fen.h"

#include "base/utf8.h"
#include "notation/move_spec.h"
#include "notation/squares.h"

/* Web pages and word processors put these in a FEN in place of spaces. */
static bool is_typographic_space(uint32_t code)
{
    return code == 0xa0 || (code >= 0x2000 && code <= 0x200b) || code == 0x202f || code == 0x205f ||
           code == 0x3000 || code == 0xfeff;
}

/* The size in bytes of the space at the start of TEXT, which is not empty; 0 if there is none. */
static size_t space_size(pt_text text)
{
    if ((unsigned char)text.data[0] < 0x80)
        return pt_is_space(text.data[0]);
    pt_text rest = text;
    return is_typographic_space(pt_utf8_take(&rest)) ? text.size - rest.size : 0;
}

static pt_text skip_spaces(pt_text text)
{
    for (size_t size; text.size && (size = space_size(text));)
        text = pt_text_after(text, size);
    return text;
}

pt_text pt_fen_take_word(pt_text *rest)
{
    pt_text word = skip_spaces(*rest);
    size_t size = 0;
    /* Nearly every byte is printable ASCII, which cannot start a space. */
    while (size < word.size &&
           ((signed char)word.data[size] > ' ' || !space_size(pt_text_after(word, size))))
        size++;
    *rest = pt_text_after(word, size);
    return (pt_text){word.data, size};
}

/* Takes the next field. In an EPD, a semicolon may follow it without a space. */
static pt_text take_field(pt_text *rest)
{
    pt_text word = pt_fen_take_word(rest);
    const char *semicolon = word.size ? memchr(word.data, ';', word.size) : NULL;
    if (semicolon) {
        *rest = pt_text_between(semicolon, rest->data + rest->size);
        word = pt_text_between(word.data, semicolon);
    }
    return word;
}

bool pt_looks_like_fen(pt_text text)
{
    pt_text board = pt_fen_take_word(&text);
    unsigned slashes = 0;
    for (size_t i = 0; i < board.size; i++)
        slashes += board.data[i] == '/';
    return slashes >= 4 && !memchr(board.data, ':', board.size) &&
           !memchr(board.data, '.', board.size) && !memchr(board.data, '-', board.size);
}

static pt_status read_rank(pt_text text, unsigned rank, pt_position *pos, pt_error *error)
{
    size_t file = 0;
    for (size_t i = 0; i < text.size; i++) {
        char c = text.data[i];
        pt_role role = pt_is_digit(c) ? PT_NO_ROLE : pt_role_of_letter(c);
        if (c >= '1' && c <= '8')
            file += (size_t)(c - '0');
        else if (c == '~' && i && pt_is_letter(text.data[i - 1]) && file <= 8)
            pos->state.promoted |= pt_bit(pt_square_at((unsigned)file - 1, rank));
        else if (!role)
            return pt_fail(error, PT_ERR_SYNTAX,
                           "rank %u has a character that is not a piece letter", rank + 1);
        else if (file++ < 8)
            pt_put_piece(pos, pt_square_at((unsigned)file - 1, rank),
                         pt_is_upper(c) ? PT_WHITE : PT_BLACK, role);
    }
    if (file != 8)
        return pt_fail(error, PT_ERR_SYNTAX, "rank %u has %zu squares, not 8", rank + 1, file);
    return PT_OK;
}

pt_status pt_fen_parse_board(pt_text text, pt_position *pos, pt_error *error)
{
    size_t ranks = 0;
    pt_text row;
    for (pt_text rest = text; pt_text_split(&rest, '/', &row);)
        ranks++;
    if (ranks != 8)
        return pt_fail(error, PT_ERR_SYNTAX, "the board has %zu ranks, not 8", ranks);
    pt_status status = PT_OK;
    for (unsigned rank = 7; status == PT_OK && pt_text_split(&text, '/', &row); rank--)
        status = read_rank(row, rank, pos, error);
    return status;
}

/* Cuts the pockets from the end of the first field. They are in brackets, or in crazyhouse also a
 * ninth rank. Returns false if there are none. */
static bool cut_pockets(pt_text *board, pt_variant variant, pt_text *pockets)
{
    const char *end = board->data + board->size;
    const char *start = NULL;
    if (pt_text_ends(*board, "]")) {
        start = memchr(board->data, '[', board->size);
        end--;
    } else if (pt_variants[variant].has_pockets) {
        size_t slashes = 0;
        for (size_t i = 0; i < board->size && !start; i++)
            if (board->data[i] == '/' && ++slashes == 8)
                start = board->data + i;
    }
    if (!start)
        return false;
    *pockets = pt_text_between(start + 1, end);
    *board = pt_text_between(board->data, start);
    return true;
}

static pt_status read_pockets(pt_text text, pt_position *pos, pt_error *error)
{
    pt_text_take(&text, "-");
    if (text.size + pt_popcount(pt_occupied(pos)) > 64)
        return pt_fail(error, PT_ERR_SYNTAX, "board and pockets have more than 64 pieces");
    for (size_t i = 0; i < text.size; i++) {
        pt_role role = pt_role_of_letter(text.data[i]);
        if (!role || role == PT_KING)
            return pt_fail(error, PT_ERR_SYNTAX, "a pocket can hold only the letters QRBNP");
        pos->state.pockets[pt_is_upper(text.data[i]) ? PT_WHITE : PT_BLACK][role]++;
    }
    return PT_OK;
}

static pt_status read_board_and_pockets(pt_text board, pt_position *pos, pt_error *error)
{
    pt_text pockets = PT_TEXT("");
    bool has_pockets = cut_pockets(&board, pos->variant, &pockets);
    if (has_pockets && pos->variant == PT_CHESS)
        pos->variant = PT_CRAZYHOUSE;
    pt_status status = pt_fen_parse_board(board, pos, error);
    if (status != PT_OK || !(has_pockets || pos->state.promoted))
        return status;
    if (!pt_variants[pos->variant].has_pockets)
        return pt_fail(error, PT_ERR_SYNTAX, "%s has no %s", pt_variant_name(pos->variant),
                       has_pockets ? "pockets" : "mark ~ for a promoted piece");
    pos->state.promoted &= ~(pos->by_role[PT_PAWN] | pos->by_role[PT_KING]);
    return read_pockets(pockets, pos, error);
}

/* The rook that a letter of the castling field names, or 0 if there is no such rook. */
static pt_bitboard castling_rook(const pt_position *pos, char letter)
{
    pt_color color = pt_is_upper(letter) ? PT_WHITE : PT_BLACK;
    pt_bitboard rooks = pt_pieces(pos, color, PT_ROOK) & pt_relative_rank(color, 0);
    pt_bitboard west = rooks & (pt_bit(pt_king(pos, color)) - 1);
    switch (pt_lower(letter)) {
    case 'k':
        return rooks & ~west & pt_bit(pt_msb(rooks));
    case 'q':
        return west & pt_bit(pt_lsb(rooks));
    default:
        return rooks & pt_file_squares((unsigned)(pt_lower(letter) - 'a'));
    }
}

/* Whether the castling rights show that a FEN is of Chess960. Puzzle files often keep "KQkq" after
 * kings and rooks have moved, so rights that chess rules out are not enough. They must all be
 * possible in Chess960, and there must be more evidence: rights given as files, full back ranks, or
 * kings and rooks that mirror each other. */
static bool implies_chess960(const pt_setup *setup, bool by_files)
{
    const pt_position *pos = &setup->unchecked;
    if (setup->lost_castling || pt_possible_castling(pos, PT_CHESS) == pos->castling ||
        pt_possible_castling(pos, PT_CHESS960) != pos->castling)
        return false;
    bool undeveloped = (pt_occupied(pos) & PT_BACK_RANKS) == PT_BACK_RANKS;
    pt_bitboard white = pos->castling & pt_rank_squares(0);
    bool mirrored = white << 56 == (pos->castling ^ white) &&
                    pt_king(pos, PT_WHITE) + 56 == pt_king(pos, PT_BLACK);
    return by_files || undeveloped || mirrored;
}

static bool read_castling(pt_text text, pt_setup *setup)
{
    bool by_files = false;
    while (text.size) {
        if (pt_take_dash(&text))
            continue;
        char letter = pt_lower(text.data[0]);
        bool is_file = letter >= 'a' && letter <= 'h';
        if (!is_file && letter != 'k' && letter != 'q')
            return false;
        pt_bitboard rook = castling_rook(&setup->unchecked, text.data[0]);
        text = pt_text_after(text, 1);
        setup->unchecked.castling |= rook;
        setup->lost_castling |= !rook;
        by_files |= is_file;
    }
    if (setup->unchecked.variant == PT_CHESS && implies_chess960(setup, by_files))
        setup->unchecked.variant = PT_CHESS960;
    return true;
}

static bool read_ep_square(pt_text text, pt_position *pos)
{
    pos->ep_square = pt_square_parse(text);
    pt_take_dash(&text);
    return pos->ep_square != PT_NO_SQUARE || text.size == 0;
}

static bool take_counter(pt_text *text, uint32_t *counter)
{
    enum {
        MAX_COUNTER = 1000000000
    };
    pt_text rest = *text;
    uint64_t value = 0;
    if (!pt_text_to_unsigned(take_field(&rest), &value) || value > MAX_COUNTER)
        return false;
    *counter = (uint32_t)value;
    *text = rest;
    return true;
}

/* Takes the check counts, if they come next: those that are left, as in "3+3", or those that were
 * given, as in "+0+0". */
static pt_status take_checks(pt_text *text, pt_position *pos, pt_error *error)
{
    if (!text->size || !memchr(text->data, '+', text->size))
        return PT_OK;
    pt_text rest = *text;
    pt_text field = take_field(&rest);
    bool are_given = pt_text_take(&field, "+");
    if (field.size != 3 || field.data[1] != '+' || !pt_is_digit(field.data[0]) ||
        !pt_is_digit(field.data[2]))
        return PT_OK;
    if (pos->variant == PT_CHESS)
        pos->variant = PT_THREE_CHECK;
    if (!pt_variants[pos->variant].counts_checks)
        return pt_fail(error, PT_ERR_SYNTAX, "%s has no check counts",
                       pt_variant_name(pos->variant));
    for (size_t color = PT_WHITE; color <= PT_BLACK; color++) {
        int count = field.data[2 * color] - '0';
        if (count > PT_CHECKS_TO_WIN)
            return pt_fail(error, PT_ERR_SYNTAX, "a check count must be from 0 to 3");
        pos->state.checks[color] = (uint8_t)(are_given ? count : PT_CHECKS_TO_WIN - count);
    }
    *text = rest;
    return PT_OK;
}

static pt_status read_counters(pt_text *text, pt_position *pos, pt_error *error)
{
    pt_status status = take_checks(text, pos, error);
    if (take_counter(text, &pos->halfmove_clock))
        take_counter(text, &pos->move_number);
    if (status == PT_OK)
        status = take_checks(text, pos, error);
    pt_text operation;
    for (pt_text rest = *text; pt_text_split(&rest, ';', &operation);) {
        pt_text name = pt_fen_take_word(&operation);
        if (pt_text_is(name, "hmvc"))
            take_counter(&operation, &pos->halfmove_clock);
        else if (pt_text_is(name, "fmvn"))
            take_counter(&operation, &pos->move_number);
    }
    pos->move_number = PT_MAX(pos->move_number, 1);
    return status;
}

pt_status pt_fen_parse(pt_text text, pt_variant variant, pt_fen *fen, pt_error *error)
{
    pt_setup setup;
    pt_setup_clear(&setup, variant);
    pt_status status = read_board_and_pockets(take_field(&text), &setup.unchecked, error);
    if (status != PT_OK)
        return status;
    pt_text turn = take_field(&text);
    if (pt_text_is_caseless(turn, "b"))
        setup.unchecked.turn = PT_BLACK;
    else if (turn.size && !pt_text_is_caseless(turn, "w"))
        return pt_fail(error, PT_ERR_SYNTAX, "the side to move must be w or b");
    pt_text castling = take_field(&text);
    if (!read_castling(castling, &setup))
        return pt_fail(error, PT_ERR_SYNTAX,
                       "castling rights must be -, or letters from KQkq or A-H");
    pt_text en_passant = take_field(&text);
    if (!read_ep_square(en_passant, &setup.unchecked))
        return pt_fail(error, PT_ERR_SYNTAX, "the en passant field must be - or a square");
    status = read_counters(&text, &setup.unchecked, error);
    if (status != PT_OK)
        return status;

    fen->rest = pt_text_trim(skip_spaces(text));
    fen->omitted = (turn.size ? 0U : PT_OMITS_TURN) | (castling.size ? 0U : PT_OMITS_CASTLING) |
                   (en_passant.size ? 0U : PT_OMITS_EN_PASSANT);
    fen->repaired = pt_setup_validate(&setup, &fen->pos);
    if (!turn.size && (fen->repaired & PT_SETUP_OPPOSITE_CHECK)) {
        setup.unchecked.turn = PT_BLACK;
        fen->repaired = pt_setup_validate(&setup, &fen->pos);
    }
    if (fen->repaired & PT_SETUP_FATAL)
        return pt_fail(error, PT_ERR_ILLEGAL, "%s", pt_setup_error_text(fen->repaired));
    return PT_OK;
}
