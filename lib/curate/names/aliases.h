/* Tells a selection which other names its players have, for --names and --spelling, and words the
 * note about the names that it left out. */
#ifndef PT_CURATE_NAMES_ALIASES_H
#define PT_CURATE_NAMES_ALIASES_H

#include "base/hash_map.h"
#include "select/selection.h"

/* Both read files, and are called after the players have been added to SELECTION. ENCODING may be
 * NULL. MAPS are tables of old and new names, as for pt_name_map_load. */
pt_status pt_selection_use_name_maps(pt_selection *selection, pt_strings maps, const char *encoding,
                                     pt_error *error);
pt_status pt_selection_use_spelling_file(pt_selection *selection, const char *path,
                                         const char *encoding, pt_error *error);

/* Appends a line for each player of SELECTION who is probably also in games that were left out, or
 * who was not found although there are similar names. Call it after the search. */
void pt_selection_describe_left_out(const pt_selection *selection, pt_buffer *lines);

/* A search that used an index has not read all games. If it has a note, these two correct the
 * numbers in it. The first says which names to count, and takes a pt_selection. The second takes a
 * map from those names to their games as uint64_t, and returns false if memory ran out. */
bool pt_selection_may_mention(void *selection, pt_text name);
bool pt_selection_set_name_counts(pt_selection *selection, const pt_map *games);

#endif
