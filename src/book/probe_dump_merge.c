/* partie-book probe, dump, tree and merge: the commands that read books. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "book/tree.h"
#include "commands.h"
#include "common/file_clashes.h"
#include "common/game_output.h"
#include "notation/move_write.h"

typedef struct settings {
    const char *play;
    pt_table_format format;
    uint64_t max_plies;
} settings;

static const cli_option play_options[] = {
    {"play", 0, "MOVES", CLI_STRING(settings, play), "play these moves from POSITION first"},
    {0},
};

static const cli_option format_options[] = {
    {"to", 0, "FORMAT", CLI_CHOICE(settings, format, pt_table_format_names), "the table's format"},
    {0},
};

static const cli_option tree_options[] = {
    {"max-plies", 0, "N", CLI_UNSIGNED(settings, max_plies, 0, UINT64_MAX),
     "end each line N half-moves after POSITION (default: never)"},
    {0},
};

/* Reads the OPERANDS "BOOK [POSITION]" and --play into LINE, and opens the outputs. */
static void start_at_position(cli_run *run, const settings *chosen, cli_strings operands,
                              pt_game *line)
{
    if (operands.count < 1 || operands.count > 2)
        cli_usage_error("give a BOOK, and at most one POSITION, in quotes");
    cli_resolve_options(run);
    cli_read_position(run, "POSITION", operands.count > 1 ? operands.items[1] : NULL, chosen->play,
                      line);
    cli_start(run, (cli_strings){operands.items, 1});
}

static bool open_book(cli_run *run, const char *path, pt_book **book)
{
    return cli_ok(run) && cli_check(run, pt_book_open(path, book, &run->error));
}

static bool open_table(cli_run *run, const settings *chosen, const char *const *names, size_t count,
                       pt_table **table)
{
    const char *format = cli_given("to") ? pt_table_format_names[chosen->format] : NULL;
    pt_table_style style = cli_table_style(run, format);
    cli_warn_unused_table_options(true, style);
    return cli_check(run, pt_table_new(style, names, count, table, &run->error));
}

static int finish(cli_run *run, pt_book *book, pt_table *table, cli_exit answer)
{
    if (cli_ok(run))
        cli_check(run, pt_table_print_end(table, run->sink, &run->error));
    pt_table_free(table);
    pt_book_close(book);
    return cli_finish(run, answer);
}

static void print_moves(cli_run *run, pt_table *table, const pt_position *pos,
                        const pt_book_moves *found)
{
    for (size_t i = 0; i < found->count && cli_ok(run); i++) {
        char san[PT_MOVE_SIZE];
        char uci[PT_MOVE_SIZE];
        pt_position after = *pos;
        pt_move move = found->moves[i].move;
        uint64_t weight = found->moves[i].weight;
        const pt_cell row[] = {
            pt_cell_text(pt_text_between(
                san, pt_move_format_and_play(san, &after, move, &(const pt_style){0}))),
            pt_cell_text(pt_text_between(uci, pt_uci_format(uci, move, pos->variant))),
            pt_cell_count(weight),
            found->weight ? pt_cell_fixed(100 * (double)weight / (double)found->weight, 1)
                          : pt_cell_missing(),
        };
        cli_check(run, pt_table_print(table, row, run->sink, &run->error));
    }
}

int book_probe(int argc, char **argv)
{
    static const char *const columns[] = {"san", "uci", "weight", "share"};
    settings chosen = {0};
    cli_run run = cli_run_defaults();
    const cli_group groups[] = {
        {"The position", play_options, &chosen},
        {NULL, cli_notation_options, &run},
        CLI_OUTPUT_GROUPS(&run),
        {NULL, format_options, &chosen},
        {NULL, cli_table_options, &run},
        {0},
    };
    const cli_tool tool = {
        .name = "partie-book probe",
        .usage = "[OPTION...] BOOK [POSITION]",
        .summary = "Print the moves that a Polyglot book has for a position.",
        .groups = groups,
    };
    cli_strings operands = cli_parse(&tool, argc, argv);
    pt_game line = {0};
    pt_position pos;
    start_at_position(&run, &chosen, operands, &line);
    pt_game_position(&line, line.plies, &pos);
    pt_game_free(&line);

    pt_book *book = NULL;
    pt_table *table = NULL;
    pt_book_moves found = {0};
    if (open_book(&run, operands.items[0], &book) &&
        cli_check(&run, pt_book_probe(book, &pos, &found, &run.error)) &&
        open_table(&run, &chosen, columns, PT_COUNT(columns), &table))
        print_moves(&run, table, &pos, &found);
    return finish(&run, book, table, found.count ? CLI_DONE : CLI_NO);
}

static pt_status print_entries(pt_book *book, pt_table *table, pt_sink *sink, pt_error *error)
{
    pt_book_entry entry;
    pt_status status = PT_OK;
    while (status == PT_OK && (status = pt_book_next(book, &entry, error)) == PT_OK) {
        char key[17];
        char move[PT_MOVE_SIZE];
        (void)snprintf(key, sizeof key, "%016" PRIx64, entry.key);
        const pt_cell row[] = {
            pt_cell_string(key),
            pt_cell_text(pt_text_between(move, pt_book_format_code(move, entry.move))),
            pt_cell_count(entry.weight),
            pt_cell_count(entry.learn),
        };
        status = pt_table_print(table, row, sink, error);
    }
    return status == PT_END ? PT_OK : status;
}

int book_dump(int argc, char **argv)
{
    static const char *const columns[] = {"key", "move", "weight", "learn"};
    settings chosen = {0};
    cli_run run = cli_run_defaults();
    const cli_group groups[] = {
        CLI_OUTPUT_GROUPS(&run),
        {NULL, format_options, &chosen},
        {NULL, cli_table_options, &run},
        {0},
    };
    const cli_tool tool = {
        .name = "partie-book dump",
        .usage = "[OPTION...] BOOK",
        .summary = "Print every entry of a Polyglot book, as it is stored.",
        .groups = groups,
    };
    cli_strings operands = cli_parse(&tool, argc, argv);
    if (operands.count != 1)
        cli_usage_error("give one BOOK");
    cli_start(&run, operands);

    pt_book *book = NULL;
    pt_table *table = NULL;
    if (open_book(&run, operands.items[0], &book) &&
        open_table(&run, &chosen, columns, PT_COUNT(columns), &table))
        cli_check(&run, print_entries(book, table, run.sink, &run.error));
    return finish(&run, book, table, CLI_DONE);
}

/* GAME is scratch space. */
static void write_tree(cli_run *run, const pt_merged_games *tree, pt_game *game)
{
    pt_status status = pt_merged_games_get(tree, 0, game);
    if (status != PT_OK) {
        cli_check(run, status == PT_ERR_LIMIT ? pt_fail(&run->error, status,
                                                        "the variations would be nested too deeply")
                                              : pt_fail_memory(&run->error));
        return;
    }
    pt_walk walk = {0};
    pt_buffer out = {0};
    pt_pgn_write(&out, game, NULL, &walk);
    if (out.size > PT_MAX_GAME_SIZE)
        cli_note("the tree has more than 16 MiB, so partie cannot read it again; --max-plies makes "
                 "it smaller");
    cli_write_buffer(run, &out);
    pt_buffer_free(&out);
    pt_walk_free(&walk);
}

int book_tree(int argc, char **argv)
{
    settings chosen = {.max_plies = PT_MAX_PLIES};
    cli_run run = cli_run_defaults();
    const cli_group groups[] = {
        {"Options", tree_options, &chosen},
        {NULL, play_options, &chosen},
        {NULL, cli_notation_options, &run},
        {NULL, cli_memory_options, &run},
        CLI_OUTPUT_GROUPS(&run),
        {0},
    };
    const cli_tool tool = {
        .name = "partie-book tree",
        .usage = "[OPTION...] BOOK [POSITION]",
        .summary = "Write the lines of a Polyglot book as one PGN game with variations.",
        .groups = groups,
    };
    cli_strings operands = cli_parse(&tool, argc, argv);
    pt_game line = {0};
    start_at_position(&run, &chosen, operands, &line);

    pt_book *book = NULL;
    pt_merged_games *tree = pt_merged_games_new();
    const pt_book_tree_limits limits = {chosen.max_plies, run.memory};
    bool found = cli_check(&run, tree ? PT_OK : pt_fail_memory(&run.error)) &&
                 open_book(&run, operands.items[0], &book) &&
                 cli_check(&run, pt_book_tree(book, &line, limits, tree, &run.error)) &&
                 pt_merged_games_count(tree) > 0;
    if (found)
        write_tree(&run, tree, &line);
    pt_merged_games_free(tree);
    pt_book_close(book);
    pt_game_free(&line);
    return cli_finish(&run, found ? CLI_DONE : CLI_NO);
}

int book_merge(int argc, char **argv)
{
    cli_run run = cli_run_defaults();
    const cli_group groups[] = {CLI_OUTPUT_GROUPS(&run), {0}};
    const cli_tool tool = {
        .name = "partie-book merge",
        .usage = "-o BOOK [OPTION...] BOOK...",
        .summary = "Join Polyglot books. Each position comes from the first book that has it.",
        .groups = groups,
    };
    cli_strings paths = cli_parse(&tool, argc, argv);
    if (!run.output || paths.count == 0)
        cli_usage_error("name the new book with -o BOOK, and then the books to join");
    /* Only the first book keeps all its moves, so the output may replace only that one. */
    run.rewrites_input = cli_is_same_file(run.output, paths.items[0]);
    book_start_output(&run, paths);

    pt_book **books = calloc(paths.count, sizeof(pt_book *));
    if (!books) {
        cli_check(&run, pt_fail_memory(&run.error));
        return cli_finish(&run, CLI_ERROR);
    }
    for (size_t i = 0; i < paths.count; i++)
        open_book(&run, paths.items[i], &books[i]);
    if (cli_ok(&run))
        cli_check(&run, pt_book_merge(books, paths.count, run.sink, &run.error));
    for (size_t i = 0; i < paths.count; i++)
        pt_book_close(books[i]);
    free(books);
    return cli_finish(&run, CLI_DONE);
}
