/* partie query --tree: prints an opening tree as a table, or as PGN with variations. */
#include "db/query/opening_tree.h"

#include "query.h"

/* The cells of a row are those of pt_move_row, followed by these. */
enum {
    NUMBERS = 2, /* the first cell after san and uci */
    PLY = PT_MOVE_COLUMNS + PT_SIDE_COLUMNS,
    LABEL,
    TRANSPOSES,
    REPEATS,
    BAR,
    CELLS
};

/* The state of the walk at one depth of the tree. */
typedef struct path_entry {
    pt_position pos;
    size_t label_size;
} path_entry;

typedef struct printer {
    query *q;
    bool indents; /* an aligned table indents each move; other tables give its whole line */
    size_t columns[CELLS], column_count; /* which cells are printed, in their order */
    pt_table *table;
    path_entry path[PT_MAX_TREE_PLIES + 1];
    pt_buffer label;
} printer;

static void add_columns(printer *to, size_t first, size_t count)
{
    for (size_t i = 0; i < count; i++)
        to->columns[to->column_count++] = first + i;
}

static pt_status open_tree_table(printer *to, pt_error *error)
{
    const query *q = to->q;
    pt_table_style style = cli_table_style(&q->run, q->to);
    to->indents = style.format == PT_TABLE_ALIGNED;
    if (to->indents) {
        add_columns(to, LABEL, 1);
        add_columns(to, NUMBERS, PT_MOVE_COLUMNS - NUMBERS);
    } else {
        add_columns(to, PLY, 2);
        add_columns(to, 0, PT_MOVE_COLUMNS);
        add_columns(to, TRANSPOSES, 2);
    }
    add_columns(to, PT_MOVE_COLUMNS, query_side_columns(q));
    add_columns(to, BAR, query_is_terminal_table(q));
    const char *const own[] = {"ply", to->indents ? "move" : "line", "transposes", "repeats",
                               QUERY_BAR_TITLE};
    const char *names[CELLS];
    for (size_t i = 0; i < to->column_count; i++)
        names[i] = to->columns[i] < PLY ? pt_move_column_names(q->has_player)[to->columns[i]]
                                        : own[to->columns[i] - PLY];
    return pt_table_new(style, names, to->column_count, &to->table, error);
}

/* The label is either "  1... e5 (transposes)" or the whole line, "e4 e5". */
static void set_label(printer *to, const pt_opening_node *node, size_t depth, pt_text san)
{
    to->label.size = to->indents ? 0 : to->path[depth - 1].label_size;
    pt_buffer_add_repeated(&to->label, ' ', to->indents ? 2 * (depth - 1) : depth > 1);
    if (to->indents)
        pt_add_move_number(&to->label, &to->path[depth - 1].pos);
    pt_buffer_add_text(&to->label, san);
    to->path[depth].label_size = to->label.size;
    if (to->indents && (node->transposes || node->repeats))
        pt_buffer_add_string(&to->label, node->repeats ? " (repeats)" : " (transposes)");
}

static pt_status print_node(printer *to, const pt_opening_node *node, size_t depth, pt_error *error)
{
    const query *q = to->q;
    pt_position *pos = &to->path[depth].pos;
    *pos = to->path[depth - 1].pos;
    pt_move_row row;
    pt_move_row_fill(&row, pos, &node->totals, q->has_player ? &node->side : NULL,
                     &q->output.layout.style);
    pt_play(pos, node->totals.move);
    set_label(to, node, depth, row.cells[0].text);
    if (to->label.failed)
        return pt_fail_memory(error);
    char bar[QUERY_BAR_SIZE];
    const pt_cell own[] = {pt_cell_count(depth), pt_cell_text(pt_buffer_text(&to->label)),
                           pt_cell_boolean(node->transposes), pt_cell_boolean(node->repeats),
                           query_bar(bar, &node->totals)};
    pt_cell cells[CELLS];
    for (size_t i = 0; i < to->column_count; i++)
        cells[i] = to->columns[i] < PLY ? row.cells[to->columns[i]] : own[to->columns[i] - PLY];
    return pt_table_print(to->table, cells, q->run.sink, error);
}

static pt_status print_tree_table(query *q, const pt_opening_tree *tree)
{
    pt_error *error = &q->run.error;
    printer to = {.q = q, .path[0].pos = tree->root};
    pt_status status = open_tree_table(&to, error);
    for (size_t i = 0, depth = 0; status == PT_OK && (i = pt_opening_tree_next(tree, i, &depth));)
        status = print_node(&to, &tree->nodes[i], depth, error);
    if (status == PT_OK)
        status = pt_table_print_end(to.table, q->run.sink, error);
    pt_table_free(to.table);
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
    /* For PGN the tree is in memory twice more, as a game with variations and as text, so it gets a
     * smaller part of --memory. */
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
