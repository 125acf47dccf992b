/* partie-book suite */
#include "book/opening_suite.h"

#include "commands.h"
#include "format/epd_uci.h"
#include "format/pgn/write.h"

typedef enum suite_format {
    AS_EPD,
    AS_FEN,
    AS_PGN,
    AS_UCI
} suite_format;

static const char *const formats[] = {"epd", "fen", "pgn", "uci", NULL};

typedef struct settings {
    pt_suite_options recipe;
    uint64_t limit;
    suite_format format;
    pt_suite *suite;
} settings;

static const cli_option options[] = {
    {"max-plies", 0, "N", CLI_UNSIGNED(settings, recipe.plies, 0, UINT64_MAX),
     "end the openings after N plies (default: 8)"},
    {"min-games", 0, "N", CLI_UNSIGNED(settings, recipe.min_games, 0, UINT64_MAX),
     "leave out openings of fewer than N games"},
    {"limit", 0, "N", CLI_UNSIGNED(settings, limit, 0, UINT64_MAX), "print at most N openings"},
    {"seed", 0, "N", CLI_UNSIGNED(settings, recipe.seed, 0, UINT64_MAX),
     "shuffle them with this seed, instead of putting the most played first"},
    {"to", 0, "FORMAT", CLI_CHOICE(settings, format, formats), "the format (default: epd)"},
    {0},
};

static void observe(void *context, pt_job *job)
{
    pt_suite_extract_opening(&((const settings *)context)->recipe, job->game, job->out);
}

static pt_status collect(void *context, pt_text opening, pt_error *error)
{
    return pt_suite_add(((settings *)context)->suite, opening, error);
}

static void write_openings(const settings *chosen, cli_run *run)
{
    pt_game game = {0};
    pt_walk walk = {0};
    pt_buffer out = {0};
    for (uint64_t count = 0; count < chosen->limit; count++) {
        pt_status status = pt_suite_next(chosen->suite, &game, &run->error);
        if (status == PT_END && count == 0)
            cli_note("the suite is empty: no opening meets the conditions");
        if (status == PT_END || !cli_check(run, status))
            break;
        if (chosen->format == AS_PGN)
            pt_pgn_write(&out, &game, NULL, &walk);
        else if (chosen->format == AS_UCI)
            pt_uci_line_write(&out, &game);
        else
            pt_fen_lines_write(&out, &game, game.plies, game.plies, chosen->format == AS_EPD);
        if (!cli_write_buffer(run, &out))
            break;
    }
    pt_buffer_free(&out);
    pt_walk_free(&walk);
    pt_game_free(&game);
}

int book_suite(int argc, char **argv)
{
    settings chosen = {.recipe.plies = 8, .limit = UINT64_MAX};
    cli_selection selection = cli_selection_defaults();
    cli_run run = cli_run_defaults();
    const cli_group groups[] = {
        {"The suite", options, &chosen},
        CLI_SELECTION_GROUPS(&selection),
        CLI_RUN_GROUPS(&run),
        {NULL, cli_memory_options, &run},
        {0},
    };
    const cli_tool tool = {
        .name = "partie-book suite",
        .usage = "[OPTION...] [FILE...]",
        .summary = "Print the distinct openings of games, to start engine matches from.",
        .groups = groups,
    };
    cli_strings files = cli_parse(&tool, argc, argv);
    chosen.recipe.shuffled = cli_given("seed");
    cli_resolve_options(&run);
    cli_selection_compile(&selection, &run);
    cli_start(&run, files);

    book_pass pass = {.selection = selection.compiled,
                      .plies = chosen.recipe.plies,
                      .context = &chosen,
                      .observe = observe,
                      .collect = collect};
    if (cli_ok(&run) &&
        cli_check(&run,
                  pt_suite_new(&chosen.recipe, (size_t)run.memory, &chosen.suite, &run.error)) &&
        book_run_pass(&run, files, &pass))
        write_openings(&chosen, &run);
    pt_suite_free(chosen.suite);
    cli_selection_free(&selection);
    return cli_finish(&run, CLI_DONE);
}
