/* The first of each key in a series of any length, in order, in bounded memory. */
#ifndef PT_BASE_DISTINCT_H
#define PT_BASE_DISTINCT_H

#include "base/status.h"
#include "base/text.h"

typedef struct pt_distinct pt_distinct;

typedef pt_status pt_distinct_write_fn(void *context, pt_text item, pt_error *error);

/* Items go to WRITE at once while the keys fit half of MEMORY. The later ones wait in TMPDIR for
 * pt_distinct_end. NULL if memory ran out. */
pt_distinct *pt_distinct_new(size_t memory, pt_distinct_write_fn *write, void *context);

pt_status pt_distinct_add(pt_distinct *distinct, pt_text key, pt_text item, pt_error *error);
pt_status pt_distinct_end(pt_distinct *distinct, pt_error *error);

/* DISTINCT may be NULL. */
void pt_distinct_free(pt_distinct *distinct);

#endif
