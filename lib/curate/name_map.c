#include "curate/name_map.h"

#include "io/list.h"

enum {
    LARGEST_FILE = 256 << 20
};

/* Returns what is wrong with the line, or NULL. */
static const char *add_line(pt_name_map *map, pt_text line)
{
    bool has_tab = memchr(line.data, '\t', line.size) != NULL;
    if (pt_text_trim(line).size == 0 || (line.data[0] == '#' && !has_tab))
        return NULL;
    pt_text old = {0};
    pt_text_split(&line, '\t', &old);
    old = pt_text_trim(old);
    pt_text fresh = pt_text_trim(line);
    if (!old.size || !fresh.size || memchr(fresh.data, '\t', fresh.size))
        return "a line must be the old name, a tab and the new name";
    bool added = false;
    pt_text *value = pt_map_insert(&map->names, old, &added);
    if (value && added)
        *value = pt_arena_copy(&map->texts, fresh);
    if (!value || map->texts.failed)
        return "out of memory";
    return pt_text_equal(*value, fresh) ? NULL : "an earlier line gives this name another new name";
}

pt_status pt_name_map_load(pt_name_map *map, const char *path, pt_error *error)
{
    pt_buffer file = {0};
    map->names.value_size = sizeof(pt_text);
    pt_status status = pt_list_load(path, LARGEST_FILE, &file, error);
    pt_text rest = pt_buffer_text(&file);
    pt_text line;
    for (uintmax_t number = 1; status == PT_OK && pt_text_split(&rest, '\n', &line); number++) {
        const char *fault = add_line(map, line);
        if (fault)
            status = pt_fail(error, PT_ERR_SYNTAX, "%s:%ju: %s", path, number, fault);
    }
    pt_buffer_free(&file);
    return status;
}

pt_text pt_name_map_apply(const pt_name_map *map, pt_text name)
{
    const pt_text *found = pt_map_find(&map->names, pt_text_trim(name));
    return found ? *found : name;
}

void pt_name_map_free(pt_name_map *map)
{
    pt_map_free(&map->names);
    pt_arena_free(&map->texts);
}
