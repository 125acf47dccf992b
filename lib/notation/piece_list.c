#include "notation/piece_list.h"

#include "notation/algebraic_read.h"
#include "notation/move_write.h"
#include "notation/words.h"

typedef struct entry {
    pt_text piece; /* empty for a pawn, or for the same piece as before */
    pt_square square;
    pt_color color;
} entry;

typedef struct piece_list {
    entry entries[64];
    size_t count;
    const pt_language *language; /* of the words for the sides */
    pt_text rest;
} piece_list;

static void take_any_of(pt_text *text, const char *signs)
{
    pt_take_gap(text);
    while (text->size && text->data[0] && strchr(signs, text->data[0])) {
        *text = pt_text_after(*text, 1);
        pt_take_gap(text);
    }
}

/* Takes one word of LIST, if it is there. */
static void take_word(pt_text *text, const char *list)
{
    pt_text rest = *text;
    if (pt_word_in_list(pt_take_letters(&rest), list)) {
        take_any_of(&rest, ".:");
        *text = rest;
    }
}

/* Consumes the number of pieces, such as "(12)" or "(12 Steine)". */
static void take_count(pt_text *text)
{
    enum {
        LONGEST = 20
    };
    if (text->size > 2 && text->data[0] == '(' && pt_is_digit(text->data[1])) {
        const char *close = memchr(text->data, ')', PT_MIN(text->size, LONGEST));
        *text = pt_text_after(*text, close ? (size_t)(close + 1 - text->data) : 0);
    }
}

static bool take_entry(pt_text *text, entry *found)
{
    pt_text rest = *text;
    take_any_of(&rest, ",;");
    take_word(&rest, "und u and");
    found->piece = pt_take_any_piece(&rest);
    if (found->piece.size > 3 && rest.size > 2 && !pt_is_digit(rest.data[1]) &&
        !pt_is_digit(rest.data[2]))
        take_word(&rest, "n s e"); /* a plural */
    take_any_of(&rest, found->piece.size ? ".:" : "");
    take_word(&rest, "auf on at");
    unsigned file = 0;
    if (!pt_take_file(&rest, &file) || pt_take_gap(&rest) > PT_GAP_NARROW || !rest.size ||
        rest.data[0] < '1' || rest.data[0] > '8')
        return false;
    found->square = pt_square_at(file, (unsigned)(rest.data[0] - '1'));
    *text = pt_text_after(rest, 1);
    return true;
}

static bool take_side(pt_text *text, piece_list *list, pt_color *color)
{
    take_any_of(text, "");
    if (!pt_take_side(text, color, &list->language))
        return false;
    pt_take_gap(text);
    take_count(text);
    take_any_of(text, ":.");
    size_t first = list->count;
    for (entry found = {.color = *color};
         list->count < PT_COUNT(list->entries) && take_entry(text, &found);)
        list->entries[list->count++] = found;
    pt_text rest = *text;
    take_any_of(&rest, ".;,/");
    take_count(&rest);
    take_any_of(&rest, ".;,/");
    /* "White: Ke1-e2" is a move. */
    if (list->count == first || (pt_take_dash(&rest) && !pt_take_gap(&rest)))
        return false;
    *text = rest;
    return list->entries[first].piece.size > 0;
}

static bool take_lists(pt_text text, piece_list *list)
{
    pt_color first = PT_WHITE;
    pt_color second = PT_WHITE;
    list->count = 0;
    bool found = take_side(&text, list, &first) && take_side(&text, list, &second);
    list->rest = text;
    return found && first != second;
}

bool pt_starts_piece_list(pt_text text)
{
    piece_list list;
    pt_color color = PT_WHITE;
    list.count = 0;
    return take_side(&text, &list, &color);
}

pt_text pt_piece_list_extent(pt_text text)
{
    piece_list list;
    return pt_text_trim(
        pt_text_between(text.data, take_lists(text, &list) ? list.rest.data : text.data));
}

/* Whether the square without a letter at INDEX is a pawn. Normally such a square has the same piece
 * as the one before it, as in "Ta1, h1, Ba2, b2". But a list that has no letter for pawns gives
 * them last, as in "Ke1, Ta1, a2, b2". */
static bool starts_pawns(const piece_list *list, const pt_language *language, size_t index)
{
    const entry *piece = &list->entries[index];
    for (size_t i = 0; i < list->count; i++) {
        const entry *other = &list->entries[i];
        if (pt_role_spelled(language, other->piece) == PT_PAWN ||
            (i > index && other->color == piece->color && other->piece.size))
            return false;
    }
    return !(pt_bit(piece->square) & PT_BACK_RANKS);
}

/* Places the pieces. Returns false if LANGUAGE lacks a letter, or a side does not get exactly one
 * king. */
static bool set_up(const piece_list *list, const pt_language *language, pt_setup *setup)
{
    pt_role role = PT_PAWN;
    pt_setup_clear(setup, setup->unchecked.variant);
    for (size_t i = 0; i < list->count; i++) {
        const entry *piece = &list->entries[i];
        if (piece->piece.size)
            role = pt_role_spelled(language, piece->piece);
        else if (role == PT_KING || starts_pawns(list, language, i))
            role = PT_PAWN;
        if (!role)
            return false;
        pt_put_piece(&setup->unchecked, piece->square, piece->color, role);
    }
    return pt_popcount(pt_pieces(&setup->unchecked, PT_WHITE, PT_KING)) == 1 &&
           pt_popcount(pt_pieces(&setup->unchecked, PT_BLACK, PT_KING)) == 1;
}

static pt_status set_up_in_any(const piece_list *list, pt_setup *setup, pt_error *error)
{
    if (set_up(list, list->language, setup) || set_up(list, &pt_english, setup))
        return PT_OK;
    const pt_language *found = NULL;
    pt_setup other = *setup;
    for (const pt_language *const *row = pt_languages; *row; row++) {
        if (!set_up(list, *row, &other))
            continue;
        if (found && memcmp(other.unchecked.board, setup->unchecked.board,
                            sizeof other.unchecked.board) != 0)
            return pt_fail(
                error, PT_ERR_SYNTAX,
                "the piece letters give different positions in %s and in %s; choose with --lang",
                found->name, (*row)->name);
        found = found ? found : *row;
        *setup = other;
    }
    return found ? PT_OK
                 : pt_fail(error, PT_ERR_SYNTAX,
                           "no language has these piece letters and gives each side one king");
}

/* Sets *COLOR to the side that the first words of TEXT name. False if they name none. */
static bool find_mover(pt_text text, pt_color *color)
{
    enum {
        LOOKAHEAD = 80
    };
    text.size = PT_MIN(text.size, LOOKAHEAD);
    while (text.size) {
        if (pt_take_side(&text, color, NULL))
            return true;
        if (text.size > 1 && text.data[0] == '1' && strchr(".)", text.data[1]))
            break;
        if (!pt_take_letters(&text).size)
            text = pt_text_after(text, 1);
    }
    return false;
}

bool pt_piece_list_names_turn(pt_text text)
{
    piece_list list;
    pt_color color = PT_WHITE;
    return take_lists(text, &list) && find_mover(list.rest, &color);
}

/* Whether WORD is a damaged entry such as "Ke9" or "Xa1,", which has ended the list too early. */
static bool is_damaged_entry(pt_text word)
{
    size_t letters = pt_take_letters(&word).size;
    return letters && letters < 6 && word.size && pt_is_digit(word.data[0]);
}

pt_status pt_piece_list_parse(pt_text text, const pt_language *language, pt_variant variant,
                              pt_position *pos, pt_error *error)
{
    piece_list list;
    if (!take_lists(text, &list))
        return pt_fail(error, PT_ERR_SYNTAX,
                       "a piece list must have both sides, as in \"White: Kg1, Pa2. Black: Ke8.\"");
    pt_text rest = list.rest;
    pt_text word = pt_text_word(&rest);
    if (is_damaged_entry(word))
        return pt_fail(error, PT_ERR_SYNTAX, "\"%.*s\" is not a piece and a square",
                       PT_TEXT_ARG(word));
    pt_setup setup;
    pt_setup_clear(&setup, variant);
    if (language && !set_up(&list, language, &setup))
        return pt_fail(error, PT_ERR_SYNTAX,
                       "in %s, a piece letter is unknown or a side does not have exactly one king",
                       language->name);
    if (!language && set_up_in_any(&list, &setup, error) != PT_OK)
        return PT_ERR_SYNTAX;
    if (pt_popcount(pt_occupied(&setup.unchecked)) != list.count)
        return pt_fail(error, PT_ERR_SYNTAX, "the list puts two pieces on one square");
    pt_color turn = PT_WHITE;
    find_mover(list.rest, &turn);
    setup.unchecked.turn = turn;
    setup.unchecked.castling =
        setup.unchecked.by_role[PT_ROOK] & PT_BACK_RANKS & (PT_FILE_A | PT_FILE_H);
    setup.unchecked.castling = pt_possible_castling(&setup.unchecked, PT_CHESS);
    unsigned errors = pt_setup_validate(&setup, pos) & PT_SETUP_FATAL;
    return errors ? pt_fail(error, PT_ERR_SYNTAX, "%s", pt_setup_error_text(errors)) : PT_OK;
}

static void add_side(pt_buffer *out, const pt_position *pos, pt_color color,
                     const pt_language *language)
{
    const char *separator = ": ";
    for (pt_role role = PT_KING; role >= PT_PAWN; role--) {
        const char *letter = language->letters[role];
        for (unsigned file = 0; file < 8; file++) {
            for (pt_bitboard squares = pt_pieces(pos, color, role) & pt_file_squares(file);
                 squares;) {
                char square[3] = "";
                pt_square_format(square, pt_pop_lsb(&squares));
                pt_buffer_printf(out, "%s%s%s", separator, letter, square);
                separator = ", ";
                letter = role == PT_PAWN ? "" : letter;
            }
        }
    }
    pt_buffer_add_string(out, ".\n");
}

static pt_text side_word(const pt_language *language, pt_color side)
{
    pt_text words = pt_text_of(language->sides[side]);
    return pt_text_word(&words);
}

void pt_add_piece_list(pt_buffer *out, const pt_position *pos, const pt_language *language)
{
    language = language ? language : &pt_english;
    for (pt_color color = PT_WHITE; color <= PT_BLACK; color++) {
        pt_buffer_add_text(out, side_word(language, color));
        add_side(out, pos, color, language);
    }
    pt_buffer_add_text(out, side_word(language, pos->turn));
    pt_buffer_printf(out, " %s.\n", language->to_move);
}
