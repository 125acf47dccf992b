/* Writes a book of games in LaTeX: the preamble, the games, and an index of players.
 *
 * Any thread encodes a game as a record, and one thread adds the records to the book in order. The
 * index gives game numbers and is sorted here, so one run of LaTeX makes the whole book. */
#ifndef PT_FORMAT_PAPER_LATEX_BOOK_H
#define PT_FORMAT_PAPER_LATEX_BOOK_H

#include "base/external_sort.h"
#include "game/walk.h"

/* A zeroed struct may be freed. */
typedef struct pt_latex_book {
    uint64_t games;
    pt_sorter *players;
    pt_buffer key;
} pt_latex_book;

/* Appends the record of GAME, which must not be unplayable. */
void pt_latex_book_encode(pt_buffer *record, pt_game *game, pt_walk *walk);

/* These three append the parts of the book to OUT. TITLE may be NULL, and PAPER is an index of
 * pt_paper_names. The index of players is sorted in at most MEMORY bytes. */
pt_status pt_latex_book_start(pt_latex_book *book, const char *title, unsigned paper, size_t memory,
                              pt_buffer *out, pt_error *error);
pt_status pt_latex_book_add(pt_latex_book *book, pt_text records, pt_buffer *out, pt_error *error);
pt_status pt_latex_book_end(pt_latex_book *book, pt_buffer *out, pt_error *error);

void pt_latex_book_free(pt_latex_book *book);

#endif
