/* The files of --map, for the tools that rename players. */
#ifndef CLI_NAME_MAPS_H
#define CLI_NAME_MAPS_H

#include "common/tool.h"
#include "curate/name_map.h"

/* Adds the rows of the files PATHS to MAP. Errors are stored in RUN. */
void cli_name_maps_load(pt_name_map *map, cli_strings paths, cli_run *run);

/* Names the rows of MAP that no game has used. */
void cli_name_maps_report_unmatched(const pt_name_map *map);

#endif
