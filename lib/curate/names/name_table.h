/* The table that "partie names" prints. It gives each person one name, and has a row for each other
 * spelling. The doubts come last, and have the same old and new name, so they rename nobody. */
#ifndef PT_CURATE_NAMES_NAME_TABLE_H
#define PT_CURATE_NAMES_NAME_TABLE_H

#include "curate/names/player_list.h"
#include "format/table/table.h"

/* Finds the persons in LIST, and writes the table to SINK. */
pt_status pt_name_table_write(pt_player_list *list, pt_table_style style, pt_sink *sink,
                              pt_error *error);

#endif
