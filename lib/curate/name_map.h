/* The table of "tag --map": old names, and the new name for each. */
#ifndef PT_CURATE_NAME_MAP_H
#define PT_CURATE_NAME_MAP_H

#include <stdatomic.h>

#include "base/buffer.h"
#include "base/hash_map.h"
#include "base/status.h"

/* One row of the table. */
typedef struct pt_renaming {
    pt_text new_name;
    const char *path;
    size_t line;
    bool may_be_title; /* it stands above the header */
    atomic_bool has_matched;
} pt_renaming;

/* All zeros is an empty map. Once it is loaded, any thread may apply it. */
typedef struct pt_name_map {
    pt_map names; /* from each old name, normalized, to its pt_renaming */
    pt_arena texts;
} pt_name_map;

/* Adds the rows of the side table PATH, which is borrowed. ENCODING may be NULL. An error names the
 * file and the line. *TITLE_LINE is set as in a pt_side_table: that line may be a mistyped row. */
pt_status pt_name_map_load(pt_name_map *map, const char *path, const char *encoding,
                           size_t *title_line, pt_error *error);

/* The new name for NAME, or else NAME. Names that look the same match: see pt_unicode_normalize.
 * The caller checks SCRATCH for failure. */
pt_text pt_name_map_apply(const pt_name_map *map, pt_text name, pt_buffer *scratch);

/* The next row from *INDEX on that no name has matched, with its OLD_NAME; NULL after the last. */
const pt_renaming *pt_name_map_next_unmatched(const pt_name_map *map, size_t *index,
                                              pt_text *old_name);

void pt_name_map_free(pt_name_map *map);

#endif
