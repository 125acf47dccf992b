/* partie-book: make and read Polyglot opening books. */
#include "commands.h"

static const cli_command commands[] = {
    {"make", book_make, "make a book from games"},
    {"probe", book_probe, "print a book's moves for a position"},
    {"dump", book_dump, "print every entry of a book"},
    {"merge", book_merge, "join books; the first that knows a position wins"},
    {"suite", book_suite, "pick distinct openings for engine matches"},
    {0},
};

int main(int argc, char **argv)
{
    const cli_tool tool = {
        .name = "partie-book",
        .usage = "COMMAND [OPTION...] [ARGUMENT...]",
        .summary = "Make and read Polyglot opening books, and suites of openings.",
    };
    return cli_dispatch(&tool, commands, argc, argv);
}
