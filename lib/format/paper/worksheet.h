/* Lays out a worksheet: pages of diagrams with room for the answers, and then the solutions.
 *
 * Each page is one SVG drawing, measured in points. The HTML file holds these drawings and the PDF
 * file is drawn from them, so both print the same pages. */
#ifndef PT_FORMAT_PAPER_WORKSHEET_H
#define PT_FORMAT_PAPER_WORKSHEET_H

#include "base/buffer.h"
#include "base/status.h"

enum {
    PT_MAX_EXERCISES = 10000
};

/* The values of --per-page, with NULL at the end. */
extern const char *const pt_worksheet_grid_names[];

typedef struct pt_worksheet {
    /* For the caller to set. */
    const char *title;    /* or NULL */
    unsigned paper;       /* an index of pt_paper_names */
    unsigned grid;        /* an index of pt_worksheet_grid_names */
    const char *pdf_name; /* the name of the PDF file, or NULL for HTML */

    pt_buffer records;
    size_t count;
    uint64_t left_out; /* games that have no exercise */
} pt_worksheet;

/* Adds RECORDS, which format/paper/exercise.h has encoded. Fails with PT_ERR_LIMIT if the sheet
 * would have more than PT_MAX_EXERCISES. */
pt_status pt_worksheet_add(pt_worksheet *sheet, pt_text records, pt_error *error);

/* Appends the whole file to OUT. */
pt_status pt_worksheet_write(const pt_worksheet *sheet, pt_buffer *out, pt_error *error);

void pt_worksheet_free(pt_worksheet *sheet);

#endif
