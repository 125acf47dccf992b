/* partie-repertoire check and cards: the commands that read only the repertoire. */
#include "commands.h"
#include "common/game_output.h"
#include "notation/fen.h"
#include "repertoire/cards.h"
#include "repertoire/findings.h"

enum {
    AS_PGN,
    AS_ANKI
};

static const char *const card_formats[] = {"pgn", "anki", "table",    "tsv",
                                           "csv", "json", "markdown", NULL};

static const cli_option no_options[] = {{0}};

static const cli_option card_options[] = {
    {"to", 0, "FORMAT", CLI_CHOICE(repertoire_job, format, card_formats),
     "the format (default: pgn)"},
    {0},
};

/* Parses the command line and reads the repertoire. Returns whether all of it was read. */
static bool start(repertoire_job *job, cli_tool tool, const cli_option *options, int argc,
                  char **argv)
{
    job->run = cli_run_defaults();
    tool.usage = "--side COLOR [OPTION...] REPERTOIRE";
    tool.groups = (const cli_group[]){
        {"Options", repertoire_side_options, job},
        {NULL, options, job},
        REPERTOIRE_COMMON_GROUPS(job),
        {0},
    };
    cli_strings operands = cli_parse(&tool, argc, argv);
    if (operands.count > 1)
        cli_usage_error("give only one REPERTOIRE");
    if (cli_given("shard"))
        cli_usage_error("--shard divides games, and a repertoire is always read whole");
    return repertoire_start(job, operands);
}

typedef struct checker {
    repertoire_job job;
    bool has_faults;
} checker;

static pt_status print_finding(void *context, pt_finding finding)
{
    checker *self = context;
    self->has_faults |= finding.kind != PT_FINDING_TRANSPOSITION;
    const pt_repertoire_edge *edges[] = {finding.edge, finding.other};
    pt_cell row[5] = {pt_cell_string(pt_finding_names[finding.kind])};
    for (size_t i = 0; i < PT_COUNT(edges) && edges[i]; i++) {
        pt_repertoire_add_line(&self->job.texts[i], edges[i]->from, edges[i]->move);
        row[1 + 2 * i] = pt_cell_text(pt_buffer_text(&self->job.texts[i]));
        row[2 + 2 * i] = pt_cell_text(edges[i]->chapter->title);
    }
    repertoire_print_row(&self->job, row);
    return self->job.run.status;
}

int repertoire_check(int argc, char **argv)
{
    static const char *const columns[] = {"kind", "line", "chapter", "other_line", "other_chapter"};
    const cli_tool tool = {
        .name = "partie-repertoire check",
        .summary = "List positions with two own moves, transpositions between chapters, and lines "
                   "that end before your move.",
    };
    checker self = {0};
    repertoire_job *job = &self.job;
    if (start(job, tool, no_options, argc, argv) &&
        repertoire_open_table(job, repertoire_table_format(job), columns, PT_COUNT(columns)))
        cli_check(&job->run, pt_repertoire_check(&job->repertoire, print_finding, &self));
    return repertoire_finish(job, self.has_faults ? CLI_NO : CLI_DONE);
}

static bool open_cards(repertoire_job *job)
{
    static const char *const columns[] = {"question", "answer", "comment", "fen", "chapter"};
    if (job->format > AS_ANKI)
        return repertoire_open_table(job, card_formats[job->format], columns, PT_COUNT(columns));
    cli_warn_unused_table_options(false, (pt_table_style){0});
    if (job->format == AS_PGN)
        return true;
    /* Anki would make a card of a header row. It reads these lines instead. */
    const pt_table_style style = {.format = PT_TABLE_CSV, .no_header = true};
    pt_buffer_add_string(&job->texts[0], "#separator:Comma\n#html:true\n");
    return cli_write_buffer(&job->run, &job->texts[0]) &&
           cli_check(&job->run, pt_table_new(style, columns, 2, &job->table, &job->run.error));
}

static void print_card_row(repertoire_job *job, const pt_repertoire_edge *edge)
{
    char fen[PT_FEN_SIZE];
    (job->format == AS_ANKI ? pt_card_add_html_front : pt_card_add_question)(&job->texts[0], edge);
    (job->format == AS_ANKI ? pt_card_add_html_back : pt_card_add_answer)(&job->texts[1], edge);
    const pt_cell row[] = {
        pt_cell_text(pt_buffer_text(&job->texts[0])),
        pt_cell_text(pt_buffer_text(&job->texts[1])),
        pt_cell_known(edge->comment),
        pt_cell_text(pt_text_between(fen, pt_fen_format(fen, &edge->from->position))),
        pt_cell_text(edge->chapter->title),
    };
    repertoire_print_row(job, row);
}

static void write_cards(repertoire_job *job)
{
    const pt_repertoire *repertoire = &job->repertoire;
    pt_game game = {0};
    pt_walk walk = {0};
    for (size_t i = 0; i < pt_repertoire_size(repertoire) && cli_ok(&job->run); i++) {
        const pt_repertoire_node *node = repertoire->nodes[i];
        if (!node->root || !pt_repertoire_is_own_turn(repertoire, node))
            continue;
        for (const pt_repertoire_edge *edge = node->edges; edge; edge = edge->next) {
            if (job->table) {
                print_card_row(job, edge);
                continue;
            }
            pt_card_make_game(&game, edge);
            pt_pgn_write(&job->texts[0], &game, NULL, &walk);
            job->texts[0].failed |= game.failed;
            cli_write_buffer(&job->run, &job->texts[0]);
        }
    }
    pt_walk_free(&walk);
    pt_game_free(&game);
}

int repertoire_cards(int argc, char **argv)
{
    const cli_tool tool = {
        .name = "partie-repertoire cards",
        .summary = "Write one question for each of your moves, as PGN or for Anki.",
    };
    repertoire_job job = {0};
    if (start(&job, tool, card_options, argc, argv) && open_cards(&job))
        write_cards(&job);
    return repertoire_finish(&job, CLI_DONE);
}
