#include "common/name_maps.h"

void cli_name_maps_load(pt_name_map *map, cli_strings paths, cli_run *run)
{
    for (size_t i = 0; cli_ok(run) && i < paths.count; i++) {
        const char *path = paths.items[i];
        size_t title_line = 0;
        if (cli_check(run, pt_name_map_load(map, path, run->pipeline.inputs.encoding, &title_line,
                                            &run->error)) &&
            title_line)
            cli_note("%s:%zu: this line does not have two names, so it was taken for a title", path,
                     title_line);
    }
    if (cli_ok(run) && paths.count && !map->names.count)
        cli_note("--map has no effect, because its table is empty");
}

void cli_name_maps_report_unmatched(const pt_name_map *map)
{
    enum {
        MAX_LISTED = 20
    };
    size_t count = 0;
    size_t index = 0;
    pt_text name;
    for (const pt_renaming *row; (row = pt_name_map_next_unmatched(map, &index, &name));)
        if (++count <= MAX_LISTED)
            cli_note("%s:%zu: no game has the name \"%.*s\"", row->path, row->line,
                     PT_TEXT_ARG(pt_excerpt(name)));
    if (count > MAX_LISTED)
        cli_note("in all, %zu names of the map are in no game", count);
}
