/* The default answer of partie-query: the table of the moves played in a position. */
#include "base/escape.h"
#include "query.h"

/* Returns how many characters of the bar stand for PART of WHOLE. */
static size_t cells_of(uint64_t part, uint64_t whole)
{
    return (size_t)((double)part / (double)whole * QUERY_BAR_WIDTH + 0.5);
}

pt_cell query_bar(char to[QUERY_BAR_SIZE], const pt_move_totals *totals)
{
    static const char shades[][4] = {"█", "▒", "░"};
    uint64_t finished = totals->white + totals->draws + totals->black;
    if (finished == 0)
        return pt_cell_missing();
    size_t draws_start = cells_of(totals->white, finished);
    size_t black_start = cells_of(totals->white + totals->draws, finished);
    for (size_t i = 0; i < QUERY_BAR_WIDTH; i++)
        memcpy(to + 3 * i, shades[(i >= draws_start) + (i >= black_start)], 3);
    return pt_cell_text((pt_text){to, QUERY_BAR_SIZE});
}

bool query_print_heading(query *q, const pt_move_totals *totals, const pt_side_totals *side)
{
    cli_run *run = &q->run;
    pt_openings *openings = &q->selection.openings;
    if (run->no_header || !cli_ok(run) || !cli_check(run, pt_openings_load(openings, &run->error)))
        return cli_ok(run);
    const pt_opening *opening = pt_opening_of(openings, &q->targets.line, NULL);
    bool bold = cli_output_has_color(run);
    pt_buffer out = {0};
    if (opening) {
        pt_buffer_add_string(&out, bold ? "\033[1m" : "");
        pt_escape_terminal(&out, opening->eco);
        pt_buffer_add_string(&out, opening->eco.size ? " " : "");
        pt_escape_terminal(&out, opening->name);
        pt_buffer_add_string(&out, bold ? "\033[0m\n" : "\n");
    }
    pt_add_totals(&out, totals, q->has_player ? side : NULL);
    pt_buffer_add_string(&out, totals->games ? "\n\n" : "\n");
    cli_check(run, pt_sink_drain(run->sink, &out, &run->error));
    pt_buffer_free(&out);
    return cli_ok(run);
}

static void print_table(query *q, const pt_position_totals *totals, bool has_bars)
{
    size_t columns = PT_MOVE_COLUMNS + query_side_columns(q);
    const char *names[PT_MOVE_COLUMNS + PT_SIDE_COLUMNS + 1];
    memcpy(names, pt_move_column_names(q->has_player), columns * sizeof *names);
    names[columns] = QUERY_BAR_TITLE;
    cli_run *run = &q->run;
    pt_table *table = NULL;
    cli_check(run, pt_table_new(cli_table_style(run, q->to), names, columns + has_bars, &table,
                                &run->error));
    for (size_t i = 0; i < totals->count && cli_ok(run); i++) {
        pt_move_row row;
        pt_cell cells[PT_COUNT(names)];
        char bar[QUERY_BAR_SIZE];
        pt_side_totals side = pt_position_totals_side(totals, totals->moves[i].move);
        pt_move_row_fill(&row, &q->pos, &totals->moves[i], q->has_player ? &side : NULL,
                         &q->output.layout.style);
        memcpy(cells, row.cells, columns * sizeof *cells);
        cells[columns] = query_bar(bar, &totals->moves[i]);
        cli_check(run, pt_table_print(table, cells, run->sink, &run->error));
    }
    if (cli_ok(run))
        cli_check(run, pt_table_print_end(table, run->sink, &run->error));
    pt_table_free(table);
}

cli_exit query_moves(query *q)
{
    if (query_is_to(q, "json") || query_is_to(q, "explorer"))
        return query_line(q);
    pt_position_totals *totals = &q->totals;
    if (cli_check(&q->run, pt_query_moves(&q->db_set, &q->pos, totals, &q->run.error))) {
        pt_limit_moves(totals, q->min_games, q->limit);
        bool has_bars = query_is_terminal_table(q);
        if (!has_bars ||
            (query_print_heading(q, &totals->all, &totals->all_sides) && totals->count))
            print_table(q, totals, has_bars);
    }
    return totals->all.games ? CLI_DONE : CLI_NO;
}
