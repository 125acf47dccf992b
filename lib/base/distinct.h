/* Removes duplicates from a stream of any length in bounded memory, like SQL's DISTINCT. The
 * first item with each key is kept, in input order. It uses a hash set, and then an external
 * sort. */
#ifndef PT_BASE_DISTINCT_H
#define PT_BASE_DISTINCT_H

#include "base/status.h"
#include "base/text.h"

typedef struct pt_distinct pt_distinct;

typedef pt_status pt_distinct_write_fn(void *context, pt_text item, pt_error *error);

/* Items are passed to WRITE at once while their keys fit in half of MEMORY. Later items are
 * spilled to TMPDIR, and written by pt_distinct_end. Returns NULL if memory ran out. */
pt_distinct *pt_distinct_new(size_t memory, pt_distinct_write_fn *write, void *context);

pt_status pt_distinct_add(pt_distinct *distinct, pt_text key, pt_text item, pt_error *error);
pt_status pt_distinct_end(pt_distinct *distinct, pt_error *error);

/* DISTINCT may be NULL. */
void pt_distinct_free(pt_distinct *distinct);

#endif
