/* Finds text of an input that a tool's output lacks, such as notes between the games. A tool checks
 * this before it replaces its input, so that nothing is lost. */
#ifndef PT_PIPELINE_DROPPED_TEXT_H
#define PT_PIPELINE_DROPPED_TEXT_H

#include "format/batch.h"

/* Returns the first text in BATCH that OUTPUT lacks, or NULL. BATCH is a text batch that has been
 * split, and OUTPUT is all that the tool wrote for it. */
const char *pt_find_dropped_text(const pt_batch *batch, pt_text output);

#endif
