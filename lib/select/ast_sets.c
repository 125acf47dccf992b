/* The type checks and conversions for sets of squares, and the checks of the functions that
 * evaluate their arguments themselves. */
#include "select/ast.h"
#include "select/operators.h"
#include "select/sequence.h"

static const pt_field *set_field_for(const pt_node *node)
{
    for (const pt_field *field = pt_move_square_fields; node->field && field->name; field++)
        if (strcmp(field->name, node->field->name) == 0)
            return field;
    return NULL;
}

static bool is_text_constant(const pt_node *node)
{
    return node->kind == PT_NODE_CONSTANT && node->type == PT_STRING;
}

static bool can_be_set(const pt_ast_builder *tree, const pt_node *node)
{
    const pt_node *source = pt_node_source(tree->expression->nodes, node);
    return node->type == PT_SQUARES || is_text_constant(source) || set_field_for(source);
}

/* The nodes are changed in place, because their parent already exists. */
static void convert_to_set(pt_ast_builder *tree, pt_node *node)
{
    pt_node *nodes = tree->expression->nodes;
    if (node->type == PT_SQUARES)
        return;
    for (const pt_node *source = pt_node_source(nodes, node); node != source;
         node = &nodes[node->first_child]) {
        /* A set has the squares of the real board, so the name of a square is not swapped. */
        if (node->function->span == PT_SPAN_HERE)
            node->function = &pt_set_as_set;
        node->type = PT_SQUARES;
        node->depends |= PT_IS_DRAWN;
    }
    node->type = PT_SQUARES;
    node->depends |= pt_pattern_as_set.depends;
    if (node->field) {
        node->field = set_field_for(node);
        return;
    }
    pt_node text = *node;
    node->kind = PT_NODE_CALL;
    node->function = &pt_pattern_as_set;
    node->needs = PT_NEEDS_MOVES;
    node->cost = PT_COST_OF_MOVES;
    pt_ast_compile_constant(tree, node, 'P', &text);
}

static void require_sets(pt_ast_builder *tree, const pt_function *function,
                         const uint32_t *arguments, size_t count)
{
    pt_node *nodes = tree->expression->nodes;
    for (size_t i = 0; i < count; i++) {
        const pt_node *argument = &nodes[arguments[i]];
        bool is_and = strcmp(function->name, "&") == 0;
        if (can_be_set(tree, argument))
            continue;
        if (is_and || strcmp(function->name, "|") == 0)
            pt_ast_fail(tree, argument->offset, "write %s for %s, which is for sets of squares",
                        is_and ? "and" : "or", function->name);
        pt_ast_fail(tree, argument->offset,
                    "%s needs a set of squares here, such as to, \"Nn\" or \"f7\"", function->name);
    }
    for (size_t i = 0; i < count && tree->status == PT_OK; i++)
        convert_to_set(tree, &nodes[arguments[i]]);
}

/* One square never equals a union of two, so to == "e4" | "d4" is a mistake. */
static void check_square_comparison(pt_ast_builder *tree, const pt_node *left, const pt_node *right)
{
    if (set_field_for(pt_node_source(tree->expression->nodes, left)) && right->function &&
        strcmp(right->function->name, "|") == 0)
        pt_ast_fail(tree, left->offset,
                    "write & for == to ask if a square is in a set: to & (a | b)");
}

static bool takes_any_value(const pt_function *function)
{
    return function->span != PT_SPAN_HERE || function->result_type == '=' ||
           strcmp(function->name, "not") == 0;
}

const pt_function *pt_ast_prepare_sets(pt_ast_builder *tree, const pt_function *function,
                                       const uint32_t *arguments, size_t count)
{
    const pt_node *nodes = tree->expression->nodes;
    size_t sets = strspn(function->argument_types, "q");
    if (sets) {
        require_sets(tree, function, arguments, sets);
    } else if (count >= 2 && (nodes[arguments[count - 1]].type == PT_SQUARES ||
                              nodes[arguments[count - 2]].type == PT_SQUARES)) {
        const pt_function *comparison = pt_set_comparison(function->name);
        bool are_sets = can_be_set(tree, &nodes[arguments[count - 1]]) &&
                        can_be_set(tree, &nodes[arguments[count - 2]]);
        if (comparison && are_sets)
            check_square_comparison(tree, &nodes[arguments[0]], &nodes[arguments[1]]);
        if ((comparison && are_sets) || strcmp(function->name, "if") == 0)
            require_sets(tree, function, arguments + count - 2, 2);
        if (comparison && are_sets)
            return comparison;
    }
    for (size_t i = sets, last = strlen(function->argument_types) - 1; i < count; i++) {
        char kind = function->argument_types[PT_MIN(i, last)];
        const pt_node *argument = &nodes[arguments[i]];
        if (argument->type == PT_SQUARES && (kind == 'n' || !takes_any_value(function)))
            pt_ast_fail(tree, argument->offset,
                        "%s cannot take a set of squares here; size() counts its squares",
                        function->name);
    }
    return function;
}

void pt_ast_check_condition(pt_ast_builder *tree, const pt_node *test)
{
    const pt_node *nodes = tree->expression->nodes;
    const pt_node *text = is_text_constant(test) ? test : NULL;
    bool is_logical = test->kind == PT_NODE_AND || test->kind == PT_NODE_OR ||
                      (test->function && strcmp(test->function->name, "not") == 0);
    for (uint32_t i = test->first_child; is_logical && i != PT_NO_NODE; i = nodes[i].next_sibling)
        text = is_text_constant(&nodes[i]) ? &nodes[i] : text;
    if (text)
        pt_ast_fail(
            tree, text->offset,
            "text alone is always true; write seq(\"%.*s\") for a move, or has() for pieces",
            PT_TEXT_ARG(pt_excerpt(text->constant.text)));
}

/* Whether NODE keeps values for the whole line, which must then not change. */
static bool is_memoized(const pt_node *node)
{
    return node->kind == PT_NODE_CALL &&
           (node->function->span == PT_SPAN_ALL || (node->function->depends & PT_IS_MEMOIZED) ||
            (node->sequence && node->sequence->has_choices));
}

static bool needs_played_line(const pt_node *node)
{
    const pt_field *field = node->field;
    if (!field)
        return is_memoized(node);
    if (!(field->depends & PT_DEPENDS_ON_PLY))
        return field->needs != PT_NEEDS_TAGS;
    return field->needs != PT_NEEDS_MOVES || strcmp(field->name, "repetitions") == 0 ||
           strcmp(field->name, "phase") == 0;
}

/* The nodes of the test are those between the previous operand and NODE. */
static void check_legal_test(pt_ast_builder *tree, const pt_node *node)
{
    const pt_node *nodes = tree->expression->nodes;
    size_t first = tree->operand_count ? tree->operands[tree->operand_count - 1] + 1 : 0;
    for (const pt_node *part = &nodes[first]; part < node; part++)
        if (needs_played_line(part))
            pt_ast_fail(tree, part->offset,
                        "%s needs the moves that were played, so it cannot be inside legal()",
                        part->field ? part->field->name : part->function->name);
}

void pt_ast_finish_call(pt_ast_builder *tree, pt_node *node)
{
    const pt_node *nodes = tree->expression->nodes;
    const pt_function *function = node->function;
    node->swaps_colors = tree->expression->swaps_colors;
    node->mirrors_files = tree->expression->mirrors_files;
    if (function->depends & PT_DEPENDS_ON_DIRECTION)
        pt_expression_note_squares(tree->expression);
    if (function->call == pt_sequence_begins)
        pt_ast_compile_sequence(tree, node);
    if (function->span == PT_SPAN_OWN || (function->depends & PT_STARTS_WITH_MOVE))
        node->cost += function->depends & PT_IS_LOOP ? PT_COST_OF_LOOP : PT_COST_OF_SEQUENCE;
    node->nesting += function->span == PT_SPAN_OWN;
    node->loops += (function->depends & PT_IS_LOOP) != 0;
    if (node->nesting > PT_MAX_NESTING || node->loops > PT_MAX_LOOPS)
        pt_ast_fail(tree, node->offset,
                    "sequences can be nested %d deep, and where() and legal() %d deep",
                    PT_MAX_NESTING, PT_MAX_LOOPS);
    if (strcmp(function->name, "legal") == 0)
        check_legal_test(tree, node);
    if (strcmp(function->name, "where") == 0)
        node->depends = (node->depends & ~(unsigned)PT_DEPENDS_ON_IT) |
                        (nodes[node->first_child].depends & PT_DEPENDS_ON_IT);
    if (function->span != PT_SPAN_HERE && is_memoized(node) && (node->depends & PT_DEPENDS_ON_IT))
        pt_ast_fail(tree, node->offset, "%s looks at the whole game, so it cannot use \"it\"",
                    function->name);
}
