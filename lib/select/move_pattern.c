#include "select/move_pattern.h"

#include "notation/language.h"
#include "select/square_sets.h"

enum {
    ANY_ROLE_OR_NONE = (1 << PT_ROLES) - 1,
    NO_ROLE_BIT = 1 << PT_NO_ROLE
};

#define CASTLING_FILES (PT_FILE_A << 2 | PT_FILE_A << 6)

/* Removes the first character of *TEXT if it is from LOW to HIGH, and returns its distance from
 * LOW. Returns -1 otherwise. */
static int take_in_range(pt_text *text, char low, char high)
{
    if (!text->size || text->data[0] < low || text->data[0] > high)
        return -1;
    int index = text->data[0] - low;
    *text = pt_text_after(*text, 1);
    return index;
}

/* A square, a file or a rank. It is the whole board if TEXT begins with none of these. */
static pt_bitboard take_coordinates(pt_text *text)
{
    int file = take_in_range(text, 'a', 'h');
    int rank = take_in_range(text, '1', '8');
    return (file < 0 ? PT_ALL_SQUARES : pt_file_squares((unsigned)file)) &
           (rank < 0 ? PT_ALL_SQUARES : pt_rank_squares((unsigned)rank));
}

/* The roles of a capital letter, where A is any piece. Returns OTHERWISE if there is no letter. */
static uint8_t take_roles(pt_text *text, unsigned otherwise)
{
    if (pt_text_take(text, "A"))
        return ANY_ROLE_OR_NONE & ~NO_ROLE_BIT;
    pt_role role =
        text->size && pt_is_upper(text->data[0]) ? pt_role_of_letter(text->data[0]) : PT_NO_ROLE;
    if (role == PT_NO_ROLE)
        return (uint8_t)otherwise;
    *text = pt_text_after(*text, 1);
    return (uint8_t)(1U << role);
}

/* "12." asks for a move of White, and "12..." or "..." for one of Black. The number is ignored. */
static uint8_t take_colors(pt_text *text)
{
    pt_text rest = *text;
    while (take_in_range(&rest, '0', '9') >= 0)
        continue;
    bool is_black = pt_text_take(&rest, "...") || pt_text_take(&rest, "…");
    if (!is_black && !pt_text_take(&rest, "."))
        return 1U << PT_WHITE | 1U << PT_BLACK;
    *text = pt_text_trim(rest);
    return is_black ? 1U << PT_BLACK : 1U << PT_WHITE;
}

static bool take_castling(pt_text *text, pt_move_pattern *pattern)
{
    bool is_long = pt_text_take(text, "O-O-O") || pt_text_take(text, "0-0-0");
    pattern->castles = is_long || pt_text_take(text, "O-O") || pt_text_take(text, "0-0");
    pattern->to = pt_file_squares(is_long ? 2 : 6);
    return pattern->castles;
}

static bool take_piece_move(pt_text *text, pt_move_pattern *pattern)
{
    uint8_t letter = take_roles(text, 0);
    pt_bitboard first = take_coordinates(text);
    bool captures = pt_text_take(text, "x");
    if (captures)
        pattern->captured = take_roles(text, ANY_ROLE_OR_NONE & ~NO_ROLE_BIT);
    bool has_sign = captures || pt_text_take(text, "-");
    pt_bitboard second = take_coordinates(text);
    bool has_origin = has_sign || second != PT_ALL_SQUARES;
    pattern->from = has_origin ? first : PT_ALL_SQUARES;
    pattern->to = has_origin ? second : first;
    /* As in UCI, a move that is just two squares may be by any piece. */
    if (letter || has_sign || pt_more_than_one(pattern->from))
        pattern->moved = letter ? letter : 1U << PT_PAWN;
    if (!captures && (has_sign || (!letter && !has_origin)))
        pattern->captured = NO_ROLE_BIT;
    bool promotes = pt_text_take(text, "=");
    pattern->promotion = take_roles(text, ANY_ROLE_OR_NONE & (promotes ? ~NO_ROLE_BIT : ~0));
    return letter || first != PT_ALL_SQUARES;
}

pt_status pt_move_pattern_take(pt_text *rest, pt_move_pattern *pattern, pt_error *error)
{
    *pattern = (pt_move_pattern){.from = PT_ALL_SQUARES,
                                 .colors = take_colors(rest),
                                 .moved = ANY_ROLE_OR_NONE,
                                 .captured = ANY_ROLE_OR_NONE,
                                 .promotion = ANY_ROLE_OR_NONE};
    pt_text text = *rest;
    bool is_move = take_castling(&text, pattern) || take_piece_move(&text, pattern);
    pattern->checks = pt_text_take(&text, "+");
    pattern->mates = pt_text_take(&text, "#");
    while (pt_text_take(&text, "!") || pt_text_take(&text, "?"))
        continue;
    if (!is_move || (!pt_text_take(&text, ",") && text.size && !pt_is_space(text.data[0])))
        return pt_fail(error, PT_ERR_SYNTAX,
                       "a move with English letters is needed, such as Bxh7+, RxN, e8=Q or O-O");
    *rest = pt_text_trim(text);
    return PT_OK;
}

pt_status pt_move_patterns_check(pt_text text, size_t *offset, pt_error *error)
{
    pt_text rest = pt_text_trim(text);
    pt_move_pattern pattern;
    pt_status status;
    do
        status = pt_move_pattern_take(&rest, &pattern, error);
    while (status == PT_OK && rest.size);
    *offset = rest.size ? (size_t)(rest.data - text.data) : text.size;
    return status;
}

void pt_move_pattern_swap_colors(pt_move_pattern *pattern)
{
    pattern->from = __builtin_bswap64(pattern->from);
    pattern->to = __builtin_bswap64(pattern->to);
    pattern->colors = (uint8_t)((pattern->colors & 1) << 1 | pattern->colors >> 1);
}

void pt_move_pattern_mirror(pt_move_pattern *pattern)
{
    pattern->from = pt_mirror_files(pattern->from);
    pattern->to = pattern->castles ? pattern->to ^ CASTLING_FILES : pt_mirror_files(pattern->to);
}

pt_bitboard pt_move_pattern_targets(const pt_move_pattern *pattern)
{
    bool may_castle =
        (pattern->moved >> PT_KING & 1) && (pattern->to & CASTLING_FILES & PT_BACK_RANKS);
    return pattern->to | (may_castle ? PT_BACK_RANKS : 0);
}

bool pt_move_pattern_matches(const pt_move_pattern *pattern, pt_evaluator *eval)
{
    pt_move move = pt_eval_real_move(eval);
    if (move == PT_NO_MOVE || !(pattern->to >> pt_landing_square(move) & 1) ||
        !(pattern->from >> pt_move_from(move) & 1) ||
        !(pattern->promotion >> pt_move_promotion(move) & 1) ||
        (pattern->castles && pt_move_kind(move) != PT_MOVE_CASTLE))
        return false;
    const pt_position *after = pt_evaluator_position(eval);
    const pt_position *before = pt_eval_position_at(eval, eval->ply - 1);
    return (pattern->colors >> before->turn & 1) &&
           (pattern->moved >> pt_moved_role(before, move) & 1) &&
           (pattern->captured >> pt_captured(before, move) & 1) &&
           (!pattern->checks || pt_gave_check(after, move)) &&
           (!pattern->mates || pt_position_ending(after) == PT_CHECKMATE);
}
