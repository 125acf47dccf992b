/* The parser of expressions. It is an operator-precedence (shunting-yard) parser: operators and
 * open brackets wait on a stack until their operands are complete. It expands a defined name as a
 * macro, by reading the text of the definition as if that stood in brackets. */
#include <stdlib.h>

#include "select/ast.h"
#include "select/move_pattern.h"
#include "select/operators.h"
#include "select/tokenizer.h"

enum {
    MAX_EXPANDED_SIZE = 256 << 10
};

typedef struct token {
    pt_lexeme_kind kind;
    pt_text text;
    size_t offset;
} token;

/* An entry of the operator stack: an operator that waits for its last operand, or an open
 * bracket. */
typedef struct pending {
    const pt_operator *op;       /* NULL for a bracket */
    const pt_function *function; /* NULL for a bracket that only groups */
    size_t first_operand;
    size_t offset;
    bool is_expansion; /* the end of the innermost expansion closes it */
} pending;

/* A part of the source or of a definition. SCOPE is the index of the expansion in which it was
 * written, which gives its names their meaning. */
typedef struct fragment {
    pt_text text;
    size_t scope;
} fragment;

/* Text that is being read: the source, a definition, an argument that takes the place of a
 * parameter, or the argument of a symmetry. */
typedef struct expansion {
    fragment whole;
    pt_text rest;
    size_t offset; /* of its use */

    const pt_definition *definition;
    bool is_built_in;
    fragment arguments[PT_MAX_PARAMETERS];

    bool *symmetry; /* the member of the expression that is inverted for a second reading */
    bool is_second_reading, had_swapped;
} expansion;

typedef struct parser {
    pt_ast_builder tree;
    pending *stack;
    size_t count, capacity;
    size_t depth;
    expansion *expansions; /* the first is the source */
    size_t expansion_count, expansion_capacity;
    size_t expanded_size;
    pt_definitions built_in; /* loaded when a name is not found elsewhere */
} parser;

static expansion *innermost(const parser *p)
{
    return &p->expansions[p->expansion_count - 1];
}

static const expansion *current_scope(const parser *p)
{
    return &p->expansions[innermost(p)->whole.scope];
}

/* An error in a built-in definition is shown where the user wrote its name. */
static size_t offset_of(const parser *p, const char *place)
{
    const expansion *scope = current_scope(p);
    const pt_definition *definition = scope->definition;
    if (!definition)
        return (size_t)(place - p->tree.source.data);
    return scope->is_built_in
               ? scope->offset
               : PT_OFFSET_OF_FILES + definition->offset + (size_t)(place - definition->file.data);
}

static token peek(parser *p)
{
    pt_text rest = innermost(p)->rest;
    pt_lexeme next = pt_lexeme_take(&rest);
    size_t offset = offset_of(p, next.text.data);
    if (next.kind == PT_LEXEME_OPEN_QUOTE)
        pt_ast_fail(&p->tree, offset, "this quote is not closed");
    return (token){next.kind, next.text, offset};
}

static token take_token(parser *p)
{
    token next = peek(p);
    pt_lexeme_take(&innermost(p)->rest);
    return next;
}

static bool take(parser *p, const char *spelling)
{
    return pt_lexeme_take_if(&innermost(p)->rest, spelling);
}

static void fail_unexpected(parser *p, const token *found, const char *needed)
{
    static const char *const common_mistakes[][2] = {
        {"=", "=="},  {"&&", "and"},  {"||", "or"}, {"!", "not"}, {"AND", "and"},
        {"OR", "or"}, {"NOT", "not"}, {"=~", "~"},  {"IN", "in"},
    };
    for (size_t i = 0; i < PT_COUNT(common_mistakes); i++)
        if (pt_text_is(found->text, common_mistakes[i][0]))
            pt_ast_fail(&p->tree, found->offset, "write %s for %s", common_mistakes[i][1],
                        common_mistakes[i][0]);
    if (found->kind == PT_LEXEME_END)
        pt_ast_fail(&p->tree, found->offset, "%s is needed, but the expression ends", needed);
    else
        pt_ast_fail(&p->tree, found->offset, "%s is needed, not %.*s", needed,
                    PT_TEXT_ARG(pt_excerpt(found->text)));
}

/* Brackets and prefix operators count towards PT_MAX_EXPRESSION_DEPTH. */
static bool adds_depth(const pending *item)
{
    return !item->op || item->function->argument_types[1] == '\0';
}

/* Pushes ITEM on the operator stack. The last TAKEN operands already belong to it. */
static void open_item(parser *p, pending item, size_t taken)
{
    item.first_operand = p->tree.operand_count - taken;
    p->depth += adds_depth(&item);
    if (p->depth > PT_MAX_EXPRESSION_DEPTH)
        pt_ast_fail(&p->tree, item.offset, "the expression is more than %d deep",
                    PT_MAX_EXPRESSION_DEPTH);
    else if (PT_RESERVE(p->stack, p->capacity, p->count + 1))
        p->stack[p->count++] = item;
    else
        pt_ast_fail_memory(&p->tree);
}

/* Pops the top of the operator stack and builds its node. */
static void close_item(parser *p)
{
    const pending *item = &p->stack[--p->count];
    const pt_function *function = item->function;
    size_t count = p->tree.operand_count - item->first_operand;
    p->depth -= adds_depth(item);
    if (!function)
        return;
    bool is_complete = count == strlen(function->argument_types) ||
                       function == &pt_in_list.function || function->argument_types[0] == 'z';
    if (item->op && !function->call)
        pt_ast_add_chain(&p->tree,
                         item->op->precedence == PT_PRECEDENCE_AND ? PT_NODE_AND : PT_NODE_OR);
    else if (is_complete)
        pt_ast_add_call(&p->tree, function, count, item->offset);
    else if (item->op)
        pt_ast_fail(&p->tree, item->offset, "in needs a range such as 1..5, or a list in [ ]");
    else
        pt_ast_fail(&p->tree, item->offset, "this function is called as %s(%s)", function->name,
                    function->usage);
}

/* Pops the operators of at least this PRECEDENCE. Returns the new top of the stack, or NULL. */
static const pending *close_operators(parser *p, pt_precedence precedence)
{
    while (p->tree.status == PT_OK && p->count && p->stack[p->count - 1].op &&
           p->stack[p->count - 1].op->precedence >= precedence)
        close_item(p);
    return p->count ? &p->stack[p->count - 1] : NULL;
}

/* A backslash escapes a quote or another backslash. Before any other character it is kept, so that
 * \d and \b work in regular expressions. */
static pt_cell string_value(parser *p, pt_text quoted)
{
    char *text = pt_arena_alloc(&p->tree.expression->arena, quoted.size);
    size_t size = 0;
    for (size_t i = 1; text && i + 1 < quoted.size; i++) {
        char after = quoted.data[i + 1];
        i += quoted.data[i] == '\\' && (after == '\\' || after == quoted.data[0]);
        text[size++] = quoted.data[i];
    }
    if (!text)
        pt_ast_fail_memory(&p->tree);
    return pt_cell_text((pt_text){text, size});
}

static pt_cell number_value(parser *p, const token *number)
{
    double value = 0;
    if (!pt_text_to_number(number->text, &value) || value >= 1e15) {
        pt_ast_fail(&p->tree, number->offset, "this number is too large");
        return pt_cell_missing();
    }
    return value == floor(value) ? pt_cell_integer((int64_t)value) : pt_cell_trimmed(value, 9);
}

/* Opens a bracket, and goes on to read the text of ITEM. */
static void begin_expansion(parser *p, expansion item)
{
    p->expanded_size += (item.whole.text.size + 1) * (item.symmetry ? 2 : 1);
    if (p->expanded_size > MAX_EXPANDED_SIZE)
        pt_ast_fail(
            &p->tree, item.offset,
            "with its definitions and symmetries, the expression has more than %d KiB of text",
            MAX_EXPANDED_SIZE >> 10);
    open_item(p, (pending){.offset = item.offset, .is_expansion = true}, 0);
    if (!PT_RESERVE(p->expansions, p->expansion_capacity, p->expansion_count + 1))
        pt_ast_fail_memory(&p->tree);
    item.rest = item.whole.text;
    if (p->tree.status == PT_OK)
        p->expansions[p->expansion_count++] = item;
}

/* Ends the innermost expansion at its last token END. A symmetry is read a second time, and its two
 * readings are joined by "or". Returns whether a value is expected. */
static bool end_expansion(parser *p, const token *end)
{
    pt_expression *expression = p->tree.expression;
    const pending *open = close_operators(p, PT_PRECEDENCE_OR);
    if (!open || !open->is_expansion)
        fail_unexpected(p, end, "an operator or )");
    if (p->tree.status != PT_OK)
        return false;
    expansion *item = innermost(p);
    pt_node *value = &expression->nodes[expression->node_count - 1];
    if (item->symmetry) {
        pt_ast_check_condition(&p->tree, value);
        *item->symmetry = !*item->symmetry;
        item->is_second_reading = !item->is_second_reading;
        item->rest = item->whole.text;
        if (item->is_second_reading)
            return true;
        pt_ast_add_chain(&p->tree, PT_NODE_OR);
        if (item->symmetry == &expression->swaps_colors)
            expression->has_swapped = item->had_swapped;
    } else if (item->definition && item->definition->kind == PT_DEFINES_MOTIF &&
               (value->depends & PT_DEPENDS_ON_PLY)) {
        value->depends |= PT_IS_DRAWN | PT_STARTS_WITH_MOVE;
    }
    close_item(p);
    p->expansion_count--;
    return false;
}

/* Skips the arguments of a call, after its "(", and stores the text of each in ARGUMENTS. Fails
 * unless there are COUNT of them. */
static void take_arguments(parser *p, const token *name, fragment *arguments, size_t count)
{
    expansion *reading = innermost(p);
    const char *start = reading->rest.data;
    size_t found = 0;
    for (int depth = 1; depth && p->tree.status == PT_OK;) {
        token next = take_token(p);
        depth += pt_lexeme_nesting((pt_lexeme){next.kind, next.text});
        if (next.kind == PT_LEXEME_END || (!depth && !pt_text_is(next.text, ")")))
            fail_unexpected(p, &next, "an operator or )");
        if (depth && (depth > 1 || !pt_text_is(next.text, ",")))
            continue;
        if (found < count)
            arguments[found] =
                (fragment){pt_text_between(start, next.text.data), reading->whole.scope};
        found++;
        start = reading->rest.data;
    }
    if (found != count)
        pt_ast_fail(&p->tree, name->offset, "%.*s takes %zu argument%s", PT_TEXT_ARG(name->text),
                    count, pt_plural(count));
}

/* Looks for NAME among the user's definitions, and then, unless IS_KNOWN says that it is a field or
 * a function, among the built-in ones. Only those before the current definition count. */
static expansion find_definition(parser *p, pt_definition_kind kind, pt_text name, bool is_known)
{
    const expansion *scope = current_scope(p);
    const pt_definitions *users = p->tree.expression->definitions;
    expansion found = {.whole.scope = p->expansion_count};
    if (users && !scope->is_built_in)
        found.definition = pt_definitions_find(
            users, scope->definition ? (size_t)(scope->definition - users->items) : users->count,
            kind, name);
    if (!found.definition && !is_known) {
        if (!p->built_in.count && p->tree.status == PT_OK)
            p->tree.status = pt_definitions_add_built_in(&p->built_in, p->tree.error);
        size_t count = scope->is_built_in ? (size_t)(scope->definition - p->built_in.items)
                                          : p->built_in.count;
        found.definition = pt_definitions_find(&p->built_in, count, kind, name);
        found.is_built_in = true;
    }
    if (found.definition)
        found.whole.text = found.definition->body;
    return found;
}

/* If NAME is a parameter or a defined name, begins to read what it stands for. */
static bool expand_name(parser *p, const token *name, bool is_call)
{
    const expansion *scope = current_scope(p);
    for (size_t i = 0; !is_call && scope->definition && i < scope->definition->parameter_count;
         i++) {
        if (pt_text_equal(name->text, scope->definition->parameters[i])) {
            begin_expansion(p, (expansion){.whole = scope->arguments[i], .offset = name->offset});
            return true;
        }
    }
    bool is_known = pt_ast_knows_name(name->text, is_call);
    expansion item = find_definition(p, PT_DEFINES_NAME, name->text, is_known);
    size_t count = item.definition ? item.definition->parameter_count : 0;
    if (!item.definition || (is_known && is_call != (count > 0)))
        return false;
    if (is_call)
        take_arguments(p, name, item.arguments, count);
    else if (count)
        pt_ast_fail(&p->tree, name->offset, "%s needs its arguments in ( )", item.definition->name);
    item.offset = name->offset;
    begin_expansion(p, item);
    return true;
}

/* If CALL is motif() with the name of a definition, begins to read that in place of the call. */
static bool expand_motif(parser *p, const pending *call)
{
    pt_expression *expression = p->tree.expression;
    const pt_node *name = &expression->nodes[expression->node_count - 1];
    if (!call->function || call->function->argument_types[0] != 'N' ||
        p->tree.operand_count != call->first_operand + 1 || name->kind != PT_NODE_CONSTANT ||
        name->type != PT_STRING)
        return false;
    expansion item = find_definition(p, PT_DEFINES_MOTIF, name->constant.text, false);
    if (!item.definition)
        return false;
    item.offset = call->offset;
    expression->node_count--;
    p->tree.operand_count--;
    p->count--;
    p->depth--;
    begin_expansion(p, item);
    return true;
}

/* Parses the start of a call, after its "(". */
static void open_call(parser *p, const token *name)
{
    pt_expression *expression = p->tree.expression;
    const pt_function *function = pt_ast_find_function(&p->tree, name->text, name->offset);
    if (!function || function->argument_types[0] != 'y') {
        open_item(p, (pending){.function = function, .offset = name->offset}, 0);
        return;
    }
    expansion item = {.offset = name->offset,
                      .symmetry = pt_text_is(name->text, "mirror") ? &expression->mirrors_files
                                                                   : &expression->swaps_colors,
                      .had_swapped = expression->has_swapped};
    take_arguments(p, name, &item.whole, 1);
    begin_expansion(p, item);
}

/* Parses a token where a value is expected. Returns whether a value is still expected, as after "("
 * or "not". */
static bool take_operand(parser *p)
{
    token next = take_token(p);
    const pt_operator *prefix = pt_operator_named(next.text, true);
    bool is_name = next.kind == PT_LEXEME_WORD && !prefix && !pt_operator_named(next.text, false);
    bool is_call = is_name && take(p, "(");
    if (is_name && expand_name(p, &next, is_call))
        return true;
    if (prefix) {
        open_item(p, (pending){prefix, &prefix->function, .offset = next.offset}, 0);
    } else if (pt_text_is(next.text, "(")) {
        open_item(p, (pending){.offset = next.offset}, 0);
    } else if (is_call) {
        open_call(p, &next);
    } else {
        if (is_name)
            pt_ast_add_name(&p->tree, next.text, next.offset);
        else if (next.kind == PT_LEXEME_NUMBER)
            pt_ast_add_constant(&p->tree, number_value(p, &next), next.offset);
        else if (next.kind == PT_LEXEME_STRING)
            pt_ast_add_constant(&p->tree, string_value(p, next.text), next.offset);
        else
            fail_unexpected(p, &next, "a field or a value");
        return false;
    }
    return true;
}

static void take_infix(parser *p, const pt_operator *op, size_t offset)
{
    const pending *open = close_operators(p, op->precedence + 1);
    if (op->precedence == PT_PRECEDENCE_COMPARISON && open && open->op &&
        open->op->precedence == op->precedence)
        pt_ast_fail(&p->tree, offset, "comparisons cannot be chained; use \"and\" or \"in A..B\"");
    close_operators(p, op->precedence);
    if (op == &pt_in_range && take(p, "["))
        open_item(p, (pending){.function = &pt_in_list.function, .offset = offset}, 1);
    else
        open_item(p, (pending){op, &op->function, .offset = offset}, 1);
}

static void take_dots(parser *p, const token *dots)
{
    const pending *open = close_operators(p, PT_PRECEDENCE_SUM);
    if (!open || open->op != &pt_in_range || p->tree.operand_count - open->first_operand != 2)
        pt_ast_fail(&p->tree, dots->offset, "a range can only come after \"in\"");
}

/* Parses the token after a value. Returns whether another value is expected. */
static bool take_operator(parser *p, const token *next)
{
    const pt_operator *op = pt_operator_named(next->text, false);
    take_token(p);
    if (op) {
        take_infix(p, op, next->offset);
        return true;
    }
    if (pt_text_is(next->text, "..")) {
        take_dots(p, next);
        return true;
    }
    const pending *open = close_operators(p, PT_PRECEDENCE_OR);
    bool is_list = open && open->function == &pt_in_list.function;
    if (open && open->function && pt_text_is(next->text, ","))
        return true;
    open = open && open->is_expansion ? NULL : open;
    bool closes = open && p->tree.status == PT_OK && pt_text_is(next->text, is_list ? "]" : ")");
    if (closes && expand_motif(p, open))
        return true;
    if (closes)
        close_item(p);
    else
        fail_unexpected(p, next,
                        !open     ? "an operator"
                        : is_list ? "a comma or ]"
                                  : "an operator or )");
    return false;
}

static bool has_open_bracket(const parser *p)
{
    for (size_t i = p->count; i--;)
        if (!p->stack[i].op)
            return true;
    return false;
}

static void parse(parser *p, bool in_list)
{
    for (bool expects_value = true; p->tree.status == PT_OK;) {
        if (expects_value) {
            expects_value = take_operand(p);
            continue;
        }
        token next = peek(p);
        if (next.kind == PT_LEXEME_END && p->expansion_count > 1) {
            expects_value = end_expansion(p, &next);
            continue;
        }
        bool may_end = next.kind == PT_LEXEME_END ||
                       (in_list && (pt_text_is(next.text, ",") || pt_text_is(next.text, ":")));
        if (may_end && !has_open_bracket(p))
            break;
        expects_value = take_operator(p, &next);
    }
    close_operators(p, PT_PRECEDENCE_OR);
}

/* Parses the text of FIRST, and returns how much of it is left. */
static size_t parse_source(parser *p, expansion first, bool in_list)
{
    if (!PT_RESERVE(p->expansions, p->expansion_capacity, 1)) {
        pt_ast_fail_memory(&p->tree);
        return 0;
    }
    p->expansions[p->expansion_count++] = first;
    parse(p, in_list);
    pt_text rest = p->expansions[0].rest;
    pt_lexeme next = pt_lexeme_take(&rest);
    return next.text.size + rest.size;
}

static void free_parser(parser *p)
{
    free(p->stack);
    free(p->tree.operands);
    free(p->expansions);
    pt_definitions_free(&p->built_in);
}

pt_status pt_definition_check(const pt_definitions *definitions, const pt_definition *definition,
                              const pt_read_options *read, pt_error *error)
{
    pt_expression expression = {.read = read, .definitions = definitions};
    parser p = {.tree = {.expression = &expression, .error = error}};
    parse_source(&p, (expansion){.rest = definition->body, .definition = definition}, false);
    free_parser(&p);
    pt_expression_free(&expression);
    return p.tree.status;
}

/* A list prints its values, so a set becomes the names of its squares there. */
static void finish_root(pt_ast_builder *tree, bool in_list)
{
    const pt_node *root = pt_expression_root(tree->expression);
    if (root->depends & PT_DEPENDS_ON_IT)
        pt_ast_fail(tree, root->offset, "\"it\" can be used only in the test of where()");
    else if (in_list && root->type == PT_SQUARES)
        pt_ast_add_call(tree, &pt_set_as_text, 1, root->offset);
}

/* Whether SOURCE is a list of moves that begins with one to a square. "Bxh7+ Kxh7" would otherwise
 * be the sum of two tags, and would match nothing. */
static bool is_list_of_moves(pt_text source)
{
    pt_text rest = pt_text_trim(source);
    pt_move_pattern first;
    return pt_move_pattern_take(&rest, &first, NULL) == PT_OK && !pt_more_than_one(first.to) &&
           pt_move_patterns_check(source, &(size_t){0}, NULL) == PT_OK;
}

pt_status pt_expression_compile(pt_expression *expression, pt_text source, size_t *offset,
                                bool in_list, pt_openings *openings, pt_error *error)
{
    if (source.size > PT_MAX_EXPRESSION_SIZE)
        return pt_fail(error, PT_ERR_SYNTAX, "the expression has more than %d KiB of text",
                       PT_MAX_EXPRESSION_SIZE >> 10);
    parser p = {.tree = {.expression = expression, .source = source, .error = error}};
    if (!in_list && is_list_of_moves(source))
        pt_ast_fail(&p.tree, 0, "write moves as seq(\"%.*s\")", PT_TEXT_ARG(pt_excerpt(source)));
    *offset = source.size -
              parse_source(&p, (expansion){.rest = pt_text_after(source, *offset)}, in_list);
    if (p.tree.status == PT_OK)
        finish_root(&p.tree, in_list);
    free_parser(&p);
    if (p.tree.status != PT_OK)
        return p.tree.status;
    if (expression->arena.failed || !pt_expression_emit_code(expression))
        return pt_fail_memory(error);
    if (!(pt_expression_root(expression)->depends & PT_DEPENDS_ON_OPENINGS))
        return PT_OK;
    if (!openings)
        return pt_fail(error, PT_ERR_USAGE, "there is no table of openings here");
    expression->openings = openings;
    return pt_openings_load(openings, error);
}
