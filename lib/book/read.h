/* Reading Polyglot opening books. A book is a sorted array of entries, so a position is found by
 * binary search in the file, and memory does not depend on the size of the book. */
#ifndef PT_BOOK_READ_H
#define PT_BOOK_READ_H

#include "book/entry.h"
#include "io/sink.h"
#include "rules/moves.h"

typedef struct pt_book pt_book;

/* PATH is borrowed; "-" is standard input. A pipe is copied to TMPDIR first. All these functions
 * fail with PT_ERR_FORMAT when they find that the file is not a book. */
pt_status pt_book_open(const char *path, pt_book **book, pt_error *error);

/* BOOK may be NULL. */
void pt_book_close(pt_book *book);

/* Reads the entries in order, and returns PT_END after the last. */
pt_status pt_book_next(pt_book *book, pt_book_entry *entry, pt_error *error);

/* The legal moves that a book has for a position, the highest weight first. */
typedef struct pt_book_moves {
    size_t count;
    uint64_t weight; /* the sum over all moves */
    struct {
        pt_move move;
        uint64_t weight;
    } moves[PT_MAX_MOVES];
} pt_book_moves;

/* Looks POS up. This changes where pt_book_next continues. */
pt_status pt_book_probe(pt_book *book, const pt_position *pos, pt_book_moves *found,
                        pt_error *error);

/* Merges COUNT books into SINK. Each position comes from the first book that has it. */
pt_status pt_book_merge(pt_book *const *books, size_t count, pt_sink *sink, pt_error *error);

#endif
