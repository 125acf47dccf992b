#include "db/write/main_lines.h"

#include <stdlib.h>

#include "db/row_scan.h"

enum {
    MAX_GROUP_SIZE = 256 << 10 /* ends a group of very long games early */
};

pt_main_lines pt_main_lines_for(pt_db *db, size_t memory)
{
    return (pt_main_lines){.db = db, .memory = memory, .spill = pt_spill_in(NULL, PT_SPILL_BLOCK)};
}

static uint64_t stored_size(const pt_main_lines *lines)
{
    return lines->bytes.size + lines->spill.size;
}

static void end_group(pt_main_lines *lines)
{
    pt_text group = pt_buffer_text(&lines->last);
    pt_error error;
    if (stored_size(lines) + group.size <= lines->memory)
        pt_buffer_add_text(&lines->bytes, group);
    else
        pt_db_set_status(lines->db, pt_spill_write(&lines->spill, group, &error), &error);
    if (lines->bytes.failed || lines->last.failed)
        pt_db_no_memory(lines->db);
    lines->last.size = 0;
}

void pt_main_lines_add(pt_main_lines *lines, const pt_row *row, pt_text variation_keys)
{
    uint64_t id = row->numbers[PT_ROW_ID];
    if (!lines->group_count || lines->last.size >= MAX_GROUP_SIZE ||
        id - lines->groups[lines->group_count - 1].first_id >= PT_GROUP_LIMIT) {
        end_group(lines);
        if (!PT_RESERVE(lines->groups, lines->group_capacity, lines->group_count + 1)) {
            pt_db_no_memory(lines->db);
            return;
        }
        lines->groups[lines->group_count++] = (pt_line_group){id, stored_size(lines)};
    }
    char *to = pt_buffer_reserve(&lines->last, (size_t)PT_ROW_NUMBERS * PT_VARINT_MAX);
    if (!to)
        return;
    to = pt_write_varint(to, id - lines->groups[lines->group_count - 1].first_id);
    for (size_t i = PT_ROW_ID + 1; i < PT_ROW_NUMBERS; i++)
        to = pt_write_varint(to, row->numbers[i]);
    pt_buffer_commit(&lines->last, to);
    pt_buffer_add_prefixed(&lines->last, row->texts[PT_ROW_START]);
    pt_buffer_add_prefixed(&lines->last, row->texts[PT_ROW_MOVES]);
    pt_buffer_add_prefixed(&lines->last, variation_keys);
    lines->games++;
    lines->positions += row->numbers[PT_ROW_PLIES] + 1 + variation_keys.size / 8;
}

bool pt_main_lines_finish(pt_main_lines *lines)
{
    pt_error error;
    end_group(lines);
    return pt_db_set_status(lines->db, pt_spill_finish(&lines->spill, &error), &error);
}

bool pt_main_lines_load(pt_main_lines *lines, uint64_t first, uint64_t last)
{
    pt_row_scan rows = {.db = lines->db, .is_brief = true};
    for (uint64_t id = first; pt_row_scan_seek(&rows, id) && rows.row.numbers[PT_ROW_ID] <= last;
         id = rows.row.numbers[PT_ROW_ID] + 1)
        pt_main_lines_add(lines, &rows.row, PT_TEXT(""));
    pt_row_scan_release(&rows);
    return pt_main_lines_finish(lines);
}

pt_status pt_main_lines_open(const pt_main_lines *lines, size_t group, pt_buffer *scratch,
                             pt_line_cursor *cursor, pt_error *error)
{
    uint64_t start = lines->groups[group].start;
    uint64_t end =
        group + 1 < lines->group_count ? lines->groups[group + 1].start : stored_size(lines);
    size_t size = (size_t)(end - start);
    bool is_spilled = start >= lines->bytes.size;
    char *data = is_spilled ? pt_buffer_reserve(scratch, size) : lines->bytes.data + start;
    if (!data)
        return pt_fail_memory(error);
    *cursor = (pt_line_cursor){.bytes = pt_cursor_of((pt_text){data, size}),
                               .first_id = lines->groups[group].first_id};
    return is_spilled ? pt_spill_read(&lines->spill, data, size, start - lines->bytes.size, error)
                      : PT_OK;
}

bool pt_line_cursor_next(pt_line_cursor *cursor)
{
    pt_cursor bytes = cursor->bytes; /* a local copy can stay in registers */
    if (!bytes.rest.size)
        return false;
    for (size_t i = 0; i < PT_ROW_NUMBERS; i++)
        cursor->row.numbers[i] = pt_cursor_varint(&bytes);
    cursor->row.numbers[PT_ROW_ID] += cursor->first_id;
    cursor->row.texts[PT_ROW_START] = pt_cursor_prefixed(&bytes);
    cursor->row.texts[PT_ROW_MOVES] = pt_cursor_prefixed(&bytes);
    cursor->variation_keys = pt_cursor_prefixed(&bytes);
    cursor->bytes = bytes;
    return true;
}

void pt_main_lines_free(pt_main_lines *lines)
{
    if (!lines->db)
        return;
    free(lines->groups);
    pt_buffer_free(&lines->bytes);
    pt_buffer_free(&lines->last);
    pt_spill_free(&lines->spill);
    *lines = (pt_main_lines){0};
}
