/* Users' text as a piece of a file name. */
#ifndef PT_CURATE_PART_NAME_H
#define PT_CURATE_PART_NAME_H

#include "format/table/cell.h"

enum {
    PT_PART_NAME_MAX = 120
};

/* Appends a name for the COUNT VALUES, joined by hyphens, of 1 to PT_PART_NAME_MAX bytes of
 * UTF-8. Of ASCII it has only letters, digits and + - . _ and of the rest nothing invisible. It
 * has no dot at either end or after another. Different values may get the same name. */
void pt_part_name_add(pt_buffer *name, const pt_cell *values, size_t count, pt_buffer *scratch);

#endif
