/* The tokenizer and parser of expressions. It is an operator-precedence (shunting-yard) parser:
 * operators and open brackets wait on a stack until their operands are complete. */
#include <stdlib.h>

#include "base/utf8.h"
#include "select/ast.h"
#include "select/operators.h"

typedef enum token_kind {
    TOKEN_END,
    TOKEN_NUMBER,
    TOKEN_STRING,
    TOKEN_WORD,
    TOKEN_SYMBOL
} token_kind;

typedef struct token {
    token_kind kind;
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
} pending;

typedef struct parser {
    pt_ast_builder tree;
    size_t at;
    pending *stack;
    size_t count, capacity;
    size_t depth;
} parser;

static bool is_word_char(char c)
{
    return pt_is_letter(c) || pt_is_digit(c) || c == '_';
}

static size_t span_of(pt_text text, size_t from, bool (*belongs)(char))
{
    while (from < text.size && belongs(text.data[from]))
        from++;
    return from;
}

static size_t number_size(pt_text text)
{
    size_t size = span_of(text, 0, pt_is_digit);
    bool has_fraction =
        size + 1 < text.size && text.data[size] == '.' && pt_is_digit(text.data[size + 1]);
    return has_fraction ? span_of(text, size + 1, pt_is_digit) : size;
}

/* The size of the string at the start of TEXT, including both quotes; 0 if it is not closed. */
static size_t string_size(pt_text text)
{
    for (size_t i = 1; i < text.size; i += text.data[i] == '\\' ? 2 : 1)
        if (text.data[i] == text.data[0])
            return i + 1;
    return 0;
}

static size_t symbol_size(pt_text text)
{
    static const char *const pairs[] = {"==", "!=", "<=", ">=", "!~", "..", "&&", "||", "=~"};
    for (size_t i = 0; i < PT_COUNT(pairs); i++)
        if (pt_text_starts(text, pairs[i]))
            return 2;
    pt_text rest = text;
    pt_utf8_take(&rest);
    return text.size - rest.size;
}

static token peek(parser *p)
{
    p->at = span_of(p->tree.source, p->at, pt_is_space);
    pt_text rest = pt_text_after(p->tree.source, p->at);
    token next = {TOKEN_END, {rest.data, 0}, p->at};
    if (!rest.size)
        return next;
    if (number_size(rest)) {
        next.kind = TOKEN_NUMBER;
        next.text.size = number_size(rest);
    } else if (is_word_char(rest.data[0])) {
        next.kind = TOKEN_WORD;
        next.text.size = span_of(rest, 0, is_word_char);
    } else if (rest.data[0] == '"' || rest.data[0] == '\'') {
        next.text.size = string_size(rest);
        next.kind = next.text.size ? TOKEN_STRING : TOKEN_END;
        if (!next.text.size)
            pt_ast_fail(&p->tree, p->at, "this quote is not closed");
    } else {
        next.kind = TOKEN_SYMBOL;
        next.text.size = symbol_size(rest);
    }
    return next;
}

static bool take(parser *p, const char *spelling)
{
    token next = peek(p);
    bool found = pt_text_is(next.text, spelling);
    p->at += found ? next.text.size : 0;
    return found;
}

static void fail_unexpected(parser *p, const token *found, const char *needed)
{
    static const char *const common_mistakes[][2] = {
        {"=", "=="},    {"&&", "and"}, {"&", "and"},   {"||", "or"}, {"|", "or"},  {"!", "not"},
        {"AND", "and"}, {"OR", "or"},  {"NOT", "not"}, {"=~", "~"},  {"IN", "in"},
    };
    for (size_t i = 0; i < PT_COUNT(common_mistakes); i++)
        if (pt_text_is(found->text, common_mistakes[i][0]))
            pt_ast_fail(&p->tree, found->offset, "write %s for %s", common_mistakes[i][1],
                        common_mistakes[i][0]);
    if (found->kind == TOKEN_END)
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
    bool is_complete =
        count == strlen(function->argument_types) || function == &pt_in_list.function;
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

/* Parses a token where a value is expected. Returns whether a value is still expected, as after "("
 * or "not". */
static bool take_operand(parser *p)
{
    token next = peek(p);
    p->at += next.text.size;
    const pt_operator *prefix = pt_operator_named(next.text, true);
    bool is_name = next.kind == TOKEN_WORD && !prefix && !pt_operator_named(next.text, false);
    if (prefix) {
        open_item(p, (pending){prefix, &prefix->function, .offset = next.offset}, 0);
    } else if (pt_text_is(next.text, "(")) {
        open_item(p, (pending){.offset = next.offset}, 0);
    } else if (is_name && take(p, "(")) {
        const pt_function *function = pt_ast_find_function(&p->tree, next.text, next.offset);
        open_item(p, (pending){.function = function, .offset = next.offset}, 0);
    } else {
        if (is_name)
            pt_ast_add_name(&p->tree, next.text, next.offset);
        else if (next.kind == TOKEN_NUMBER)
            pt_ast_add_constant(&p->tree, number_value(p, &next), next.offset);
        else if (next.kind == TOKEN_STRING)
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
    p->at += next->text.size;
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
    if (open && p->tree.status == PT_OK && pt_text_is(next->text, is_list ? "]" : ")"))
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
        bool may_end = next.kind == TOKEN_END ||
                       (in_list && (pt_text_is(next.text, ",") || pt_text_is(next.text, ":")));
        if (may_end && !has_open_bracket(p))
            break;
        expects_value = take_operator(p, &next);
    }
    close_operators(p, PT_PRECEDENCE_OR);
}

pt_status pt_expression_compile(pt_expression *expression, pt_text source, size_t *offset,
                                bool in_list, pt_openings *openings, pt_error *error)
{
    if (source.size > PT_MAX_EXPRESSION_SIZE)
        return pt_fail(error, PT_ERR_SYNTAX, "the expression has more than %d KiB of text",
                       PT_MAX_EXPRESSION_SIZE >> 10);
    parser p = {.tree = {.expression = expression, .source = source, .error = error},
                .at = *offset};
    parse(&p, in_list);
    free(p.stack);
    free(p.tree.operands);
    *offset = p.at;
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
