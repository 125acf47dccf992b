/* partie-repertoire gaps and deviations: the commands that compare a repertoire with games. */
#include <stdlib.h>

#include "commands.h"
#include "common/selection.h"
#include "notation/move_write.h"
#include "repertoire/deviation.h"
#include "repertoire/gaps.h"

static const char *const deviation_columns[] = {"number", "ply", "mover", "san", "expected", "by"};

typedef struct comparison {
    repertoire_job job;
    cli_selection selection;
    pt_color player_color;  /* the colour that --player must have */
    uint64_t other_color;   /* the games that were left out because he had the other one */
    uint64_t other_variant; /* those left out because no chapter has their variant */

    /* These are for gaps. */
    uint64_t min_games, limit;
    pt_gaps gaps;

    /* These are for deviations. */
    cli_strings field_lists;
    pt_columns fields;
    bool has_rows;
} comparison;

typedef struct worker {
    pt_evaluator evaluator;
    uint64_t other_color, other_variant;
    pt_buffer san, expected;
    pt_cell *row;
    size_t row_capacity;
} worker;

static const cli_option gaps_options[] = {
    {"min-games", 0, "N", CLI_UNSIGNED(comparison, min_games, 0, UINT64_MAX),
     "leave out moves that were played in fewer than N games"},
    {"limit", 0, "N", CLI_UNSIGNED(comparison, limit, 1, UINT64_MAX),
     "print only the N likeliest gaps"},
    {0},
};

static const cli_option deviations_options[] = {
    {"fields", 0, "FIELDS", CLI_STRINGS(comparison, field_lists),
     "add these columns, such as White,Black,date"},
    {0},
};

/* Parses the command line with the command's own OPTIONS and the common ones. */
static cli_strings parse(comparison *self, cli_tool tool, const cli_option *options, int argc,
                         char **argv)
{
    self->job.run = cli_run_defaults();
    self->selection = cli_selection_defaults();
    tool.usage = "--side COLOR [OPTION...] REPERTOIRE [GAMES...]";
    tool.groups = (const cli_group[]){
        {"Options", repertoire_side_options, &self->job},
        {NULL, options, self},
        CLI_SELECTION_GROUPS(&self->selection),
        REPERTOIRE_COMMON_GROUPS(&self->job),
        {0},
    };
    cli_strings operands = cli_parse(&tool, argc, argv);
    cli_resolve_options(&self->job.run);
    cli_selection_compile(&self->selection, &self->job.run);
    cli_game_keys_compile(&self->fields, "--fields", self->field_lists, 0,
                          &self->selection.openings);
    cli_warn_unused_openings(self->selection.openings.is_used);
    return operands;
}

/* Whether the game is to be compared. If so, its moves have been read. */
static bool read_selected(const comparison *self, pt_job *job)
{
    worker *own = job->worker;
    if (!pt_evaluator_start(&own->evaluator, job->game, job->reader) ||
        !pt_selection_matches(self->selection.compiled, &own->evaluator))
        return false;
    pt_color color = PT_WHITE;
    if (self->selection.values[PT_BY_PLAYER].count && pt_evaluator_side(&own->evaluator, &color) &&
        color != self->player_color) {
        own->other_color++;
        return false;
    }
    if (!pt_reader_need(job->reader, PT_NEEDS_MOVES) || job->game->unplayable)
        return false;
    bool is_covered = pt_repertoire_covers(&self->job.repertoire, job->game->start.variant);
    own->other_variant += !is_covered;
    return is_covered;
}

static pt_status end_worker(void *context, void *state, pt_error *error)
{
    worker *own = state;
    comparison *self = context;
    self->other_color += own->other_color;
    self->other_variant += own->other_variant;
    pt_buffer_free(&own->san);
    pt_buffer_free(&own->expected);
    free(own->row);
    return cli_free_evaluator(context, &own->evaluator, error);
}

/* Runs STEP on the OPERANDS after the repertoire. Returns whether all of them were read. */
static bool read_games(comparison *self, cli_strings operands, pt_step step)
{
    step.context = self;
    step.worker_size = sizeof(worker);
    step.end_worker = end_worker;
    cli_process_games(&self->job.run, (cli_strings){operands.items + 1, operands.count - 1}, &step);
    if (self->other_color)
        cli_note("%ju game%s left out, in which --player had %s", (uintmax_t)self->other_color,
                 pt_plural(self->other_color), self->player_color == PT_WHITE ? "Black" : "White");
    if (self->other_variant)
        cli_note("%ju game%s left out, whose variant is not that of the repertoire",
                 (uintmax_t)self->other_variant, pt_plural(self->other_variant));
    return cli_is_complete(&self->job.run);
}

static int finish(comparison *self, bool found)
{
    pt_gaps_free(&self->gaps);
    pt_columns_free(&self->fields);
    cli_selection_free(&self->selection);
    return repertoire_finish(&self->job, found ? CLI_DONE : CLI_NO);
}

static pt_status extract_replies(void *context, pt_job *job)
{
    const comparison *self = context;
    if (read_selected(self, job))
        pt_gaps_extract(&self->job.repertoire, job->game, job->out);
    return pt_evaluator_status(&((worker *)job->worker)->evaluator, job->error);
}

static pt_status count_replies(void *context, pt_text extracted, pt_error *error)
{
    return pt_gaps_count(&((comparison *)context)->gaps, extracted) ? PT_OK : pt_fail_memory(error);
}

/* Returns the number of rows. */
static uint64_t print_gaps(comparison *self)
{
    static const char *const columns[] = {"line", "san", "games", "probability"};
    repertoire_job *job = &self->job;
    uint64_t rows = 0;
    if (self->gaps.games == 0)
        cli_note("no game has a move of the opponent in a position of the repertoire");
    repertoire_open_table(job, repertoire_table_format(job), columns, PT_COUNT(columns));
    for (size_t i = 0; i < self->gaps.count && rows < self->limit && cli_ok(&job->run); i++) {
        const pt_reply *gap = self->gaps.items[i];
        if (gap->games < self->min_games)
            continue;
        pt_repertoire_add_line(&job->texts[0], gap->from, PT_NO_MOVE);
        pt_add_move(&job->texts[1], &gap->from->position, gap->move, NULL);
        const pt_cell row[] = {
            pt_cell_text(pt_buffer_text(&job->texts[0])),
            pt_cell_text(pt_buffer_text(&job->texts[1])),
            pt_cell_count(gap->games),
            pt_cell_fixed(100 * gap->probability, 2),
        };
        repertoire_print_row(job, row);
        rows++;
    }
    return rows;
}

int repertoire_gaps(int argc, char **argv)
{
    const cli_tool tool = {
        .name = "partie-repertoire gaps",
        .summary = "List the opponent's moves that have no prepared answer, the likeliest first.",
    };
    comparison self = {.limit = UINT64_MAX};
    cli_run *run = &self.job.run;
    cli_strings operands = parse(&self, tool, gaps_options, argc, argv);
    self.player_color = pt_opponent(self.job.repertoire.side);
    self.gaps = pt_gaps_of(&self.job.repertoire);
    bool found =
        repertoire_start(&self.job, operands) &&
        read_games(&self, operands, (pt_step){.game = extract_replies, .collect = count_replies}) &&
        cli_check(run, pt_gaps_finish(&self.gaps) ? PT_OK : pt_fail_memory(&run->error)) &&
        print_gaps(&self) > 0;
    return finish(&self, found);
}

static pt_status format_deviation(void *context, pt_job *job)
{
    const comparison *self = context;
    worker *own = job->worker;
    pt_deviation found;
    if (!read_selected(self, job) || !pt_find_deviation(&self->job.repertoire, job->game, &found))
        return pt_evaluator_status(&own->evaluator, job->error);
    own->san.size = own->expected.size = 0;
    pt_add_move(&own->san, &found.from->position, job->game->moves[found.ply - 1], NULL);
    pt_repertoire_add_choices(&own->expected, found.from);
    const pt_cell cells[PT_COUNT(deviation_columns)] = {
        pt_cell_count(job->game->number),
        pt_cell_count(found.ply),
        pt_cell_string(pt_color_words[found.from->position.turn]),
        pt_cell_text(pt_buffer_text(&own->san)),
        pt_cell_known(pt_buffer_text(&own->expected)),
        pt_cell_string(found.by),
    };
    if (own->san.failed || own->expected.failed ||
        !PT_RESERVE(own->row, own->row_capacity, PT_COUNT(cells) + self->fields.count))
        return pt_fail_memory(job->error);
    memcpy(own->row, cells, sizeof cells);
    if (self->fields.count)
        memcpy(own->row + PT_COUNT(cells), pt_columns_cells(&self->fields, &own->evaluator),
               self->fields.count * sizeof *cells);
    pt_table_row(self->job.table, own->row, job->out);
    return pt_evaluator_status(&own->evaluator, job->error);
}

static pt_status print_deviation(void *context, pt_text row, pt_error *error)
{
    comparison *self = context;
    self->has_rows = true;
    return pt_table_print_rows(self->job.table, row, self->job.run.sink, error);
}

static bool open_deviations_table(comparison *self)
{
    const size_t fixed = PT_COUNT(deviation_columns);
    size_t count = fixed + self->fields.count;
    const char **names = calloc(count, sizeof *names);
    if (!names)
        return cli_check(&self->job.run, pt_fail_memory(&self->job.run.error));
    for (size_t i = 0; i < count; i++)
        names[i] = i < fixed ? deviation_columns[i] : self->fields.names[i - fixed];
    repertoire_open_table(&self->job, repertoire_table_format(&self->job), names, count);
    free((void *)names);
    return cli_ok(&self->job.run);
}

int repertoire_deviations(int argc, char **argv)
{
    const cli_tool tool = {
        .name = "partie-repertoire deviations",
        .summary = "Show the move by which each game left the repertoire.",
    };
    comparison self = {0};
    cli_strings operands = parse(&self, tool, deviations_options, argc, argv);
    self.player_color = self.job.repertoire.side;
    if (repertoire_start(&self.job, operands) && open_deviations_table(&self))
        read_games(&self, operands,
                   (pt_step){.game = format_deviation, .collect = print_deviation});
    return finish(&self, self.has_rows);
}
