/* partie-names: finds the spellings of each player's name. */
#include "common/tool.h"
#include "curate/names/name_table.h"

typedef struct settings {
    const char *spelling_file;
    unsigned format;
} settings;

static const cli_option options[] = {
    {"spelling", 0, "FILE", CLI_INPUT(settings, spelling_file),
     "also use this spelling file of Scid (.ssp)"},
    {"to", 0, "FORMAT", CLI_CHOICE(settings, format, pt_table_format_names), "the table's format"},
    {0},
};

int main(int argc, char **argv)
{
    settings chosen = {0};
    cli_run run = cli_run_defaults();
    const cli_group groups[] = {
        {"Options", options, &chosen},
        {NULL, cli_table_options, &run},
        CLI_RUN_GROUPS(&run),
        {0},
    };
    const cli_tool tool = {
        .name = "partie-names",
        .usage = "[OPTION...] [FILE...]",
        .summary =
            "Find the spellings of each player's name, and print a map of old and new names.",
        .groups = groups,
        .epilogue = "Examples:\n"
                    "  partie names big.pgn -o names.tsv\n"
                    "  partie grep --names names.tsv --player Korchnoi big.pgn\n"
                    "  partie tag --map names.tsv big.pgn -o clean.pgn\n",
    };
    cli_strings files = cli_parse(&tool, argc, argv);
    cli_start(&run, files);
    pt_player_list list = {0};
    const pt_step step = pt_player_list_step(&list);
    if (cli_process_games(&run, files, &step) && chosen.spelling_file)
        cli_check(&run, pt_player_list_identify(&list, chosen.spelling_file,
                                                run.pipeline.inputs.encoding, &run.error));
    /* An input that was not read to its end may hold the games that tell two people apart. */
    if (cli_is_complete(&run)) {
        const char *format = cli_given("to") ? pt_table_format_names[chosen.format] : NULL;
        cli_check(&run,
                  pt_name_table_write(&list, cli_table_style(&run, format), run.sink, &run.error));
    }
    pt_player_list_free(&list);
    return cli_finish(&run, CLI_DONE);
}
