/* The commands of partie-book, and what two of them share. */
#ifndef BOOK_COMMANDS_H
#define BOOK_COMMANDS_H

#include "common/tool.h"

int book_make(int argc, char **argv);
int book_suite(int argc, char **argv);
int book_probe(int argc, char **argv);
int book_dump(int argc, char **argv);
int book_tree(int argc, char **argv);
int book_merge(int argc, char **argv);

/* cli_start for a command that writes a book. It exits if the output is a terminal. */
void book_start_output(cli_run *run, cli_strings inputs);

#endif
