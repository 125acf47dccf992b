#include "select/operators.h"

#include "select/expression.h"

bool pt_cell_number(const pt_cell *value, double *number)
{
    switch (value->kind) {
    case PT_CELL_MISSING:
        return false;
    case PT_CELL_TEXT:
        return pt_text_to_number(pt_text_trim(value->text), number);
    case PT_CELL_INTEGER:
        *number = (double)value->integer;
        return true;
    case PT_CELL_BOOLEAN:
        *number = value->boolean;
        return true;
    default:
        *number = value->decimal;
        return true;
    }
}

pt_text pt_cell_as_text(pt_evaluator *eval, const pt_cell *value)
{
    if (value->kind == PT_CELL_TEXT)
        return value->text;
    pt_cell_format(&eval->text, value);
    pt_cell spelled = pt_eval_buffer_value(eval);
    return spelled.kind == PT_CELL_TEXT ? spelled.text : PT_TEXT("");
}

pt_cell pt_number_value(double number)
{
    /* The result is rounded to the places that are printed, so that 0.1 + 0.2 == 0.3 is true. */
    if (!(fabs(number) < 1e15))
        return pt_cell_missing();
    return pt_cell_trimmed(fabs(number) < 1e9 ? rint(number * 1e6) / 1e6 + 0.0 : number, 6);
}

/* The result of comparing two values. Each is a bit, so that an operator such as <= is just the set
 * of results that it accepts. */
typedef enum order {
    UNORDERED = 0,
    LESS = 1,
    EQUAL = 2,
    GREATER = 4,
    DIFFERENT = 8 /* but neither less nor greater */
} order;

static order order_of_numbers(double x, double y)
{
    return x < y ? LESS : x > y ? GREATER : EQUAL;
}

static char date_character(char c)
{
    return (char)(c == '-' || c == '/' ? '.' : c);
}

static order order_of_dates(pt_text a, pt_text b)
{
    for (size_t i = 0; i < a.size && i < b.size; i++) {
        char x = date_character(a.data[i]);
        char y = date_character(b.data[i]);
        if (x != y)
            return x == '?' || y == '?' ? DIFFERENT : order_of_numbers(x, y);
    }
    return order_of_numbers((double)a.size, (double)b.size);
}

/* When a date is compared with a number, its year is used. */
static bool read_number(const pt_node *node, const pt_cell *value, double *number)
{
    if (node->text_order != PT_COMPARE_DATES || value->kind != PT_CELL_TEXT)
        return pt_cell_number(value, number);
    return pt_text_to_number((pt_text){value->text.data, PT_MIN(value->text.size, 4)}, number);
}

static bool has_check_sign(pt_text move)
{
    return pt_text_ends(move, "+") || pt_text_ends(move, "#");
}

static order order_of(const pt_node *node, const pt_cell *a, const pt_cell *b)
{
    if (a->kind == PT_CELL_MISSING)
        return UNORDERED;
    bool both_text = a->kind == PT_CELL_TEXT && b->kind == PT_CELL_TEXT;
    if (both_text && node->text_order == PT_COMPARE_DATES)
        return order_of_dates(a->text, b->text);
    double x = 0;
    double y = 0;
    if ((!both_text || node->between_tags) && read_number(node, a, &x) && read_number(node, b, &y))
        return order_of_numbers(x, y);
    if (!both_text)
        return UNORDERED;
    pt_text first = a->text;
    if (node->text_order == PT_COMPARE_MOVES && has_check_sign(first) && !has_check_sign(b->text))
        first.size--;
    int sign = pt_text_compare(first, b->text);
    return sign < 0 ? LESS : sign > 0 ? GREATER : EQUAL;
}

#define COMPARISON(name, accepted)                                                                 \
    PT_FUNCTION(name)                                                                              \
    {                                                                                              \
        return pt_cell_boolean(order_of(node, &values[0], &values[1]) & (accepted));               \
    }

COMPARISON(is_equal, EQUAL)
COMPARISON(is_less, LESS)
COMPARISON(is_at_most, LESS | EQUAL)
COMPARISON(is_greater, GREATER)
COMPARISON(is_at_least, GREATER | EQUAL)

/* Whether operand INDEX is missing because there is no such thing, like the piece that a quiet move
 * captures. Such a value is unequal to every other, whereas an unknown value is neither equal nor
 * unequal. */
static bool is_none(const pt_evaluator *eval, const pt_node *node, const pt_cell *values,
                    size_t index)
{
    return values[index].kind == PT_CELL_MISSING && (node->may_be_none >> index & 1) &&
           (eval->ply || !(node->depends & PT_DEPENDS_ON_PLY));
}

PT_FUNCTION(is_unequal)
{
    for (size_t i = 0; i < 2; i++)
        if (is_none(eval, node, values, i))
            return pt_cell_boolean(values[1 - i].kind != PT_CELL_MISSING);
    return pt_cell_boolean(order_of(node, &values[0], &values[1]) & (LESS | GREATER | DIFFERENT));
}

PT_FUNCTION(is_in_range)
{
    return pt_cell_boolean((order_of(node, &values[0], &values[1]) & (GREATER | EQUAL)) &&
                           (order_of(node, &values[0], &values[2]) & (LESS | EQUAL)));
}

PT_FUNCTION(is_in_list)
{
    for (size_t i = 1; i < node->arity; i++)
        if (order_of(node, &values[0], &values[i]) == EQUAL)
            return pt_cell_boolean(true);
    return pt_cell_boolean(false);
}

PT_FUNCTION(regex_matches)
{
    pt_text part;
    bool wanted = node->function->name[0] != '!';
    if (!wanted && is_none(eval, node, values, 0))
        return pt_cell_boolean(true);
    return pt_cell_boolean(
        values->kind != PT_CELL_MISSING &&
        pt_regex_find(node->regex, &eval->regex, pt_cell_as_text(eval, values), &part) == wanted);
}

PT_FUNCTION(calculate)
{
    double x = 0;
    double y = 0;
    if (!pt_cell_number(&values[node->arity - 1], &y) ||
        (node->arity > 1 && !pt_cell_number(&values[0], &x)))
        return pt_cell_missing();
    switch (node->function->name[0]) {
    case '+':
        return pt_number_value(x + y);
    case '-':
        return pt_number_value(x - y);
    case '*':
        return pt_number_value(x * y);
    case '/':
        return y != 0 ? pt_number_value(x / y) : pt_cell_missing();
    default:
        return y != 0 ? pt_number_value(x - y * floor(x / y)) : pt_cell_missing();
    }
}

PT_FUNCTION(logical_not)
{
    return pt_cell_boolean(!pt_cell_is_true(values));
}

PT_FUNCTION(combine_sets)
{
    pt_bitboard a = pt_cell_squares(&values[0]);
    pt_bitboard b = pt_cell_squares(&values[node->arity - 1]);
    switch (node->function->name[0]) {
    case '&':
        return pt_squares_value(a & b);
    case '|':
        return pt_squares_value(a | b);
    case '^':
        return pt_squares_value(a ^ b);
    case '~':
        return pt_squares_value(~a);
    default:
        return pt_cell_boolean((a == b) == (node->function->name[0] == '='));
    }
}

/* clang-format off */
#define OPERATOR(precedence, spelling, operands, result, function)                                    \
    {PT_PRECEDENCE_##precedence, {.name = (spelling), .argument_types = (operands), .result_type = (result), .call = (function)}}
/* clang-format on */

const pt_operator pt_in_range = OPERATOR(COMPARISON, "in", "xcc", 'b', is_in_range);
const pt_operator pt_in_list = OPERATOR(COMPARISON, "in", "xc", 'b', is_in_list);

static const pt_operator operators[] = {
    OPERATOR(OR, "or", "xx", 'b', NULL),
    OPERATOR(AND, "and", "xx", 'b', NULL),
    OPERATOR(NOT, "not", "x", 'b', logical_not),
    OPERATOR(COMPARISON, "==", "xc", 'b', is_equal),
    OPERATOR(COMPARISON, "!=", "xc", 'b', is_unequal),
    OPERATOR(COMPARISON, "<", "xc", 'b', is_less),
    OPERATOR(COMPARISON, "<=", "xc", 'b', is_at_most),
    OPERATOR(COMPARISON, ">", "xc", 'b', is_greater),
    OPERATOR(COMPARISON, ">=", "xc", 'b', is_at_least),
    OPERATOR(COMPARISON, "~", "xR", 'b', regex_matches),
    OPERATOR(COMPARISON, "!~", "xR", 'b', regex_matches),
    OPERATOR(UNION, "|", "qq", 'q', combine_sets),
    OPERATOR(UNION, "^", "qq", 'q', combine_sets),
    OPERATOR(INTERSECTION, "&", "qq", 'q', combine_sets),
    OPERATOR(SIGN, "~", "q", 'q', combine_sets),
    OPERATOR(SUM, "+", "nn", 'n', calculate),
    OPERATOR(SUM, "-", "nn", 'n', calculate),
    OPERATOR(PRODUCT, "*", "nn", 'n', calculate),
    OPERATOR(PRODUCT, "/", "nn", 'n', calculate),
    OPERATOR(PRODUCT, "%", "nn", 'n', calculate),
    OPERATOR(SIGN, "-", "n", 'n', calculate),
    OPERATOR(SIGN, "+", "n", 'n', calculate),
};

const pt_operator *pt_operator_named(pt_text spelling, bool is_prefix)
{
    for (size_t i = 0; i < PT_COUNT(operators); i++) {
        const pt_function *function = &operators[i].function;
        if (pt_text_is(spelling, function->name) &&
            (function->argument_types[1] == '\0') == is_prefix)
            return &operators[i];
    }
    return !is_prefix && pt_text_is(spelling, "in") ? &pt_in_range : NULL;
}

const pt_function *pt_set_comparison(const char *name)
{
    static const pt_operator comparisons[] = {
        OPERATOR(COMPARISON, "==", "qq", 'b', combine_sets),
        OPERATOR(COMPARISON, "!=", "qq", 'b', combine_sets),
    };
    for (size_t i = 0; i < PT_COUNT(comparisons); i++)
        if (strcmp(name, comparisons[i].function.name) == 0)
            return &comparisons[i].function;
    return NULL;
}

const pt_node *pt_node_source(const pt_node *nodes, const pt_node *operand)
{
    while (operand->function && operand->function->result_type == '=' && operand->arity == 1)
        operand = &nodes[operand->first_child];
    return operand;
}

static bool is_field(const pt_node *node, const char *name)
{
    return node->field && strcmp(node->field->name, name) == 0;
}

/* Whether a missing OPERAND means "none". The field promotion is an exception unless it is inside
 * prev() or next(), because users write promotion != "Q" to find underpromotions. */
static bool may_be_none(const pt_node *operand, const pt_node *source)
{
    static const char *const fields[] = {"captured", "castle", "comment", "nag", "mate_name"};
    for (size_t i = 0; i < PT_COUNT(fields); i++)
        if (is_field(source, fields[i]))
            return true;
    return is_field(source, "promotion") && source != operand &&
           (operand->depends & PT_DEPENDS_ON_PLY);
}

void pt_comparison_prepare(const pt_node *nodes, pt_node *comparison)
{
    unsigned index = 0;
    for (uint32_t i = comparison->first_child; i != PT_NO_NODE && index < 2;
         i = nodes[i].next_sibling, index++) {
        const pt_node *source = pt_node_source(nodes, &nodes[i]);
        if (may_be_none(&nodes[i], source))
            comparison->may_be_none |= (uint8_t)(1U << index);
        if (source->kind == PT_NODE_TAG && pt_text_ends(source->constant.text, "Date"))
            comparison->text_order = PT_COMPARE_DATES;
        if (index == 0 && is_field(source, "san"))
            comparison->text_order = PT_COMPARE_MOVES;
    }
}
