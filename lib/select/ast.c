#include "select/ast.h"

#include "base/utf8.h"
#include "select/lint.h"
#include "select/motif_names.h"
#include "select/operators.h"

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
    const pt_definitions *files = tree->expression->definitions;
    tree->status = files && files->count && offset >= PT_OFFSET_OF_FILES
                       ? pt_definitions_fail_at(files, offset - PT_OFFSET_OF_FILES, tree->error)
                       : pt_fail_at(tree->error, tree->source, offset);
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
                                             pt_clock_ply_fields, pt_search_fields};
    for (size_t i = 0; i < PT_COUNT(tables); i++)
        for (const pt_field *field = tables[i]; field->name; field++)
            if (pt_text_is(hint->typed, field->name))
                return field;
    for (size_t i = 0; i < PT_COUNT(tables); i++)
        for (const pt_field *field = tables[i]; field->name; field++)
            pt_suggest(hint, field->name);
    return NULL;
}

static const pt_function *const function_tables[] = {pt_functions, pt_search_functions};

static const pt_function *find_function(pt_text name)
{
    for (size_t i = 0; i < PT_COUNT(function_tables); i++)
        for (const pt_function *function = function_tables[i]; function->name; function++)
            if (pt_text_is(name, function->name))
                return function;
    return NULL;
}

bool pt_ast_knows_name(pt_text name, bool is_call)
{
    return is_call ? find_function(name) != NULL
                   : pt_is_upper(name.data[0]) || find_field(&(pt_suggestion){.typed = name});
}

static void suggest_definitions(const pt_ast_builder *tree, pt_suggestion *hint)
{
    const pt_definitions *files = tree->expression->definitions;
    for (size_t i = 0; files && i < files->count; i++)
        if (files->items[i].kind == PT_DEFINES_NAME &&
            !pt_text_is(hint->typed, files->items[i].name))
            pt_suggest(hint, files->items[i].name);
}

static void fail_unknown_name(pt_ast_builder *tree, const char *what, pt_suggestion *hint,
                              size_t offset)
{
    const pt_definitions *files = tree->expression->definitions;
    pt_text name = pt_excerpt(hint->typed);
    suggest_definitions(tree, hint);
    if (files && pt_definitions_find(files, files->count, PT_DEFINES_NAME, hint->typed))
        pt_ast_fail(tree, offset, "%.*s can be used only after its definition", PT_TEXT_ARG(name));
    else if (pt_motif_check_name(files, hint->typed, NULL) == PT_OK)
        pt_ast_fail(tree, offset, "this is a motif; write motif(\"%.*s\")", PT_TEXT_ARG(name));
    else if (hint->best)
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
        return field->needs == PT_NEEDS_TAGS ? 0 : PT_COST_OF_OPENING;
    bool is_formatted = field->type == PT_STRING && !field->words;
    unsigned cost = field->needs == PT_NEEDS_MOVES ? PT_COST_OF_MOVES : PT_COST_OF_ANNOTATIONS;
    return is_formatted ? cost + PT_COST_OF_FORMATTING : cost;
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

/* The same for the second half of mirror(), where the newest node has the value of FIELD. */
static void mirror_newest(pt_ast_builder *tree, const pt_field *field, size_t offset)
{
    const pt_function *mirror = pt_mirror_function(field);
    if (mirror)
        pt_ast_add_call(tree, mirror, 1, offset);
    else if (strstr(field->name, "fen") || strstr("epd key", field->name))
        pt_ast_fail(tree, offset, "%s cannot be mirrored; use has()", field->name);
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
    if (field && tree->expression->mirrors_files)
        mirror_newest(tree, field, offset);
}

const pt_function *pt_ast_find_function(pt_ast_builder *tree, pt_text name, size_t offset)
{
    const pt_function *found = find_function(name);
    pt_suggestion hint = {.typed = name};
    for (size_t i = 0; !found && i < PT_COUNT(function_tables); i++)
        for (const pt_function *function = function_tables[i]; function->name; function++)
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
    if (!pattern)
        return PT_ERR_MEMORY;
    pt_status status = node->function == &pt_pattern_as_set
                           ? pt_pattern_parse_set(text, pattern, offset, error)
                           : pt_pattern_parse(text, pattern, offset, error);
    if (status == PT_OK && expression->swaps_colors)
        pt_pattern_swap_colors(pattern);
    if (status == PT_OK && expression->mirrors_files)
        pt_pattern_mirror(pattern);
    return status;
}

/* For own() and enemy(): compiles one pattern for White's moves, in which the pieces have COLOR,
 * and one for Black's. Swapping the colours of the game changes neither. */
static pt_status compile_relative_pattern(pt_expression *expression, pt_node *node, pt_text text,
                                          pt_color color, size_t *offset, pt_error *error)
{
    pt_pattern *patterns = pt_arena_alloc(&expression->arena, 2 * sizeof *patterns);
    node->pattern = patterns;
    pt_status status = patterns ? pt_pattern_parse(text, patterns, offset, error) : PT_ERR_MEMORY;
    if (status != PT_OK)
        return status;
    pt_pattern_set_color(patterns, color);
    if (expression->mirrors_files)
        pt_pattern_mirror(patterns);
    patterns[PT_BLACK] = patterns[PT_WHITE];
    pt_pattern_swap_colors(&patterns[PT_BLACK]);
    return PT_OK;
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
    if (expression->mirrors_files)
        return pt_fail(error, PT_ERR_SYNTAX, "a whole position cannot be mirrored; use has()");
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
        node->cost += PT_COST_OF_REGEX;
        return pt_regex_compile(text, &node->regex, offset, error);
    }
    if (kind == 'T') {
        node->constant = pt_cell_text(text);
        return PT_OK;
    }
    if (kind == 'N') {
        node->motif = pt_motif_named(text);
        pt_status status =
            node->motif ? PT_OK : pt_motif_check_name(expression->definitions, text, error);
        return node->motif || status != PT_OK
                   ? status
                   : pt_fail(error, PT_ERR_SYNTAX, "a motif can be used only after its definition");
    }
    if (kind == 'W' || kind == 'B')
        return compile_relative_pattern(expression, node, text, kind == 'W' ? PT_WHITE : PT_BLACK,
                                        offset, error);
    pt_expression_note_squares(expression);
    return kind == 'P'   ? compile_pattern(expression, node, text, offset, error)
           : kind == 'M' ? compile_material(expression, node, text, error)
                         : compile_position(expression, node, text, error);
}

void pt_ast_compile_constant(pt_ast_builder *tree, pt_node *node, char kind, pt_node *argument)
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
    node->nesting = PT_MAX(node->nesting, child->nesting);
    node->loops = PT_MAX(node->loops, child->loops);
}

static pt_type type_of_call(const pt_ast_builder *tree, const pt_function *function,
                            const uint32_t *arguments, size_t count)
{
    const pt_node *nodes = tree->expression->nodes;
    if (function->result_type != '=')
        return function->result_type == 'b'   ? PT_BOOLEAN
               : function->result_type == 'n' ? PT_NUMBER
               : function->result_type == 's' ? PT_STRING
               : function->result_type == 'q' ? PT_SQUARES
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
    node->function = function = pt_ast_prepare_sets(tree, function, arguments, count);
    node->type = type_of_call(tree, function, arguments, count);
    node->offset = PT_MIN(offset, nodes[arguments[0]].offset);
    uint32_t *link = &node->first_child;
    for (size_t i = 0, last = strlen(function->argument_types) - 1; i < count; i++) {
        pt_node *argument = &nodes[arguments[i]];
        char kind = function->argument_types[PT_MIN(i, last)];
        if (pt_is_upper(kind)) {
            pt_ast_compile_constant(tree, node, kind, argument);
            continue;
        }
        if (kind == 'n' && argument->type == PT_STRING)
            pt_ast_fail(tree, argument->offset, "%s needs a number, but this is text",
                        function->name);
        if (kind == 'b')
            pt_ast_check_condition(tree, argument);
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
                                 .cost = PT_COST_OF_MOVES});
    pt_ast_finish_call(tree, node);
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
        for (size_t ahead = 0; ahead < PT_LOOKAHEAD; ahead++) {
            pt_bitboard *excluded = &node->excluded_targets[ahead];
            *excluded = i && kind == PT_NODE_OR ? *excluded & child->excluded_targets[ahead]
                                                : *excluded | child->excluded_targets[ahead];
        }
        node->arity += is_same_operator ? child->arity : 1;
        node->first_child =
            merge_by_cost(nodes, node->first_child, is_same_operator ? child->first_child : index);
        if (is_same_operator)
            child->kind = PT_NODE_REMOVED;
    }
    push_newest(tree);
}
