/* Reading Polyglot books, of any size. */
#ifndef PT_BOOK_READ_H
#define PT_BOOK_READ_H

#include "book/entry.h"
#include "io/sink.h"
#include "rules/moves.h"

typedef struct pt_book pt_book;

/* PATH is borrowed; "-" is standard input. What cannot seek is copied to TMPDIR first. Here and
 * below, a file that shows itself to be no book fails with PT_ERR_FORMAT. */
pt_status pt_book_open(const char *path, pt_book **book, pt_error *error);

/* BOOK may be NULL. */
void pt_book_close(pt_book *book);

/* Yields the next entry, at first the first; PT_END after the last. */
pt_status pt_book_next(pt_book *book, pt_book_entry *entry, pt_error *error);

/* What a book says of a position: its legal moves, the heaviest first. */
typedef struct pt_book_moves {
    size_t count;
    uint64_t weight; /* of all */
    struct {
        pt_move move;
        uint64_t weight;
    } moves[PT_MAX_MOVES];
} pt_book_moves;

/* Looks POS up. It changes which entry is next. */
pt_status pt_book_probe(pt_book *book, const pt_position *pos, pt_book_moves *found,
                        pt_error *error);

/* Writes the entries of COUNT books, each position's from the first book that has it. */
pt_status pt_book_merge(pt_book *const *books, size_t count, pt_sink *sink, pt_error *error);

#endif
