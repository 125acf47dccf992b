/* --tree */
#include "db/query/opening_tree.h"

#include <stdlib.h>

#include "query.h"

enum {
    MAX_COLUMNS = PT_MOVE_COLUMNS + PT_SIDE_COLUMNS + 4
};

/* What the moves up to some depth have led to. */
typedef struct path_entry {
    pt_position pos;
    size_t line_size;
} path_entry;

typedef struct printer {
    query *q;
    pt_table *table;
    path_entry *path;
    pt_buffer line, label;
} printer;

/* A table for programs names the whole line, so that each row stands by itself. */
static pt_status print_with_line(printer *to, const pt_opening_node *node, size_t depth,
                                 pt_move_row *row)
{
    to->line.size = to->path[depth - 1].line_size;
    pt_buffer_add_string(&to->line, depth > 1 ? " " : "");
    pt_buffer_add_text(&to->line, row->cells[0].text);
    to->path[depth].line_size = to->line.size;
    pt_cell cells[MAX_COLUMNS] = {pt_cell_count(depth), pt_cell_text(pt_buffer_text(&to->line))};
    memcpy(cells + 2, row->cells, PT_MOVE_COLUMNS * sizeof *cells);
    cells[PT_MOVE_COLUMNS + 2] = pt_cell_boolean(node->transposes);
    cells[PT_MOVE_COLUMNS + 3] = pt_cell_boolean(node->repeats);
    memcpy(cells + PT_MOVE_COLUMNS + 4, row->cells + PT_MOVE_COLUMNS,
           query_side_columns(to->q) * sizeof *cells);
    return pt_table_print(to->table, cells, to->q->run.sink, &to->q->run.error);
}

static pt_status print_indented(printer *to, const pt_opening_node *node, size_t depth,
                                pt_move_row *row)
{
    char bar[QUERY_BAR_SIZE];
    to->label.size = 0;
    pt_buffer_add_repeated(&to->label, ' ', 2 * (depth - 1));
    pt_add_move_number(&to->label, &to->path[depth - 1].pos);
    pt_buffer_add_text(&to->label, row->cells[0].text);
    pt_buffer_add_string(&to->label, node->transposes ? " (transposes)" : "");
    pt_buffer_add_string(&to->label, node->repeats ? " (repeats)" : "");
    size_t numbers = PT_MOVE_COLUMNS - 2 + query_side_columns(to->q); /* all but san and uci */
    pt_cell cells[MAX_COLUMNS] = {pt_cell_text(pt_buffer_text(&to->label))};
    memcpy(cells + 1, row->cells + 2, numbers * sizeof *cells);
    cells[1 + numbers] = query_bar(bar, &node->totals);
    return pt_table_print(to->table, cells, to->q->run.sink, &to->q->run.error);
}

static pt_status print_nodes(printer *to, const pt_opening_tree *tree, bool indents)
{
    pt_status status = PT_OK;
    size_t depth = 0;
    to->path[0] = (path_entry){tree->root, 0};
    for (size_t i = 0; status == PT_OK && (i = pt_opening_tree_next(tree, i, &depth));) {
        const pt_opening_node *node = &tree->nodes[i];
        const pt_position *before = &to->path[depth - 1].pos;
        pt_move_row row;
        pt_move_row_fill(&row, before, &node->totals, to->q->has_player ? &node->side : NULL,
                         &to->q->output.layout.style);
        to->path[depth].pos = *before;
        pt_play(&to->path[depth].pos, node->totals.move);
        status = (indents ? print_indented : print_with_line)(to, node, depth, &row);
    }
    if (status == PT_OK && (to->line.failed || to->label.failed))
        return pt_fail_memory(&to->q->run.error);
    return status == PT_OK ? pt_table_print_end(to->table, to->q->run.sink, &to->q->run.error)
                           : status;
}

/* Returns how many there are. */
static size_t name_columns(const query *q, bool indents, const char *names[MAX_COLUMNS])
{
    const char *const *of_moves = pt_move_column_names(q->has_player);
    size_t count = 0;
    names[count++] = indents ? "move" : "ply";
    if (!indents)
        names[count++] = "line";
    for (size_t i = indents ? 2 : 0; i < PT_MOVE_COLUMNS; i++)
        names[count++] = of_moves[i];
    if (!indents) {
        names[count++] = "transposes";
        names[count++] = "repeats";
    }
    for (size_t i = 0; i < query_side_columns(q); i++)
        names[count++] = of_moves[PT_MOVE_COLUMNS + i];
    if (query_is_terminal_table(q))
        names[count++] = QUERY_BAR_TITLE;
    return count;
}

static pt_status print_tree_table(query *q, const pt_opening_tree *tree)
{
    pt_error *error = &q->run.error;
    pt_table_style style = cli_table_style(&q->run, q->to);
    bool indents = style.format == PT_TABLE_ALIGNED;
    const char *names[MAX_COLUMNS];
    size_t count = name_columns(q, indents, names);
    printer to = {.q = q, .path = malloc((size_t)(q->tree_plies + 1) * sizeof(path_entry))};
    pt_status status =
        to.path ? pt_table_new(style, names, count, &to.table, error) : pt_fail_memory(error);
    if (status == PT_OK)
        status = print_nodes(&to, tree, indents);
    pt_table_free(to.table);
    free(to.path);
    pt_buffer_free(&to.line);
    pt_buffer_free(&to.label);
    return status;
}

static void print_pgn(query *q, const pt_opening_tree *tree)
{
    pt_game game = {0};
    pt_walk walk = {0};
    pt_buffer out = {0};
    pt_pgn_layout layout = {.style = q->output.layout.style, .width = (size_t)q->output.width};
    if (cli_check(&q->run, pt_opening_tree_game(tree, &q->targets.line, q->has_player, &game,
                                                &q->run.error))) {
        pt_pgn_write(&out, &game, &layout, &walk);
        cli_write_buffer(&q->run, &out);
    }
    pt_buffer_free(&out);
    pt_walk_free(&walk);
    pt_game_free(&game);
}

cli_exit query_tree(query *q)
{
    cli_run *run = &q->run;
    bool as_pgn = query_is_to(q, "pgn");
    /* As PGN it is held twice more: as variations, and as text. */
    pt_opening_tree_limits limits = {(size_t)q->tree_plies, q->min_games,
                                     (size_t)run->memory / (as_pgn ? 5 : 1)};
    pt_opening_tree tree = {0};
    bool found =
        cli_check(run, pt_query_opening_tree(&q->db_set, &q->pos, limits, &tree, &run->error)) &&
        tree.nodes[0].totals.games;
    if (as_pgn && found)
        print_pgn(q, &tree);
    else if (!as_pgn && cli_ok(run) &&
             (!query_is_terminal_table(q) ||
              (query_print_heading(q, &tree.nodes[0].totals, &tree.nodes[0].side) &&
               tree.count > 1)))
        cli_check(run, print_tree_table(q, &tree));
    pt_opening_tree_free(&tree);
    return found ? CLI_DONE : CLI_NO;
}
