#include "select/columns.h"

#include <stdlib.h>

#include "game/termination.h"
#include "game/time_control.h"
#include "select/expression.h"
#include "select/tokenizer.h"

typedef struct pt_column {
    pt_expression expression;
    bool reverse;
} column;

/* Removes "NAME=" from the front of *REST and returns NAME. Returns empty text if there is none, as
 * in "year == 1990". */
static pt_text take_name(pt_text *rest)
{
    size_t size = 0;
    while (size < rest->size && !strchr("=,:()[]<>!~\"'", rest->data[size]))
        size++;
    pt_text after = pt_text_after(*rest, size);
    pt_text name = pt_text_trim((pt_text){rest->data, size});
    if (!name.size || !pt_text_take(&after, "=") || pt_text_starts(after, "=") ||
        pt_text_starts(after, "~"))
        return PT_TEXT("");
    *rest = after;
    return name;
}

static const char *keep_name(pt_arena *arena, pt_text name)
{
    char *copy = pt_arena_alloc(arena, name.size + 1);
    if (copy) {
        memcpy(copy, name.data, name.size);
        copy[name.size] = '\0';
    }
    return copy;
}

/* Parses what may follow an expression in a list: an optional ":r", and then a comma or the end. */
static pt_status take_order(column *item, pt_text list, size_t *offset, unsigned flags,
                            pt_error *error)
{
    pt_text rest = pt_text_after(list, *offset);
    item->reverse = (flags & PT_COLUMNS_ORDERED) && pt_text_take(&rest, ":r");
    *offset = list.size - rest.size;
    while (*offset < list.size && pt_is_space(list.data[*offset]))
        ++*offset;
    if (*offset == list.size || list.data[*offset] == ',')
        return PT_OK;
    pt_error_set(error, "%s is needed", flags & PT_COLUMNS_ORDERED ? "a comma or :r" : "a comma");
    return pt_fail_at(error, list, *offset);
}

/* Moves *OFFSET to the comma that ends an item of LIST, and compiles "false" in its place. */
static pt_status skip_expression(pt_expression *expression, pt_text list, size_t *offset,
                                 pt_error *error)
{
    pt_text rest = pt_text_after(list, *offset);
    pt_lexeme next = pt_lexeme_take(&rest);
    for (int depth = 0; next.kind != PT_LEXEME_END && (depth || !pt_text_is(next.text, ","));
         next = pt_lexeme_take(&rest))
        depth += pt_lexeme_nesting(next);
    *offset = (size_t)(next.text.data - list.data);
    return pt_expression_compile(expression, PT_TEXT("false"), &(size_t){0}, false, NULL, error);
}

static pt_status add_column(pt_columns *columns, pt_text list, size_t *offset, unsigned flags,
                            pt_openings *openings, pt_error *error)
{
    if (!PT_RESERVE(columns->names, columns->name_capacity, columns->count + 1) ||
        !PT_RESERVE(columns->items, columns->item_capacity, columns->count + 1) ||
        !PT_RESERVE(columns->no_cells, columns->cell_capacity, columns->count + 1))
        return pt_fail_memory(error);
    columns->no_cells[columns->count] = pt_cell_missing();
    pt_text rest = pt_text_after(list, *offset);
    pt_text name = take_name(&rest);
    *offset = list.size - rest.size;
    column item = {.expression.definitions = columns->definitions};
    pt_status status =
        flags & PT_COLUMNS_NAMES_ONLY
            ? skip_expression(&item.expression, list, offset, error)
            : pt_expression_compile(&item.expression, list, offset, true, openings, error);
    if (status == PT_OK && !name.size)
        name = pt_text_trim(pt_text_between(rest.data, list.data + *offset));
    if (status == PT_OK)
        status = take_order(&item, list, offset, flags, error);
    if (status == PT_OK &&
        !(columns->names[columns->count] = keep_name(&item.expression.arena, name)))
        status = pt_fail_memory(error);
    if (status != PT_OK) {
        pt_expression_free(&item.expression);
        return status;
    }
    const pt_node *root = pt_expression_root(&item.expression);
    columns->needs |= root->needs;
    columns->per_ply |= (root->depends & PT_DEPENDS_ON_PLY) != 0;
    columns->per_line |= (root->depends & PT_DEPENDS_ON_LINE) != 0;
    columns->uses_time_control |= (root->depends & PT_DEPENDS_ON_TIME_CONTROL) != 0;
    columns->uses_termination |= (root->depends & PT_DEPENDS_ON_TERMINATION) != 0;
    columns->items[columns->count++] = item;
    return PT_OK;
}

pt_status pt_columns_add(pt_columns *columns, pt_text list, unsigned flags, pt_openings *openings,
                         pt_error *error)
{
    pt_status status = PT_OK;
    for (size_t offset = 0; status == PT_OK && offset <= list.size; offset++)
        status = add_column(columns, list, &offset, flags, openings, error);
    return status;
}

void pt_columns_free(pt_columns *columns)
{
    for (size_t i = 0; i < columns->count; i++)
        pt_expression_free(&columns->items[i].expression);
    free(columns->items);
    free((void *)columns->names);
    free(columns->no_cells);
    *columns = (pt_columns){0};
}

bool pt_columns_item_is_per_ply(const pt_columns *columns, size_t index)
{
    return pt_expression_root(&columns->items[index].expression)->depends & PT_DEPENDS_ON_PLY;
}

const pt_cell *pt_columns_cells(const pt_columns *columns, pt_evaluator *eval)
{
    if (!PT_RESERVE(eval->cells, eval->cell_capacity, columns->count + 1)) {
        eval->failed = true;
        return columns->no_cells;
    }
    pt_eval_reset_temporaries(eval);
    /* Reading everything at once is cheaper than reading the moves and then the annotations. */
    if (columns->needs & ~(pt_needs)PT_NEEDS_MOVES)
        pt_eval_need(eval, columns->needs);
    for (size_t i = 0; i < columns->count; i++) {
        const pt_expression *expression = &columns->items[i].expression;
        eval->cells[i] = pt_expression_run(expression, pt_expression_root(expression), eval);
    }
    return eval->cells;
}

void pt_columns_sort_key(const pt_columns *columns, pt_evaluator *evaluator, pt_buffer *key)
{
    const pt_cell *cells = pt_columns_cells(columns, evaluator);
    for (size_t i = 0; i < columns->count; i++)
        pt_sort_key_add(key, &cells[i], columns->items[i].reverse);
}

size_t pt_columns_first_ply(const pt_reader *reader)
{
    return reader && reader->batch->format->is_line_list && !reader->game.plies ? 0 : 1;
}

bool pt_columns_read_ahead(const pt_columns *columns, pt_reader *reader)
{
    if (columns->uses_termination && pt_termination_needs_comments(&reader->game))
        return pt_reader_need(reader, PT_NEEDS_COMMENTS);
    for (pt_color color = PT_WHITE; columns->uses_time_control && color <= PT_BLACK; color++) {
        pt_time_control control;
        if (pt_time_control_of(&reader->game, color, &control) && control.may_be_minutes)
            return pt_reader_need(reader, PT_NEEDS_COMMENTS);
    }
    return true;
}
