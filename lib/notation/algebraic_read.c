/* Parses one move in SAN, coordinate, UCI or ICCF notation into a pt_move_spec. The first three
 * share this grammar:
 *
 * [piece] [file] [rank] [dash | capture [victim]] file rank [":"] [promotion] [signs]
 *
 * A drop is [piece] "@" file rank [signs] in all four. */
#include "notation/algebraic_read.h"

static bool take_char(pt_text *text, const char *any_of)
{
    bool found = false;
    for (; text->size && *any_of && !found; any_of++)
        found = text->data[0] == *any_of;
    *text = pt_text_after(*text, found);
    return found;
}

bool pt_take_dash(pt_text *text)
{
    /* U+2010 to U+2015 are hyphens and dashes. */
    if (text->size >= 3 && pt_text_starts(*text, "\xe2\x80") &&
        (unsigned char)text->data[2] - 0x90U <= 5) {
        *text = pt_text_after(*text, 3);
        return true;
    }
    return pt_text_take(text, "-") || pt_text_take(text, "−");
}

bool pt_take_capture(pt_text *text)
{
    return take_char(text, "x:X") || pt_text_take(text, "×") || pt_text_take(text, "х");
}

bool pt_take_file(pt_text *text, unsigned *file)
{
    if (text->size && text->data[0] >= 'a' && text->data[0] <= 'h') {
        *file = (unsigned)(text->data[0] - 'a');
        *text = pt_text_after(*text, 1);
        return true;
    }
    /* Russian typists use the Cyrillic letters that look like a, c and e. */
    static const char look_alikes[][3] = {"а", "с", "е"};
    for (unsigned i = 0; text->size > 1 && (text->data[0] & 0x80) && i < PT_COUNT(look_alikes);
         i++) {
        if (memcmp(text->data, look_alikes[i], 2) == 0) {
            *text = pt_text_after(*text, 2);
            *file = 2 * i;
            return true;
        }
    }
    return false;
}

static bool is_rank(char c)
{
    return c >= '1' && c <= '8';
}

static bool take_target(pt_text *text, pt_move_spec *spec)
{
    pt_text rest = *text;
    unsigned file = 0;
    bool capital = take_char(&rest, "ABCDEFGH");
    if (capital)
        file = (unsigned)(text->data[0] - 'A');
    if ((!capital && !pt_take_file(&rest, &file)) || !rest.size || !is_rank(rest.data[0]))
        return false;
    spec->odd_case |= capital;
    spec->to = pt_bit(pt_square_at(file, (unsigned)(rest.data[0] - '1')));
    *text = pt_text_after(rest, 1);
    return true;
}

/* Reads the text after the piece letter if it has more than the target square: an origin, a dash or
 * a capture sign. */
static bool take_origin_and_target(const pt_language *language, pt_text *text, pt_move_spec *spec)
{
    pt_text rest = *text;
    pt_move_spec found = *spec;
    unsigned file = 0;
    if (pt_take_file(&rest, &file))
        found.from &= pt_file_squares(file);
    /* A digit with no piece or file before it would be a move number. */
    if (rest.size && is_rank(rest.data[0]) && (found.role || rest.data != text->data)) {
        found.from &= pt_rank_squares((unsigned)(rest.data[0] - '1'));
        rest = pt_text_after(rest, 1);
    }
    found.capture = pt_take_capture(&rest);
    if (!found.capture && (found.role || rest.data != text->data) && pt_take_dash(&rest))
        pt_take_dash(&rest);
    if (!take_target(&rest, &found)) {
        found.victim = found.capture ? pt_take_role(language, &rest) : PT_NO_ROLE;
        if (!found.victim || !take_target(&rest, &found))
            return false;
    }
    *text = rest;
    *spec = found;
    return true;
}

static void take_promotion_suffix(const pt_language *language, pt_text *text, pt_move_spec *spec)
{
    pt_text rest = *text;
    bool bracket = pt_text_take(&rest, "(");
    if (!bracket)
        take_char(&rest, "=/");
    pt_role role = pt_take_role(language, &rest);
    if (!role && rest.size && pt_is_lower(rest.data[0])) {
        role = pt_role_of_letter(rest.data[0]);
        rest = pt_text_after(rest, 1);
    }
    if (role && (!bracket || pt_text_take(&rest, ")"))) {
        spec->promotion = role;
        *text = rest;
    }
}

static bool take_en_passant(pt_text *text)
{
    static const char *const spellings[] = {"(e.p.)", "(ep)", "e.p.", "e. p.", "e.p", "ep", "E.P."};
    for (size_t i = 0; i < PT_COUNT(spellings); i++)
        if (text->data[0] == spellings[i][0] && pt_text_take(text, spellings[i]))
            return true;
    return false;
}

/* In "Nf3+-" the plus sign starts an evaluation, and does not mean check. */
static bool starts_evaluation(pt_text text)
{
    return pt_text_take(&text, "+") && (take_char(&text, "/=") || pt_take_dash(&text));
}

bool pt_take_move_signs(pt_text *text, pt_move_spec *spec)
{
    size_t size = text->size;
    while (text->size && !pt_is_space(text->data[0])) {
        if (pt_text_take(text, "#") || pt_text_take(text, "≠"))
            spec->check = spec->mate = true;
        else if (!starts_evaluation(*text) &&
                 (pt_text_take(text, "+") || pt_text_take(text, "†") || pt_text_take(text, "‡")))
            spec->check = true; /* "++" and "‡" mean mate only in some books */
        else if (!take_en_passant(text))
            break;
    }
    return text->size != size;
}

static bool take_castling(pt_text *text, pt_move_spec *spec)
{
    pt_text rest = *text;
    unsigned zeros = 0;
    for (pt_text next = rest; zeros < 3 && take_char(&next, "Oo0"); zeros++) {
        rest = next;
        if (!pt_take_dash(&next) && text->data[0] != 'O') {
            zeros++;
            break;
        }
    }
    if (zeros < 2)
        return false;
    spec->kind = zeros == 2 ? PT_SPEC_CASTLE_SHORT : PT_SPEC_CASTLE_LONG;
    *text = rest;
    return true;
}

static bool take_null_move(pt_text *text, pt_move_spec *spec)
{
    if (!pt_text_take(text, "--") && !pt_text_take(text, "Z0") && !pt_text_take(text, "0000"))
        return false;
    spec->kind = PT_SPEC_NULL;
    return true;
}

/* Takes the rest of a drop, after its piece letter. */
static bool take_drop(pt_text *text, pt_move_spec *spec)
{
    pt_text rest = *text;
    if (!pt_text_take(&rest, "@") || !take_target(&rest, spec))
        return false;
    spec->drop = true;
    spec->from = 0;
    spec->role = spec->role ? spec->role : PT_PAWN;
    *text = rest;
    return true;
}

static bool take_normal_move(const pt_language *language, pt_text *text, pt_move_spec *spec)
{
    pt_text rest = *text;
    spec->role = pt_take_role(language, &rest);
    if (!spec->role && language == &pt_english && take_char(&rest, "nrqk")) {
        spec->role = pt_role_of_letter(text->data[0]);
        spec->odd_case = true;
    }
    if (!take_origin_and_target(language, &rest, spec) && !take_target(&rest, spec)) {
        if (!spec->role && take_char(&rest, "Pp")) /* in any language */
            spec->role = PT_PAWN;
        if (take_drop(&rest, spec)) {
            *text = rest;
            return true;
        }
        rest = *text; /* "B4" is a pawn move, not a bishop move */
        spec->role = PT_NO_ROLE;
        if (!take_target(&rest, spec))
            return false;
    }
    spec->capture |= pt_text_take(&rest, ":");

    /* With both squares given, the piece letter may be left out. */
    if (!spec->role && pt_more_than_one(spec->from))
        spec->role = PT_PAWN;
    if (spec->role == PT_PAWN && spec->from == PT_ALL_SQUARES) {
        pt_bitboard file = pt_file_squares(pt_file_of(pt_lsb(spec->to)));
        spec->from = spec->capture ? ~file : file;
    }
    if (spec->role <= PT_PAWN && (spec->to & PT_BACK_RANKS))
        take_promotion_suffix(language, &rest, spec);
    *text = rest;
    return true;
}

/* In ICCF notation the files are digits too, and a fifth digit names the promotion. 5 for the
 * king of antichess is our own addition. */
static bool take_numeric_move(pt_text *text, pt_move_spec *spec)
{
    const char *digits = text->data;
    size_t size = 0;
    while (size < text->size && size < 6 && is_rank(digits[size]))
        size++;
    if (size < 4 || size > 5 || (size == 5 && digits[4] > '5') ||
        (size < text->size && pt_is_digit(digits[size])))
        return false;
    spec->from = pt_bit(pt_square_at((unsigned)(digits[0] - '1'), (unsigned)(digits[1] - '1')));
    spec->to = pt_bit(pt_square_at((unsigned)(digits[2] - '1'), (unsigned)(digits[3] - '1')));
    if (size == 5)
        spec->promotion =
            digits[4] == '5' ? PT_KING : (pt_role)(PT_QUEEN - (unsigned)(digits[4] - '1'));
    *text = pt_text_after(*text, size);
    return true;
}

/* An "x" after a move means mate in Russian books and a capture in some German ones. So it is
 * skipped, and claims neither. */
static void take_trailing_x(pt_text *text)
{
    pt_text rest = *text;
    if (pt_take_capture(&rest) && (!rest.size || pt_is_space(rest.data[0]) || rest.data[0] == ')'))
        *text = rest;
}

bool pt_move_spec_take(const pt_language *language, pt_text *text, pt_move_spec *spec)
{
    *spec = (pt_move_spec){.from = PT_ALL_SQUARES, .to = PT_ALL_SQUARES};
    if (language == &pt_iccf_numeric)
        return take_null_move(text, spec) || take_numeric_move(text, spec) ||
               (text->size > 1 && text->data[1] == '@' &&
                take_normal_move(&pt_english, text, spec));
    if (!take_null_move(text, spec) && !take_castling(text, spec) &&
        !take_normal_move(language, text, spec))
        return false;
    pt_take_move_signs(text, spec);
    if (language != &pt_english)
        take_trailing_x(text);
    return true;
}
