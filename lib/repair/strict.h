/* Asks the ordinary reader, which never guesses, what it makes of some text. */
#ifndef PT_REPAIR_STRICT_H
#define PT_REPAIR_STRICT_H

#include "format/reader.h"

/* All zeros is ready for use. */
typedef struct pt_strict {
    pt_read_options options;
    pt_batch batch; /* the text goes into its bytes */
    pt_reader reader;
    size_t next;
} pt_strict;

/* Finds the games in strict->batch.bytes, as any tool would with OPTIONS. */
void pt_strict_start(pt_strict *strict, const pt_read_options *options);

/* Reads the next game whole, broken or not. NULL after the last. */
pt_game *pt_strict_next(pt_strict *strict);

bool pt_strict_failed(const pt_strict *strict);
void pt_strict_free(pt_strict *strict);

#endif
