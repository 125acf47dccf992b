/* Names, and what each is to become. */
#ifndef PT_CURATE_NAME_MAP_H
#define PT_CURATE_NAME_MAP_H

#include "base/map.h"
#include "base/status.h"

/* All zeros is an empty map. Once it is loaded, any thread may ask it. */
typedef struct pt_name_map {
    pt_map names;
    pt_arena texts;
} pt_name_map;

/* Adds the lines "OLD<TAB>NEW" of PATH, passing over empty ones and those that begin with # and
 * have no tab. An error names the file and the line. */
pt_status pt_name_map_load(pt_name_map *map, const char *path, pt_error *error);

/* The new name, or else NAME. White space at its ends does not count. */
pt_text pt_name_map_apply(const pt_name_map *map, pt_text name);

void pt_name_map_free(pt_name_map *map);

#endif
