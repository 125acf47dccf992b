/* Memory for text that several threads have decompressed ahead of the one that reads the input.
 *
 * Only one thread at a time divides the input into batches, so it should not touch every byte. The
 * thread that decompressed a text therefore checks it too. Where the text is plain, which means
 * valid UTF-8 with no NUL byte, the layers of a source have nothing to do. The reader then gets a
 * loan, which only points into the store, and a worker makes the copy. */
#ifndef PT_IO_TEXT_STORE_H
#define PT_IO_TEXT_STORE_H

#include <stdatomic.h>

#include "base/buffer.h"

enum {
    PT_STORE_PAGE = 4096, /* the result of the check is kept for each page of this size */
    /* A zstd frame or zip member with more text than this is not stored, but read as a stream. */
    PT_STORE_MAX_TEXT = 64 << 20
};

/* All zeros is an empty store. */
typedef struct pt_text_store {
    char *bytes;
    uint8_t *pages;
    size_t capacity;
    atomic_size_t loans;
} pt_text_store;

/* One text in a store, and how far it has been read. START is a multiple of PT_STORE_PAGE. */
typedef struct pt_stored_text {
    pt_text_store *store;
    size_t start, at, end;
} pt_stored_text;

typedef struct pt_loan {
    pt_text_store *store; /* NULL if there is no loan */
    pt_text text;
} pt_loan;

/* Waits until all loans are returned, and then makes room for SIZE bytes. The old text is lost.
 * Returns false if memory ran out. */
bool pt_text_store_reset(pt_text_store *store, size_t size);

/* Waits until all loans are returned, and then frees the memory. */
void pt_text_store_free(pt_text_store *store);

/* Checks TEXT, which must be done before any of it is lent. Threads may check different texts of
 * one store at the same time. */
void pt_stored_text_check(const pt_stored_text *text);

/* Copies up to SIZE of the next bytes, and returns how many. */
size_t pt_stored_text_read(pt_stored_text *text, char *to, size_t size);

/* Lends SIZE bytes, of which the first BACK have been read. Returns false unless they are all in
 * TEXT, and plain. */
bool pt_stored_text_lend(const pt_stored_text *text, size_t back, size_t size, pt_loan *loan);

/* Whether the last { before OFFSET in the loan, if there is one, is known to be closed. This saves
 * the search for a place that is outside all comments. It answers from the pages, so it may say no
 * when the truth is yes. OFFSET is rounded down to the start of a page, and must be at least one
 * page from the start of the loan. */
bool pt_loan_closes_braces(const pt_loan *loan, size_t *offset);

/* Ends the loan, if there is one. Any thread may call this. */
void pt_loan_return(pt_loan *loan);

/* How many bytes at the start of TEXT are ASCII and not NUL. */
size_t pt_plain_ascii_prefix(pt_text text, bool has_avx2);

#endif
