/* The commands of partie-book, and what two of them share. */
#ifndef BOOK_COMMANDS_H
#define BOOK_COMMANDS_H

#include "common/selection.h"

int book_make(int argc, char **argv);
int book_suite(int argc, char **argv);
int book_probe(int argc, char **argv);
int book_dump(int argc, char **argv);
int book_merge(int argc, char **argv);

/* A pass over the openings of the selected games. */
typedef struct book_pass {
    const pt_selection *selection;
    uint64_t plies; /* the rest of a game is not read */
    bool side_lines;

    void *context;
    void (*observe)(void *context, pt_job *job); /* on any thread */
    pt_status (*collect)(void *context, pt_text observed, pt_error *error);
} book_pass;

/* Returns whether all of FILES was read. */
bool book_run_pass(cli_run *run, cli_strings files, book_pass *pass);

#endif
