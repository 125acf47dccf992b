/* The sizes of paper for which pages are laid out. */
#ifndef PT_FORMAT_PAPER_PAPER_SIZE_H
#define PT_FORMAT_PAPER_PAPER_SIZE_H

typedef struct pt_paper_size {
    double width, height; /* in points, of which an inch has 72 */
} pt_paper_size;

/* The values of --paper, with NULL at the end. CSS and LaTeX use the same names. */
extern const char *const pt_paper_names[];

/* The sizes, in the order of the names. */
extern const pt_paper_size pt_paper_sizes[];

#endif
