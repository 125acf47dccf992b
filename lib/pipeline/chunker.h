/* The input driver for text. It detects the format of a file, and divides the file into batches at
 * boundaries between games. The batches depend only on the bytes, not on how they arrive. */
#ifndef PT_PIPELINE_CHUNKER_H
#define PT_PIPELINE_CHUNKER_H

#include "format/input_driver.h"

extern const pt_input_driver pt_text_driver;

/* Into how many shards, up to WANTED, the driver can divide the PGN file at PATH by size. That is 1
 * for any other input, and after an error. */
uint64_t pt_pgn_max_shards(const char *path, uint64_t wanted);

#endif
