/* Escapes users' text for LaTeX. */
#ifndef PT_FORMAT_PAPER_LATEX_TEXT_H
#define PT_FORMAT_PAPER_LATEX_TEXT_H

#include "base/buffer.h"

/* Appends TEXT so that LaTeX prints it and runs none of it. Characters outside ASCII stay UTF-8;
 * the preamble in data/book.tex says how to print them. Long text is broken into several lines. */
void pt_escape_latex(pt_buffer *out, pt_text text);

#endif
