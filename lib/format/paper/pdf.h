/* Makes a PDF file from pages of SVG. librsvg draws them with cairo, and sets their text with
 * pango, so that names in any script are printed. These libraries are loaded on first use. */
#ifndef PT_FORMAT_PAPER_PDF_H
#define PT_FORMAT_PAPER_PDF_H

#include "base/buffer.h"
#include "base/status.h"
#include "format/paper/paper_size.h"

typedef struct pt_pdf pt_pdf;

/* The bytes of the file are appended to OUT. NAME is the file's name, for messages. Both are
 * borrowed. */
pt_status pt_pdf_new(pt_paper_size size, const char *name, pt_buffer *out, pt_pdf **pdf,
                     pt_error *error);

/* Adds a page that the document SVG fills. */
pt_status pt_pdf_add_page(pt_pdf *pdf, pt_text svg, pt_error *error);

/* Appends the rest of the file. */
pt_status pt_pdf_end(pt_pdf *pdf, pt_error *error);

/* PDF may be NULL. */
void pt_pdf_free(pt_pdf *pdf);

#endif
