/* Offers each pt_table_function to SQLite as an eponymous virtual table, which is how SQLite
 * implements table-valued functions. The arguments are hidden columns. */
#include <stdlib.h>

#include "db/sql/table_functions.h"

typedef struct table {
    sqlite3_vtab base;
    sqlite3 *handle;
    const pt_table_function *function;
} table;

typedef struct cursor {
    sqlite3_vtab_cursor base;
    const pt_table_function *function;
    sqlite3_value *arguments[PT_SQL_MAX_ARGUMENTS];
    pt_sql_cursor state;
    bool has_row;
} cursor;

static int fail(sqlite3_vtab *base, pt_status status, const pt_error *error)
{
    sqlite3_free(base->zErrMsg);
    base->zErrMsg = sqlite3_mprintf("%s: %s", ((table *)base)->function->name, error->message);
    return pt_sql_result_code(status);
}

static int connect_table(sqlite3 *handle, void *function, int count, const char *const *words,
                         sqlite3_vtab **base, char **message)
{
    (void)count;
    (void)words;
    (void)message;
    int code = sqlite3_declare_vtab(handle, ((const pt_table_function *)function)->schema);
    if (code == SQLITE_OK)
        code = sqlite3_vtab_config(handle, SQLITE_VTAB_INNOCUOUS);
    if (code != SQLITE_OK)
        return code;
    table *created = malloc(sizeof *created);
    if (!created)
        return SQLITE_NOMEM;
    *created = (table){.handle = handle, .function = function};
    *base = &created->base;
    return SQLITE_OK;
}

static int disconnect_table(sqlite3_vtab *base)
{
    free(base);
    return SQLITE_OK;
}

/* This is xBestIndex. SQLite presents each argument as an equality constraint on a hidden column. A
 * query plan in which the value of one is not yet known is refused with SQLITE_CONSTRAINT. idxNum
 * counts the arguments. */
static int best_index(sqlite3_vtab *base, sqlite3_index_info *info)
{
    const pt_table_function *function = ((table *)base)->function;
    for (int argument = 0; argument < function->arguments && argument == info->idxNum; argument++) {
        bool is_named = false;
        for (int i = 0; i < info->nConstraint && argument == info->idxNum; i++) {
            const struct sqlite3_index_constraint *given = &info->aConstraint[i];
            if (given->iColumn != function->columns + argument ||
                given->op != SQLITE_INDEX_CONSTRAINT_EQ)
                continue;
            is_named = true;
            if (given->usable)
                info->aConstraintUsage[i] = (struct sqlite3_index_constraint_usage){
                    .argvIndex = ++info->idxNum, .omit = true};
        }
        if (is_named && argument == info->idxNum)
            return SQLITE_CONSTRAINT;
    }
    /* A plan without an argument fails when it runs. Its high cost makes SQLite prefer any other.
     */
    info->estimatedRows = info->idxNum ? (sqlite3_int64)function->estimated_rows : INT32_MAX;
    info->estimatedCost = info->idxNum ? 100 * function->estimated_rows : 1e30;
    return SQLITE_OK;
}

static int open_cursor(sqlite3_vtab *base, sqlite3_vtab_cursor **opened)
{
    cursor *created = calloc(1, sizeof *created);
    if (!created)
        return SQLITE_NOMEM;
    pt_error error;
    pt_status status = pt_db_from_handle(((table *)base)->handle, &created->state.db, &error);
    if (status != PT_OK) {
        free(created);
        return fail(base, status, &error);
    }
    created->function = ((table *)base)->function;
    *opened = &created->base;
    return SQLITE_OK;
}

static void free_arguments(cursor *self)
{
    for (size_t i = 0; i < PT_SQL_MAX_ARGUMENTS; i++) {
        sqlite3_value_free(self->arguments[i]);
        self->arguments[i] = NULL;
    }
}

static int close_cursor(sqlite3_vtab_cursor *base)
{
    cursor *self = (cursor *)base;
    free_arguments(self);
    pt_sql_cursor_free(&self->state);
    free(self);
    return SQLITE_OK;
}

static int set_row_status(cursor *self, pt_status status, const pt_error *error)
{
    self->has_row = status == PT_OK;
    return status == PT_OK || status == PT_END ? SQLITE_OK : fail(self->base.pVtab, status, error);
}

static int first_row(sqlite3_vtab_cursor *base, int plan_number, const char *plan_text, int count,
                     sqlite3_value **arguments)
{
    (void)plan_number;
    (void)plan_text;
    cursor *self = (cursor *)base;
    pt_error error;
    free_arguments(self);
    if (count == 0)
        return set_row_status(
            self, pt_fail(&error, PT_ERR_USAGE, "it needs an argument: %s", self->function->usage),
            &error);
    for (int i = 0; i < count; i++)
        if (!(self->arguments[i] = sqlite3_value_dup(arguments[i])))
            return SQLITE_NOMEM;
    self->state.index = 0;
    pt_status status = sqlite3_value_type(arguments[0]) == SQLITE_NULL
                           ? PT_END
                           : self->function->start(&self->state, self->arguments, &error);
    return set_row_status(
        self, status == PT_OK ? self->function->fill(&self->state, &error) : status, &error);
}

static int next_row(sqlite3_vtab_cursor *base)
{
    cursor *self = (cursor *)base;
    pt_error error;
    self->state.index++;
    return set_row_status(self, self->function->fill(&self->state, &error), &error);
}

static int is_at_end(sqlite3_vtab_cursor *base)
{
    return !((cursor *)base)->has_row;
}

/* A decimal is converted through its text, so that SQL sees the same rounded value as a printed
 * table. */
static void return_decimal(sqlite3_context *call, const pt_cell *cell)
{
    pt_buffer text = {0};
    double value = 0;
    pt_cell_format(&text, cell);
    if (!text.failed && pt_text_to_number(pt_buffer_text(&text), &value))
        sqlite3_result_double(call, value);
    else
        sqlite3_result_error_nomem(call);
    pt_buffer_free(&text);
}

static int return_column(sqlite3_vtab_cursor *base, sqlite3_context *call, int column)
{
    const cursor *self = (cursor *)base;
    if (column >= self->function->columns) {
        sqlite3_value *argument = self->arguments[column - self->function->columns];
        if (argument)
            sqlite3_result_value(call, argument);
        return SQLITE_OK;
    }
    const pt_cell *cell = &self->state.row.cells[column];
    if (cell->kind == PT_CELL_TEXT)
        pt_sql_return_text(call, cell->text);
    else if (cell->kind == PT_CELL_INTEGER)
        sqlite3_result_int64(call, cell->integer);
    else if (cell->kind == PT_CELL_FIXED)
        return_decimal(call, cell);
    return SQLITE_OK;
}

static int row_number(sqlite3_vtab_cursor *base, sqlite3_int64 *number)
{
    *number = (sqlite3_int64)((cursor *)base)->state.index + 1;
    return SQLITE_OK;
}

static const sqlite3_module module = {
    .xConnect = connect_table,
    .xDisconnect = disconnect_table,
    .xBestIndex = best_index,
    .xOpen = open_cursor,
    .xClose = close_cursor,
    .xFilter = first_row,
    .xNext = next_row,
    .xEof = is_at_end,
    .xColumn = return_column,
    .xRowid = row_number,
};

int pt_sql_add_table_functions(sqlite3 *handle)
{
    int code = SQLITE_OK;
    for (const pt_table_function *function = pt_table_functions;
         function->name && code == SQLITE_OK; function++)
        code = sqlite3_create_module(handle, function->name, &module, (void *)function);
    return code;
}
