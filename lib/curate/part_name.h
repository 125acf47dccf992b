/* Makes a safe file name from users' text, for split --by. */
#ifndef PT_CURATE_PART_NAME_H
#define PT_CURATE_PART_NAME_H

#include "format/table/cell.h"

enum {
    PT_PART_NAME_MAX = 120
};

/* Appends the COUNT VALUES, joined by hyphens, as 1 to PT_PART_NAME_MAX bytes of UTF-8. The only
 * ASCII characters in the name are letters, digits and + - . _ and no other character is
 * invisible. It has no dot at either end, and never two in a row. Different values may get the
 * same name. */
void pt_part_name_add(pt_buffer *name, const pt_cell *values, size_t count, pt_buffer *scratch);

#endif
