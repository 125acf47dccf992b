/* partie query --novelty: prints a row for the first new move of each game in a file. */
#include "db/query/novelty.h"

#include "notation/language.h"
#include "query.h"

typedef struct report {
    query *q;
    pt_novelty_finder finder;
    pt_table *table;
    bool found;
} report;

static pt_status examine(void *context, pt_job *job)
{
    report *self = context;
    pt_novelty novelty;
    pt_status status = pt_find_novelty(&self->finder, job->game, &novelty, job->error);
    if (status != PT_OK || novelty.ply == 0)
        return status;
    const pt_style *style = &self->q->output.layout.style;
    char played[PT_MOVE_SIZE];
    char expected[PT_MOVE_SIZE];
    const pt_cell row[] = {
        pt_cell_count(job->game->number),
        pt_cell_count(novelty.ply),
        pt_cell_string(pt_color_words[novelty.before.turn]),
        pt_move_cell(played, novelty.before, job->game->moves[novelty.ply - 1], style),
        pt_move_cell(expected, novelty.before, novelty.expected, style),
    };
    pt_table_row(self->table, row, job->out);
    return PT_OK;
}

static pt_status print_novelty(void *context, pt_text row, pt_error *error)
{
    report *self = context;
    self->found = true;
    return pt_table_print_rows(self->table, row, self->q->run.sink, error);
}

cli_exit query_novelty(query *q)
{
    static const char *const names[] = {"number", "ply", "mover", "san", "expected"};
    cli_run *run = &q->run;
    report self = {
        .q = q,
        .finder = {.db_set = &q->db_set, .min_games = q->min_games, .memory = (size_t)run->memory},
    };
    const pt_step step = {.context = &self,
                          .needs = PT_NEEDS_MOVES,
                          .is_serial = true,
                          .game = examine,
                          .collect = print_novelty};
    if (cli_check(run, pt_table_new(cli_table_style(run, q->to), names, PT_COUNT(names),
                                    &self.table, &run->error)) &&
        cli_process_games(run, (cli_strings){&q->novelty, 1}, &step) && cli_is_complete(run))
        cli_check(run, pt_table_print_end(self.table, run->sink, &run->error));
    pt_table_free(self.table);
    pt_novelty_finder_free(&self.finder);
    return self.found ? CLI_DONE : CLI_NO;
}
