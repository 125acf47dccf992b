/* The functions that expressions can call, such as has(), bin() and any(). */
#include "base/utf8.h"
#include "select/expression.h"

PT_FUNCTION(call_has)
{
    return pt_cell_boolean(pt_pattern_matches(node->pattern, pt_evaluator_position(eval)));
}

PT_FUNCTION(call_count)
{
    return pt_cell_count(
        pt_popcount(pt_pattern_squares(node->pattern, pt_evaluator_position(eval))));
}

static pt_bitboard files_beside(pt_square square)
{
    pt_bitboard file = pt_file_squares(pt_file_of(square));
    return (file & ~PT_FILE_A) >> 1 | (file & ~PT_FILE_H) << 1;
}

static bool is_passed(const pt_position *pos, pt_square square, pt_color color)
{
    unsigned rank = pt_rank_of(square);
    pt_bitboard ahead =
        color == PT_WHITE ? PT_ALL_SQUARES << 8 << (8 * rank) : ~(PT_ALL_SQUARES << (8 * rank));
    pt_bitboard way = (files_beside(square) | pt_file_squares(pt_file_of(square))) & ahead;
    return !(way & pt_pieces(pos, pt_opponent(color), PT_PAWN));
}

static bool is_isolated(const pt_position *pos, pt_square square, pt_color color)
{
    return !(files_beside(square) & pt_pieces(pos, color, PT_PAWN));
}

static bool is_doubled(const pt_position *pos, pt_square square, pt_color color)
{
    return pt_more_than_one(pt_file_squares(pt_file_of(square)) & pt_pieces(pos, color, PT_PAWN));
}

static pt_cell count_pawns(pt_evaluator *eval, const pt_node *node,
                           bool (*counts)(const pt_position *, pt_square, pt_color))
{
    const pt_position *pos = pt_evaluator_position(eval);
    uint64_t count = 0;
    for (pt_bitboard pawns = pt_pattern_squares(node->pattern, pos) & pos->by_role[PT_PAWN];
         pawns;) {
        pt_square square = pt_pop_lsb(&pawns);
        count += counts(pos, square, pt_color_at(pos, square));
    }
    return pt_cell_count(count);
}

PT_FUNCTION(call_passed)
{
    return count_pawns(eval, node, is_passed);
}

PT_FUNCTION(call_isolated)
{
    return count_pawns(eval, node, is_isolated);
}

PT_FUNCTION(call_doubled)
{
    return count_pawns(eval, node, is_doubled);
}

PT_FUNCTION(call_men)
{
    pt_material material = pt_material_of(pt_evaluator_position(eval));
    return pt_cell_boolean(pt_material_within(&material, node->material));
}

PT_FUNCTION(call_position)
{
    const pt_position *pos = pt_evaluator_position(eval);
    for (size_t i = 0; i < node->positions.count; i++)
        if (pt_position_equal(pos, &node->positions.items[i]))
            return pt_cell_boolean(true);
    return pt_cell_boolean(false);
}

PT_FUNCTION(call_tag)
{
    return pt_tag_value(eval->game, node->constant.text);
}

PT_FUNCTION(call_abs)
{
    double x = 0;
    return pt_cell_number(values, &x) ? pt_number_value(fabs(x)) : pt_cell_missing();
}

PT_FUNCTION(call_bin)
{
    double x = 0;
    double width = 0;
    if (!pt_cell_number(&values[0], &x) || !pt_cell_number(&values[1], &width) || width <= 0)
        return pt_cell_missing();
    /* The small addition is needed because 0.3 / 0.1 is just under 3 in floating point. */
    return pt_number_value(floor(x / width + 1e-9) * width);
}

PT_FUNCTION(call_missing)
{
    return pt_cell_boolean(values->kind == PT_CELL_MISSING);
}

PT_FUNCTION(call_if)
{
    return values[pt_cell_is_true(values) ? 1 : 2];
}

PT_FUNCTION(call_match)
{
    pt_text part;
    bool found = values->kind != PT_CELL_MISSING &&
                 pt_regex_find(node->regex, &eval->regex, pt_cell_as_text(eval, values), &part);
    return found && part.size ? pt_cell_text(part) : pt_cell_missing();
}

/* The American Soundex code of the text before the first comma, which is the surname. */
PT_FUNCTION(call_soundex)
{
    static const char sounds[] = "0123012-02245501262301-202";
    pt_utf8_fold(&eval->text, pt_cell_as_text(eval, values));
    pt_text name = pt_buffer_text(&eval->text);
    char code[4] = {'0', '0', '0', '0'};
    size_t size = 0;
    char last = 0;
    for (size_t i = 0; i < name.size && name.data[i] != ',' && size < sizeof code; i++) {
        if (!pt_is_lower(name.data[i]))
            continue;
        char sound = sounds[name.data[i] - 'a'];
        if (!size)
            code[size++] = pt_upper(name.data[i]);
        else if (sound > '0' && sound != last)
            code[size++] = sound;
        if (sound != '-')
            last = sound;
    }
    eval->text.size = 0;
    return size ? pt_eval_text_value(eval, (pt_text){code, sizeof code}) : pt_cell_missing();
}

PT_FUNCTION(fold_any)
{
    return pt_cell_boolean(pt_cell_is_true(&values[1]));
}

/* One step of sum(), min() or max(). Missing values are skipped, and the first number starts the
 * result. */
static pt_cell fold_numbers(const pt_cell *values, double (*join)(double, double))
{
    double so_far = 0;
    double next = 0;
    if (!pt_cell_number(&values[1], &next))
        return values[0];
    return pt_number_value(pt_cell_number(&values[0], &so_far) ? join(so_far, next) : next);
}

static double add(double a, double b)
{
    return a + b;
}

PT_FUNCTION(fold_sum)
{
    return fold_numbers(values, add);
}

PT_FUNCTION(fold_min)
{
    return fold_numbers(values, fmin);
}

PT_FUNCTION(fold_max)
{
    return fold_numbers(values, fmax);
}

#define BOARD PT_DEPENDS_ON_PLY, PT_SPAN_HERE
#define PLAIN 0, PT_SPAN_HERE

/* clang-format off */
const pt_function pt_functions[] = {
    {"has",      "P",   'b', BOARD, call_has,      "PATTERN",     "true if the position matches the pattern"},
    {"count",    "P",   'n', BOARD, call_count,    "PATTERN",     "the number of pieces that match the pattern"},
    {"passed",   "P",   'n', BOARD, call_passed,   "PATTERN",     "the number of passed pawns that match it"},
    {"isolated", "P",   'n', BOARD, call_isolated, "PATTERN",     "the number of isolated pawns that match it"},
    {"doubled",  "P",   'n', BOARD, call_doubled,  "PATTERN",     "the number of doubled pawns that match it"},
    {"men",      "M",   'b', BOARD, call_men,      "MATERIAL",    "true if the board has this material"},
    {"position", "O",   'b', BOARD, call_position, "POSITION",    "true if the board has this position"},
    {"tag",      "T",   't', PLAIN, call_tag,      "NAME",        "the value of any tag"},
    {"abs",      "n",   'n', PLAIN, call_abs,      "x",           "x without its minus sign"},
    {"bin",      "nn",  'n', PLAIN, call_bin,      "x, width",    "x rounded down to a multiple of width"},
    {"missing",  "x",   'b', PLAIN, call_missing,  "x",           "true if x has no value"},
    {"if",       "xxx", '=', PLAIN, call_if,       "test, x, y",  "x if the test is true, otherwise y"},
    {"match",    "xR",  't', PLAIN, call_match,    "text, REGEX", "the part of text that REGEX, or its first group, finds"},
    {"soundex",  "x",   's', PLAIN, call_soundex,  "name",        "a code for the sound of a surname"},
    {"prev",     "x",   '=', PT_DEPENDS_ON_PLY, PT_SPAN_PREVIOUS, NULL, "x",      "x at the previous ply"},
    {"next",     "x",   '=', PT_DEPENDS_ON_PLY, PT_SPAN_NEXT,     NULL, "x",      "x at the next ply"},
    {"at",       "Ix",  '=', 0,         PT_SPAN_GIVEN,    NULL, "PLY, x", "x at that ply"},
    {"last",     "x",   '=', 0,         PT_SPAN_LAST,     NULL, "x",      "x at the last ply"},
    {"any",      "x",   'b', 0,         PT_SPAN_ALL,  fold_any, "test",   "true if the test is true at some ply"},
    {"sum",      "n",   'n', 0,         PT_SPAN_ALL,  fold_sum, "x",      "the total of x over all plies; true counts as 1"},
    {"min",      "n",   'n', 0,         PT_SPAN_ALL,  fold_min, "x",      "the lowest x of all plies"},
    {"max",      "n",   'n', 0,         PT_SPAN_ALL,  fold_max, "x",      "the highest x of all plies"},
    {0},
};
/* clang-format on */
