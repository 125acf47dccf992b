#include "curate/name_map.h"

#include "base/unicode.h"
#include "format/table/side_table.h"
#include "io/list.h"

enum {
    LARGEST_FILE = 256 << 20
};

enum {
    OLD_COLUMN,
    NEW_COLUMN
};

static bool has_both_names(const pt_text *cells)
{
    return cells[OLD_COLUMN].size && cells[NEW_COLUMN].size;
}

static const pt_side_layout layout = {
    .columns = {[OLD_COLUMN] = {.names =
                                    "old oldname from alias variant spelling original wrong before "
                                    "name player"},
                [NEW_COLUMN] = {.names =
                                    "new newname to canonical correct right replacement after name "
                                    "player"}},
    .is_data = has_both_names,
    .holds_names = true,
};

/* A count, a rating, a percentage or a date. */
static bool is_number(pt_text cell)
{
    while (cell.size && strchr("0123456789.,-+/% ", cell.data[0]))
        cell = pt_text_after(cell, 1);
    return cell.size == 0;
}

static pt_text key_of(pt_text name, pt_buffer *scratch)
{
    if (pt_unicode_is_plain(name))
        return name;
    scratch->size = 0;
    pt_unicode_normalize(scratch, name, PT_ASCII_PUNCTUATION);
    return pt_buffer_text(scratch);
}

static pt_status add_row(pt_name_map *map, const pt_side_table *rows, pt_buffer *scratch,
                         pt_error *error)
{
    if (!has_both_names(rows->cells))
        return pt_fail(error, PT_ERR_SYNTAX,
                       "%s:%zu: an old name and a new name are needed, separated like those of the "
                       "other lines; values such as NA and #N/A are not names",
                       rows->path, rows->line);
    if (rows->has_unnamed_extra_cells &&
        (is_number(rows->cells[OLD_COLUMN]) || is_number(rows->cells[NEW_COLUMN])))
        return pt_fail(error, PT_ERR_SYNTAX,
                       "%s:%zu: it is not clear which columns hold the names; add a header line "
                       "that calls them old and new",
                       rows->path, rows->line);
    pt_text new_name = rows->cells[NEW_COLUMN];
    bool added = false;
    pt_renaming *row = pt_map_insert(&map->names, key_of(rows->cells[OLD_COLUMN], scratch), &added);
    if (row && added)
        *row = (pt_renaming){.new_name = pt_arena_copy(&map->texts, new_name),
                             .path = rows->path,
                             .line = rows->line,
                             .may_be_title = rows->is_above_header};
    if (!row || map->texts.failed || scratch->failed)
        return pt_fail_memory(error);
    if (!pt_text_equal(row->new_name, new_name) && !(row->may_be_title && rows->is_above_header))
        return pt_fail(error, PT_ERR_SYNTAX, "%s:%zu: %s:%zu gives this name another new name",
                       rows->path, rows->line, row->path, row->line);
    return PT_OK;
}

pt_status pt_name_map_load(pt_name_map *map, const char *path, const char *encoding,
                           size_t *title_line, pt_error *error)
{
    pt_buffer file = {0};
    pt_buffer scratch = {0};
    map->names.value_size = sizeof(pt_renaming);
    pt_status status = pt_list_load(path, encoding, LARGEST_FILE, &file, error);
    pt_side_table rows;
    pt_side_table_open(&rows, &layout, path, pt_buffer_text(&file));
    size_t count = 0;
    for (; status == PT_OK && (status = pt_side_table_next(&rows, error)) == PT_OK; count++)
        status = add_row(map, &rows, &scratch, error);
    *title_line = rows.title_line;
    if (status == PT_END && count == 0 && rows.title_line)
        status = pt_fail(error, PT_ERR_SYNTAX,
                         "%s:%zu: an old name and a new name are needed, separated by a tab, a "
                         "comma or a semicolon",
                         path, rows.title_line);
    pt_side_table_close(&rows);
    pt_buffer_free(&scratch);
    pt_buffer_free(&file);
    return status == PT_END ? PT_OK : status;
}

pt_text pt_name_map_apply(const pt_name_map *map, pt_text name, pt_buffer *scratch)
{
    pt_renaming *row = pt_map_find(&map->names, key_of(name, scratch));
    if (!row)
        return name;
    /* Reading first keeps the threads from writing to one cache line for each game. */
    if (!atomic_load_explicit(&row->has_matched, memory_order_relaxed))
        atomic_store_explicit(&row->has_matched, true, memory_order_relaxed);
    return row->new_name;
}

const pt_renaming *pt_name_map_next_unmatched(const pt_name_map *map, size_t *index,
                                              pt_text *old_name)
{
    while (*index < map->names.count) {
        *old_name = pt_map_key(&map->names, *index);
        const pt_renaming *row = pt_map_value(&map->names, (*index)++);
        if (!row->has_matched && !row->may_be_title)
            return row;
    }
    return NULL;
}

void pt_name_map_free(pt_name_map *map)
{
    pt_map_free(&map->names);
    pt_arena_free(&map->texts);
}
