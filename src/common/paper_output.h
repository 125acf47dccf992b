/* The part of the game output that writes a worksheet or a book in LaTeX. */
#ifndef CLI_PAPER_OUTPUT_H
#define CLI_PAPER_OUTPUT_H

#include "common/tool.h"
#include "format/paper/latex_book.h"
#include "format/paper/worksheet.h"

typedef struct cli_paper_output {
    pt_worksheet sheet; /* the options set its title and paper, which a book uses too */
    pt_latex_book book;
    bool is_book;
    cli_run *run; /* NULL until the output is started */
    pt_buffer text;
} cli_paper_output;

/* Failures are recorded in RUN. */
void cli_paper_output_start(cli_paper_output *output, cli_run *run, bool is_book);

/* Takes the records that pt_latex_book_encode or pt_exercise_encode made. */
pt_status cli_paper_output_put(cli_paper_output *output, pt_text records, pt_error *error);

/* Writes the rest, if OUTPUT was started, and frees what it owns. */
void cli_paper_output_end(cli_paper_output *output);

#endif
