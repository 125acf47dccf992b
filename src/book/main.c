/* partie-book: make and read Polyglot opening books. */
#include "commands.h"

static const cli_command commands[] = {
    {"make", book_make, "make a book from games"},
    {"probe", book_probe, "print a book's moves for a position"},
    {"dump", book_dump, "print every entry of a book"},
    {"tree", book_tree, "write a book as one PGN game with variations"},
    {"merge", book_merge, "join books; each position comes from the first book that has it"},
    {"suite", book_suite, "list different openings for engine matches"},
    {0},
};

void book_start_output(cli_run *run, cli_strings inputs)
{
    cli_start(run, inputs);
    if (run->on_terminal)
        cli_usage_error("a book is binary, and is not written to a terminal");
}

int main(int argc, char **argv)
{
    const cli_tool tool = {
        .name = "partie-book",
        .usage = "COMMAND [OPTION...] [ARGUMENT...]",
        .summary = "Make and read Polyglot opening books, and suites of openings.",
    };
    return cli_dispatch(&tool, commands, argc, argv);
}
