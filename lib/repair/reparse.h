/* Runs the ordinary reader, which never guesses, on a piece of text. Repair uses it to see whether
 * a game needs repair, and to get the tags and the result of a repaired game. */
#ifndef PT_REPAIR_REPARSE_H
#define PT_REPAIR_REPARSE_H

#include "format/reader.h"

/* A zeroed struct is ready for use. */
typedef struct pt_reparser {
    pt_read_options options;
    pt_batch batch; /* the text goes into its bytes */
    pt_reader reader;
    size_t next;
} pt_reparser;

/* Finds the games in strict->batch.bytes, as any tool would with OPTIONS. */
void pt_reparser_start(pt_reparser *reparser, const pt_read_options *options);

/* Reads the next game whole, broken or not. NULL after the last. */
pt_game *pt_reparser_next(pt_reparser *reparser);

bool pt_reparser_failed(const pt_reparser *reparser);
void pt_reparser_free(pt_reparser *reparser);

#endif
