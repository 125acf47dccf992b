#include "select/ast.h"

#include "base/utf8.h"
#include "select/lint.h"
#include "select/operators.h"

/* Rough relative costs. The operands of "and" and "or" are evaluated cheapest first. */
enum {
    COST_OF_REGEX = 1,
    COST_OF_OPENING = 10,
    COST_OF_MOVES = 20,
    COST_OF_FORMATTING = 2,
    COST_OF_ANNOTATIONS = 40
};

pt_status pt_fail_at(pt_error *error, pt_text source, size_t offset)
{
    if (!error)
        return PT_ERR_SYNTAX;
    pt_error cause = *error;
    size_t column = 1 + pt_utf8_count((pt_text){source.data, PT_MIN(offset, source.size)});
    return pt_fail(error, PT_ERR_SYNTAX, "column %zu: %s", column, cause.message);
}

void pt_ast_fail(pt_ast_builder *tree, size_t offset, const char *format, ...)
{
    if (tree->status != PT_OK)
        return;
    pt_buffer words = {0};
    va_list arguments;
    va_start(arguments, format);
    pt_buffer_vprintf(&words, format, arguments);
    va_end(arguments);
    pt_error_set(tree->error, "%s", pt_buffer_string(&words));
    pt_buffer_free(&words);
    tree->status = pt_fail_at(tree->error, tree->source, offset);
}

void pt_ast_fail_memory(pt_ast_builder *tree)
{
    if (tree->status == PT_OK)
        tree->status = pt_fail_memory(tree->error);
}

/* Appends a node and pops the last TAKEN operands. The pointer is valid until the next node is
 * added. Returns NULL after a failure. */
static pt_node *add_node(pt_ast_builder *tree, pt_node_kind kind, size_t offset, size_t taken)
{
    pt_expression *expression = tree->expression;
    if (!PT_RESERVE(expression->nodes, expression->node_capacity, expression->node_count + 1) ||
        !PT_RESERVE(tree->operands, tree->operand_capacity, tree->operand_count + 1))
        pt_ast_fail_memory(tree);
    if (tree->status != PT_OK)
        return NULL;
    tree->operand_count -= taken;
    pt_node *node = &expression->nodes[expression->node_count++];
    *node = (pt_node){
        .kind = kind, .offset = offset, .first_child = PT_NO_NODE, .next_sibling = PT_NO_NODE};
    return node;
}

static void push_newest(pt_ast_builder *tree)
{
    tree->operands[tree->operand_count++] = (uint32_t)tree->expression->node_count - 1;
}

void pt_ast_add_constant(pt_ast_builder *tree, pt_cell value, size_t offset)
{
    pt_node *node = add_node(tree, PT_NODE_CONSTANT, offset, 0);
    if (!node)
        return;
    node->constant = value;
    node->type = value.kind == PT_CELL_TEXT      ? PT_STRING
                 : value.kind == PT_CELL_BOOLEAN ? PT_BOOLEAN
                                                 : PT_NUMBER;
    push_newest(tree);
}

static const pt_field *find_field(pt_suggestion *hint)
{
    static const pt_field *const tables[] = {pt_game_fields, pt_clock_game_fields, pt_ply_fields,
                                             pt_clock_ply_fields};
    for (size_t i = 0; i < PT_COUNT(tables); i++)
        for (const pt_field *field = tables[i]; field->name; field++)
            if (pt_text_is(hint->typed, field->name))
                return field;
    for (size_t i = 0; i < PT_COUNT(tables); i++)
        for (const pt_field *field = tables[i]; field->name; field++)
            pt_suggest(hint, field->name);
    return NULL;
}

static const pt_function *find_function(pt_text name)
{
    for (const pt_function *function = pt_functions; function->name; function++)
        if (pt_text_is(name, function->name))
            return function;
    return NULL;
}

static void fail_unknown_name(pt_ast_builder *tree, const char *what, const pt_suggestion *hint,
                              size_t offset)
{
    pt_text name = pt_excerpt(hint->typed);
    if (hint->best)
        pt_ast_fail(tree, offset, "there is no %s \"%.*s\"; did you mean %s?", what,
                    PT_TEXT_ARG(name), hint->best);
    else
        pt_ast_fail(tree, offset, "there is no %s \"%.*s\"; text goes in quotes, and %s", what,
                    PT_TEXT_ARG(name), "--list-fields shows the names");
}

static void fail_unknown_field(pt_ast_builder *tree, pt_suggestion *hint, size_t offset)
{
    const pt_function *function = find_function(hint->typed);
    if (function)
        pt_ast_fail(tree, offset, "this is a function: %s(%s)", function->name, function->usage);
    pt_suggest_tags(hint);
    fail_unknown_name(tree, "field", hint, offset);
}

static unsigned cost_of(const pt_field *field)
{
    if (field->needs == PT_NEEDS_TAGS || (field->depends & PT_DEPENDS_ON_OPENINGS))
        return field->needs == PT_NEEDS_TAGS ? 0 : COST_OF_OPENING;
    bool is_formatted = field->type == PT_STRING && !field->words;
    unsigned cost = field->needs == PT_NEEDS_MOVES ? COST_OF_MOVES : COST_OF_ANNOTATIONS;
    return is_formatted ? cost + COST_OF_FORMATTING : cost;
}

/* For the colour-swapped copy of an expression: changes the newest node, which is a field or a tag,
 * so that it gives the value that it would have in the mirrored game. */
static void swap_newest(pt_ast_builder *tree)
{
    pt_expression *expression = tree->expression;
    if (!expression->swaps_colors || tree->status != PT_OK)
        return;
    pt_node *node = &expression->nodes[expression->node_count - 1];
    pt_text name = node->field ? pt_text_of(node->field->name) : node->constant.text;
    const pt_function *swap = pt_color_swap_function(name, !node->field);
    if (swap) {
        expression->has_swapped = true;
        pt_ast_add_call(tree, swap, 1, node->offset);
    } else if (node->field) {
        const pt_field *other = pt_color_swap_field(node->field);
        expression->has_swapped |= other != node->field;
        node->field = other;
    } else {
        node->constant.text = pt_color_swap_tag(name, &expression->arena);
        expression->has_swapped |= node->constant.text.data != name.data;
    }
}

void pt_ast_add_name(pt_ast_builder *tree, pt_text name, size_t offset)
{
    if (pt_text_is(name, "true") || pt_text_is(name, "false")) {
        pt_ast_add_constant(tree, pt_cell_boolean(name.data[0] == 't'), offset);
        return;
    }
    pt_suggestion hint = {.typed = name};
    bool is_tag = pt_is_upper(name.data[0]);
    const pt_field *field = is_tag ? NULL : find_field(&hint);
    if (!is_tag && !field)
        fail_unknown_field(tree, &hint, offset);
    pt_node *node = add_node(tree, is_tag ? PT_NODE_TAG : PT_NODE_FIELD, offset, 0);
    if (!node)
        return;
    if (field) {
        node->field = field;
        node->type = field->type;
        node->needs = field->needs;
        node->depends = field->depends;
        node->cost = cost_of(field);
    } else {
        node->type = PT_TAG_VALUE;
        node->constant = pt_cell_text(pt_arena_copy(&tree->expression->arena, name));
    }
    push_newest(tree);
    swap_newest(tree);
}

const pt_function *pt_ast_find_function(pt_ast_builder *tree, pt_text name, size_t offset)
{
    const pt_function *found = find_function(name);
    pt_suggestion hint = {.typed = name};
    for (const pt_function *function = pt_functions; !found && function->name; function++)
        pt_suggest(&hint, function->name);
    if (!found)
        fail_unknown_name(tree, "function", &hint, offset);
    return found;
}

static pt_status compile_pattern(pt_expression *expression, pt_node *node, pt_text text,
                                 size_t *offset, pt_error *error)
{
    pt_pattern *pattern = pt_arena_alloc(&expression->arena, sizeof *pattern);
    node->pattern = pattern;
    pt_status status = pattern ? pt_pattern_parse(text, pattern, offset, error) : PT_ERR_MEMORY;
    if (status == PT_OK && expression->swaps_colors)
        pt_pattern_swap_colors(pattern);
    return status;
}

static pt_status compile_material(pt_expression *expression, pt_node *node, pt_text text,
                                  pt_error *error)
{
    pt_material_range *range = pt_arena_alloc(&expression->arena, sizeof *range);
    node->material = range;
    pt_status status = range ? pt_material_range_parse(text, range, error) : PT_ERR_MEMORY;
    if (status == PT_OK && expression->swaps_colors)
        *range = pt_material_range_swapped(range);
    return status;
}

static pt_status compile_position(const pt_expression *expression, pt_node *node, pt_text text,
                                  pt_error *error)
{
    pt_status status = pt_position_candidates(text, expression->read, &node->positions, error);
    for (size_t i = 0; expression->swaps_colors && i < node->positions.count; i++)
        pt_position_swap_colors(&node->positions.items[i]);
    return status;
}

/* Compiles TEXT as the kind of constant that the capital letter KIND stands for in pt_function's
 * ARGUMENT_TYPES. */
static pt_status compile_text(pt_expression *expression, pt_node *node, char kind, pt_text text,
                              size_t *offset, pt_error *error)
{
    if (kind == 'R') {
        node->cost += COST_OF_REGEX;
        return pt_regex_compile(text, &node->regex, offset, error);
    }
    if (kind == 'T') {
        node->constant = pt_cell_text(text);
        return PT_OK;
    }
    expression->has_swapped |= expression->swaps_colors;
    return kind == 'P'   ? compile_pattern(expression, node, text, offset, error)
           : kind == 'M' ? compile_material(expression, node, text, error)
                         : compile_position(expression, node, text, error);
}

/* Compiles ARGUMENT, which must be a constant, into NODE itself, and removes it from the tree. A
 * pattern or a regular expression is thus compiled once, and not at every ply. */
static void compile_constant_argument(pt_ast_builder *tree, pt_node *node, char kind,
                                      pt_node *argument)
{
    pt_cell value = argument->kind == PT_NODE_CONSTANT ? argument->constant : pt_cell_missing();
    if (value.kind != (kind == 'I' ? PT_CELL_INTEGER : PT_CELL_TEXT)) {
        pt_ast_fail(tree, argument->offset, "%s needs %s here", node->function->name,
                    kind == 'I' ? "a whole number" : "text in quotes");
        return;
    }
    argument->kind = PT_NODE_REMOVED;
    if (kind == 'I') {
        node->constant = value;
        return;
    }
    size_t offset = 0;
    pt_error cause;
    pt_status status = compile_text(tree->expression, node, kind, value.text, &offset, &cause);
    if (status == PT_ERR_MEMORY)
        pt_ast_fail_memory(tree);
    else if (status != PT_OK)
        pt_ast_fail(tree, argument->offset + 1 + offset, "%s", cause.message);
}

/* Checks GIVEN if it is a text constant that is compared with a field. */
static void check_constant(pt_ast_builder *tree, const pt_node *other, pt_node *given)
{
    const pt_field *field = pt_node_source(tree->expression->nodes, other)->field;
    pt_error cause;
    if (field && given->kind == PT_NODE_CONSTANT && given->type == PT_STRING &&
        pt_lint_constant(field, &given->constant.text, &tree->expression->arena, &cause) != PT_OK)
        pt_ast_fail(tree, given->offset, "%s", cause.message);
}

static void check_comparison(pt_ast_builder *tree, pt_node *node, pt_node *left, pt_node *right)
{
    pt_error cause;
    if (pt_lint_quotes(left, right, &cause) != PT_OK)
        pt_ast_fail(tree, right->offset, "%s", cause.message);
    if (left->type == PT_TAG_VALUE || right->type == PT_TAG_VALUE) {
        node->between_tags = left->type == right->type;
        return;
    }
    if ((left->type == PT_STRING) != (right->type == PT_STRING))
        pt_ast_fail(tree, right->offset, "%s",
                    left->type == PT_STRING
                        ? "text cannot be compared with a number; put this in quotes"
                        : "a number or a condition cannot be compared with text");
    check_constant(tree, left, right);
    check_constant(tree, right, left);
}

static void inherit(pt_node *node, const pt_node *child)
{
    node->needs |= child->needs;
    node->depends |= child->depends;
    node->cost = PT_MAX(node->cost, child->cost);
}

static pt_type type_of_call(const pt_ast_builder *tree, const pt_function *function,
                            const uint32_t *arguments, size_t count)
{
    const pt_node *nodes = tree->expression->nodes;
    if (function->result_type != '=')
        return function->result_type == 'b'   ? PT_BOOLEAN
               : function->result_type == 'n' ? PT_NUMBER
               : function->result_type == 's' ? PT_STRING
                                              : PT_TAG_VALUE;
    pt_type last = nodes[arguments[count - 1]].type;
    return count > 2 && nodes[arguments[count - 2]].type != last ? PT_TAG_VALUE : last;
}

void pt_ast_add_call(pt_ast_builder *tree, const pt_function *function, size_t count, size_t offset)
{
    pt_node *node = add_node(tree, PT_NODE_CALL, offset, count);
    if (!node)
        return;
    pt_node *nodes = tree->expression->nodes;
    const uint32_t *arguments = tree->operands + tree->operand_count;
    node->function = function;
    node->type = type_of_call(tree, function, arguments, count);
    node->offset = PT_MIN(offset, nodes[arguments[0]].offset);
    uint32_t *link = &node->first_child;
    for (size_t i = 0, last = strlen(function->argument_types) - 1; i < count; i++) {
        pt_node *argument = &nodes[arguments[i]];
        char kind = function->argument_types[PT_MIN(i, last)];
        if (pt_is_upper(kind)) {
            compile_constant_argument(tree, node, kind, argument);
            continue;
        }
        if (kind == 'n' && argument->type == PT_STRING)
            pt_ast_fail(tree, argument->offset, "%s needs a number, but this is text",
                        function->name);
        if (kind == 'c')
            check_comparison(tree, node, &nodes[arguments[0]], argument);
        inherit(node, argument);
        node->arity++;
        *link = arguments[i];
        link = &argument->next_sibling;
    }
    if (function->argument_types[0] == 'x' &&
        (function->argument_types[1] == 'c' || function->name[0] == '!'))
        pt_comparison_prepare(nodes, node);
    if (function->span != PT_SPAN_HERE)
        node->depends = (node->depends & ~(unsigned)PT_DEPENDS_ON_PLY) | PT_DEPENDS_ON_LINE;
    if (function->span != PT_SPAN_HERE || function->depends)
        inherit(node, &(pt_node){.needs = PT_NEEDS_MOVES,
                                 .depends = function->depends,
                                 .cost = COST_OF_MOVES});
    push_newest(tree);
    if (function->argument_types[0] == 'T')
        swap_newest(tree);
}

/* Merges two lists of siblings that are each sorted by cost, and returns the head. */
static uint32_t merge_by_cost(pt_node *nodes, uint32_t a, uint32_t b)
{
    uint32_t first = PT_NO_NODE;
    uint32_t *link = &first;
    while (a != PT_NO_NODE && b != PT_NO_NODE) {
        uint32_t *cheaper = nodes[b].cost < nodes[a].cost ? &b : &a;
        *link = *cheaper;
        link = &nodes[*cheaper].next_sibling;
        *cheaper = *link;
    }
    *link = a != PT_NO_NODE ? a : b;
    return first;
}

void pt_ast_add_chain(pt_ast_builder *tree, pt_node_kind kind)
{
    pt_node *node = add_node(tree, kind, SIZE_MAX, 2);
    if (!node)
        return;
    pt_node *nodes = tree->expression->nodes;
    node->type = PT_BOOLEAN;
    for (size_t i = 0; i < 2; i++) {
        uint32_t index = tree->operands[tree->operand_count + i];
        pt_node *child = &nodes[index];
        bool is_same_operator = child->kind == kind;
        inherit(node, child);
        node->offset = PT_MIN(node->offset, child->offset);
        node->arity += is_same_operator ? child->arity : 1;
        node->first_child =
            merge_by_cost(nodes, node->first_child, is_same_operator ? child->first_child : index);
        if (is_same_operator)
            child->kind = PT_NODE_REMOVED;
    }
    push_newest(tree);
}
