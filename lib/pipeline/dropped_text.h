/* Finds text of an input that a tool's output lacks, such as notes between the games. A tool asks
 * this before it replaces the input. */
#ifndef PT_PIPELINE_DROPPED_TEXT_H
#define PT_PIPELINE_DROPPED_TEXT_H

#include "format/batch.h"

/* The start of the first text in BATCH, a split batch of text, that is not carried over with its
 * games; or NULL. OUTPUT is all that the tool made of the batch. */
const char *pt_find_dropped_text(const pt_batch *batch, pt_text output);

#endif
