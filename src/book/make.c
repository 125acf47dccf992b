/* partie-book make */
#include "book/make.h"

#include "commands.h"
#include "notation/language.h"

typedef struct settings {
    pt_book_options recipe;
    pt_move_counts *census;
} settings;

static const char *const weightings[] = {"score", "games", "uniform", NULL};

static pt_status set_only(void *chosen, const char *argument, pt_error *error)
{
    bool *without = ((settings *)chosen)->recipe.without_color;
    unsigned color = 0;
    pt_status status = cli_choice_parse(pt_text_of(argument), pt_color_words, &color, error);
    without[PT_WHITE] = color != PT_WHITE;
    without[PT_BLACK] = color != PT_BLACK;
    return status;
}

static const cli_option options[] = {
    {"max-plies", 0, "N", CLI_UNSIGNED(settings, recipe.max_plies, 0, UINT64_MAX),
     "take the first N plies of each game (default: all)"},
    {"min-games", 0, "N", CLI_UNSIGNED(settings, recipe.min_games, 0, UINT64_MAX),
     "leave out moves that were played fewer than N times"},
    {"min-share", 0, "SHARE", CLI_FRACTION(settings, recipe.min_share),
     "leave out moves with less of their position's games, such as 0.05 or 5%"},
    {"only", 0, "COLOR", CLI_CALLBACK_WITH(set_only, pt_color_words), "take the moves of one side"},
    {"weight", 0, "BY", CLI_CHOICE(settings, recipe.weighting, weightings),
     "what makes a move likely (default: score)"},
    {"side-lines", 0, NULL, CLI_FLAG(settings, recipe.side_lines),
     "take the moves of variations too"},
    {0},
};

static void observe(void *context, pt_job *job)
{
    pt_book_extract_moves(&((const settings *)context)->recipe, job->game, job->walk, job->out);
}

static pt_status collect(void *context, pt_text occurrences, pt_error *error)
{
    return pt_move_counts_add(((settings *)context)->census, occurrences, error);
}

int book_make(int argc, char **argv)
{
    settings chosen = {.recipe.max_plies = PT_MAX_PLIES};
    cli_selection selection = cli_selection_defaults();
    cli_run run = cli_run_defaults();
    const cli_group groups[] = {
        {"The book", options, &chosen},
        CLI_SELECTION_GROUPS(&selection),
        CLI_RUN_GROUPS(&run),
        {NULL, cli_memory_options, &run},
        {0},
    };
    const cli_tool tool = {
        .name = "partie-book make",
        .usage = "-o BOOK [OPTION...] [FILE...]",
        .summary = "Make a Polyglot book from games, in files or in a database.",
        .groups = groups,
    };
    cli_strings files = cli_parse(&tool, argc, argv);
    if (!run.output)
        cli_usage_error("name the book with -o BOOK");
    cli_resolve_options(&run);
    cli_selection_compile(&selection, &run);
    cli_start(&run, files);
    if (run.on_terminal)
        cli_usage_error("a book is binary, and is not written to a terminal");

    book_pass pass = {.selection = selection.compiled,
                      .plies = chosen.recipe.max_plies,
                      .side_lines = chosen.recipe.side_lines,
                      .context = &chosen,
                      .observe = observe,
                      .collect = collect};
    uint64_t entries = 0;
    if (cli_ok(&run) &&
        cli_check(&run, pt_book_counts_new(&chosen.recipe, (size_t)run.memory, &chosen.census,
                                           &run.error)) &&
        book_run_pass(&run, files, &pass) &&
        cli_check(&run,
                  pt_book_write(&chosen.recipe, chosen.census, run.sink, &entries, &run.error)) &&
        entries == 0)
        cli_note("the book is empty: no move meets the conditions");
    pt_move_counts_free(chosen.census);
    cli_selection_free(&selection);
    return cli_finish(&run, CLI_DONE);
}
