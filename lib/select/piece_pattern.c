#include "select/piece_pattern.h"

#include "notation/language.h"
#include "select/square_sets.h"

enum {
    ALL_ROLES = (1 << PT_ROLES) - 2
};

static bool is_file(char c)
{
    return c >= 'a' && c <= 'h';
}

static bool is_rank(char c)
{
    return c >= '1' && c <= '8';
}

static bool starts_with_square(pt_text text)
{
    return text.size >= 2 && is_file(text.data[0]) && is_rank(text.data[1]);
}

/* One end of a range of squares: a file, a rank, or both. A part that is not given is -1. */
typedef struct corner {
    int file, rank;
} corner;

static bool take_corner(pt_text *text, corner *at)
{
    *at = (corner){-1, -1};
    if (text->size && is_file(text->data[0])) {
        at->file = text->data[0] - 'a';
        *text = pt_text_after(*text, 1);
    }
    if (text->size && is_rank(text->data[0])) {
        at->rank = text->data[0] - '1';
        *text = pt_text_after(*text, 1);
    }
    return at->file >= 0 || at->rank >= 0;
}

static pt_bitboard lines_between(int a, int b, pt_bitboard (*line)(unsigned))
{
    if (a < 0)
        return PT_ALL_SQUARES;
    pt_bitboard squares = 0;
    for (int i = PT_MIN(a, b); i <= PT_MAX(a, b); i++)
        squares |= line((unsigned)i);
    return squares;
}

/* Parses "e4", "e", "4", "a-c", "5-7", "a1-c3", "dark" or "light". Returns no squares if TEXT
 * begins with none of these. */
static pt_bitboard take_region(pt_text *text)
{
    if (pt_text_take(text, "dark"))
        return PT_DARK_SQUARES;
    if (pt_text_take(text, "light"))
        return ~PT_DARK_SQUARES;
    corner from;
    if (!take_corner(text, &from))
        return 0;
    corner to = from;
    if (pt_text_take(text, "-") && (!take_corner(text, &to) || (from.file < 0) != (to.file < 0) ||
                                    (from.rank < 0) != (to.rank < 0)))
        return 0;
    return lines_between(from.file, to.file, pt_file_squares) &
           lines_between(from.rank, to.rank, pt_rank_squares);
}

/* take_regions and take_term return NULL, or a message about the error at *TEXT. */

static const char *take_regions(pt_text *text, pt_bitboard *squares)
{
    *squares = 0;
    do {
        *text = pt_text_trim(*text);
        pt_bitboard region = take_region(text);
        if (!region)
            return "a square, a file, a rank, a range such as a1-c3, dark or light is needed";
        *squares |= region;
        *text = pt_text_trim(*text);
    } while (pt_text_take(text, ","));
    return pt_text_take(text, "]") ? NULL : "a comma or ] is needed";
}

static bool add_piece_letter(pt_pattern_term *term, char letter)
{
    pt_role role = pt_role_of_letter(letter);
    if (letter == '_')
        term->matches_empty = true;
    else if (pt_upper(letter) == 'A')
        term->roles[pt_is_lower(letter)] |= ALL_ROLES;
    else if (role != PT_NO_ROLE)
        term->roles[pt_is_lower(letter)] |= (uint8_t)(1U << role);
    else
        return false;
    return true;
}

static const char *take_term(pt_text *text, bool is_set, pt_pattern_term *term)
{
    *term = (pt_pattern_term){.squares = PT_ALL_SQUARES, .negated = pt_text_take(text, "!")};
    size_t letters = 0;
    for (; text->size && !starts_with_square(*text) && add_piece_letter(term, text->data[0]);
         letters++)
        *text = pt_text_after(*text, 1);
    if (!letters && !(is_set && (starts_with_square(*text) || pt_text_starts(*text, "["))))
        return "a piece is needed: KQRBNP or A for White, lower case for Black, or _ for empty";
    for (const char *anything = letters ? "" : "Aa_"; *anything; anything++)
        add_piece_letter(term, *anything);
    if (pt_text_take(text, "["))
        return take_regions(text, &term->squares);
    if (starts_with_square(*text) || (text->size && is_rank(text->data[0])))
        term->squares = take_region(text);
    if (!term->squares || (text->size && !pt_is_space(text->data[0]) && text->data[0] != ','))
        return "a square such as Rd1, or squares in brackets such as R[d], are needed";
    return NULL;
}

static pt_status parse_terms(pt_text text, bool is_set, pt_pattern *pattern, size_t *offset,
                             pt_error *error)
{
    pattern->count = 0;
    pt_text rest = pt_text_trim(text);
    do {
        const char *problem = pattern->count < PT_MAX_PATTERN_TERMS
                                  ? take_term(&rest, is_set, &pattern->terms[pattern->count++])
                                  : "a pattern has at most 64 terms";
        if (problem) {
            *offset = text.size ? (size_t)(rest.data - text.data) : 0;
            return pt_fail(error, PT_ERR_SYNTAX, "%s", problem);
        }
        pt_text_take(&rest, ",");
        rest = pt_text_trim(rest);
    } while (rest.size);
    return PT_OK;
}

pt_status pt_pattern_parse(pt_text text, pt_pattern *pattern, size_t *offset, pt_error *error)
{
    return parse_terms(text, false, pattern, offset, error);
}

pt_status pt_pattern_parse_set(pt_text text, pt_pattern *pattern, size_t *offset, pt_error *error)
{
    return parse_terms(text, true, pattern, offset, error);
}

void pt_pattern_swap_colors(pt_pattern *pattern)
{
    for (size_t i = 0; i < pattern->count; i++) {
        pt_pattern_term *term = &pattern->terms[i];
        uint8_t white = term->roles[PT_WHITE];
        term->roles[PT_WHITE] = term->roles[PT_BLACK];
        term->roles[PT_BLACK] = white;
        term->squares = __builtin_bswap64(term->squares);
    }
}

void pt_pattern_mirror(pt_pattern *pattern)
{
    for (size_t i = 0; i < pattern->count; i++)
        pattern->terms[i].squares = pt_mirror_files(pattern->terms[i].squares);
}

void pt_pattern_set_color(pt_pattern *pattern, pt_color color)
{
    for (size_t i = 0; i < pattern->count; i++) {
        uint8_t *roles = pattern->terms[i].roles;
        roles[color] |= roles[pt_opponent(color)];
        roles[pt_opponent(color)] = 0;
    }
}

static pt_bitboard matching_squares(const pt_pattern_term *term, const pt_position *pos)
{
    pt_bitboard found = term->matches_empty ? ~pt_occupied(pos) : 0;
    for (pt_color color = PT_WHITE; color <= PT_BLACK; color++)
        for (pt_bitboard roles = term->roles[color]; roles;)
            found |= pt_pieces(pos, color, (pt_role)pt_pop_lsb(&roles));
    return found & term->squares;
}

bool pt_pattern_matches(const pt_pattern *pattern, const pt_position *pos)
{
    for (size_t i = 0; i < pattern->count; i++)
        if ((matching_squares(&pattern->terms[i], pos) == 0) != pattern->terms[i].negated)
            return false;
    return true;
}

pt_bitboard pt_pattern_squares(const pt_pattern *pattern, const pt_position *pos)
{
    pt_bitboard found[2] = {0, 0};
    bool all_negated = true;
    for (size_t i = 0; i < pattern->count; i++) {
        found[pattern->terms[i].negated] |= matching_squares(&pattern->terms[i], pos);
        all_negated &= pattern->terms[i].negated;
    }
    return (all_negated ? pt_occupied(pos) : found[0]) & ~found[1];
}

static pt_bitboard shifted_region(pt_bitboard squares, int files, int ranks)
{
    if (squares == PT_DARK_SQUARES || squares == ~PT_DARK_SQUARES)
        return squares;
    bool is_files = squares == (squares & 0xff) * PT_FILE_A;
    bool is_ranks = squares == (squares & PT_FILE_A) * 0xff;
    return pt_shift_squares(squares, is_ranks ? 0 : files, is_files ? 0 : ranks);
}

/* PIECES has, for each term, its pieces on the whole board. */
static pt_bitboard match_shifted(const pt_pattern *pattern, const pt_bitboard *pieces, int files,
                                 int ranks)
{
    pt_bitboard all = 0;
    for (size_t i = 0; i < pattern->count; i++) {
        pt_bitboard found = pieces[i] & shifted_region(pattern->terms[i].squares, files, ranks);
        if ((found == 0) != pattern->terms[i].negated)
            return 0;
        all |= found;
    }
    return all;
}

pt_bitboard pt_pattern_anywhere(const pt_pattern *pattern, const pt_position *pos)
{
    pt_bitboard pieces[PT_MAX_PATTERN_TERMS];
    size_t anchor = SIZE_MAX;
    for (size_t i = pattern->count; i--;) {
        pt_pattern_term term = pattern->terms[i];
        anchor = term.negated || pt_more_than_one(term.squares) ? anchor : i;
        term.squares = PT_ALL_SQUARES;
        pieces[i] = matching_squares(&term, pos);
    }
    pt_bitboard all = 0;
    if (anchor == SIZE_MAX) {
        for (int shift = 0; shift < 15 * 15; shift++)
            all |= match_shifted(pattern, pieces, shift % 15 - 7, shift / 15 - 7);
        return all;
    }
    /* A term with one square leaves only the shifts that bring it to one of its pieces. */
    pt_square from = pt_lsb(pattern->terms[anchor].squares);
    for (pt_bitboard rest = pieces[anchor]; rest;) {
        pt_square to = pt_pop_lsb(&rest);
        all |= match_shifted(pattern, pieces, (int)pt_file_of(to) - (int)pt_file_of(from),
                             (int)pt_rank_of(to) - (int)pt_rank_of(from));
    }
    return all;
}
