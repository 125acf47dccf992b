/* Reads stretches of plain files a second time, so that nobody need keep a copy of them. */
#ifndef PT_IO_REREADER_H
#define PT_IO_REREADER_H

#include "base/file.h"

enum {
    PT_SHORTEST_STRETCH = 32,
    PT_LONGEST_STRETCH = 64 << 10
};

/* It holds no padding, so that it can be stored as it is. */
typedef struct pt_stretch {
    uint64_t place; /* among all the files */
    uint32_t size;
    uint32_t checksum;
} pt_stretch;

typedef struct pt_rereader pt_rereader;

/* Holds the files open, so that they may be deleted between the readings. NULL unless they are all
 * plain text files, with more than LEAST and at most MOST bytes together, and there are descriptors
 * and memory to spare. PATHS is borrowed. */
pt_rereader *pt_rereader_open(const char *const *paths, size_t count, uint64_t least,
                              uint64_t most);

/* Describes TEXT, which was read at PLACE. False if it cannot be read again. Any thread may call
 * it. */
bool pt_rereader_describe(const pt_rereader *rereader, pt_file_place place, pt_text text,
                          pt_stretch *stretch);

/* The bytes that an order takes. They are kept for the next orders. */
#define PT_ORDER_MEMORY 40

/* Asks for STRETCH, to be put at AT in the text that the next pt_rereader_fill is given. */
pt_status pt_rereader_order(pt_rereader *rereader, pt_stretch stretch, size_t at, pt_error *error);

/* Fills all orders, in one sweep through the files. Fails if a stretch is not what it was. */
pt_status pt_rereader_fill(pt_rereader *rereader, char *text, pt_error *error);

/* REREADER may be NULL. */
void pt_rereader_close(pt_rereader *rereader);

#endif
