/* A tool with an option of every kind, which prints what it was given. Called with --commands
 * first, it is a tool with subcommands. */
#include <inttypes.h>
#include <stdio.h>

#include "common/message.h"
#include "common/options.h"

typedef enum format {
    PGN,
    COORDINATE,
    JSON
} format;

typedef struct settings {
    bool verbose, quiet;
    const char *output;
    cli_strings players;
    uint64_t jobs, memory;
    double share;
    format to;
    unsigned strip;
    cli_range plies;
    const char *square;
} settings;

typedef struct shared_settings {
    const char *to;
    bool strict;
} shared_settings;

static const char *const formats[] = {"pgn", "coordinate", "json", NULL};
static const char *const parts[] = {"comments", "variations", "nags", NULL};

static pt_status take_square(void *target, const char *argument, pt_error *error)
{
    if (strlen(argument) != 2)
        return pt_fail(error, PT_ERR_USAGE, "'%s' is not a square", argument);
    ((settings *)target)->square = argument;
    return PT_OK;
}

static const cli_option own_options[] = {
    {"verbose", 'v', NULL, CLI_FLAG(settings, verbose), "say more"},
    {"quiet", 'q', NULL, CLI_FLAG(settings, quiet), "say less"},
    {"output", 'o', "FILE", CLI_STRING(settings, output), "write to FILE"},
    {"player", 0, "NAME", CLI_STRINGS(settings, players), "select a player"},
    {"jobs", 'j', "N", CLI_UNSIGNED(settings, jobs, 1, 64), "use N threads"},
    {"memory", 0, "SIZE", CLI_SIZE(settings, memory, 1024), "use this much"},
    {"share", 0, "P", CLI_FRACTION(settings, share), "keep this share"},
    {"to", 0, "FORMAT", CLI_CHOICE(settings, to, formats), "write"},
    {"strip", 0, "LIST", CLI_CHOICES(settings, strip, parts), "leave out these parts of each game"},
    {"ply", 0, "RANGE", CLI_RANGE(settings, plies, 0, 65535), "only these plies"},
    {"touched-square", 0, "SQUARE", CLI_CALLBACK(take_square), "move from here"},
    {0},
};

static const cli_option shared_options[] = {
    {"to", 0, "KIND", CLI_STRING(shared_settings, to), "is replaced"},
    {"strict", 'v', NULL, CLI_FLAG(shared_settings, strict), "loses its letter"},
    {0},
};

static void print_list(const char *name, cli_strings list)
{
    for (size_t i = 0; i < list.count; i++)
        printf("%s=%s\n", name, list.items[i]);
}

static void print_settings(const settings *chosen)
{
    if (chosen->verbose)
        puts("verbose");
    if (chosen->quiet)
        puts("quiet");
    if (chosen->output)
        printf("output=%s\n", chosen->output);
    print_list("player", chosen->players);
    if (cli_given("jobs"))
        printf("jobs=%" PRIu64 "\n", chosen->jobs);
    if (cli_given("memory"))
        printf("memory=%" PRIu64 "\n", chosen->memory);
    if (cli_given("share"))
        printf("share=%g\n", chosen->share);
    if (cli_given("to"))
        printf("to=%d\n", (int)chosen->to);
    if (chosen->strip)
        printf("strip=%u\n", chosen->strip);
    if (cli_given("ply"))
        printf("ply=%" PRIu64 " %" PRIu64 "\n", chosen->plies.first, chosen->plies.last);
    if (chosen->square)
        printf("square=%s\n", chosen->square);
}

static int run_as(const char *name, int argc, char **argv)
{
    settings chosen = {0};
    shared_settings shared = {0};
    const cli_group groups[] = {
        {"Options", own_options, &chosen}, {"Shared", shared_options, &shared}, {0}};
    const cli_tool tool = {.name = name,
                           .usage = "[OPTION...] [FILE...]\n--strict FILE",
                           .summary = "Show what was given.",
                           .groups = groups};
    cli_strings operands = cli_parse(&tool, argc, argv);
    print_settings(&chosen);
    if (shared.to || shared.strict)
        puts("shared");
    print_list("operand", operands);
    return (int)cli_finish_stdout(CLI_DONE);
}

static int make(int argc, char **argv)
{
    return run_as("partie-sample make", argc, argv);
}

int main(int argc, char **argv)
{
    static const cli_command commands[] = {
        {"make", make, "make one"}, {"probe", make, "look into one"}, {0}};
    static const cli_tool front = {
        .name = "partie-sample", .usage = "COMMAND", .summary = "Run a command."};
    if (argc > 1 && strcmp(argv[1], "--commands") == 0)
        return cli_dispatch(&front, commands, argc - 1, argv + 1);
    return run_as("partie-sample", argc, argv);
}
