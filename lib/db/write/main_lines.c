#include "db/write/main_lines.h"

#include <stdlib.h>

#include "db/row_moves.h"
#include "db/write/parallel_scan.h"

enum {
    MAX_GROUP_SIZE = 512 << 10 /* ends a group of very long games early */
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

void pt_main_lines_add(pt_main_lines *lines, const pt_row *row, pt_text moves,
                       pt_text variation_keys)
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
    const uint64_t *numbers = row->numbers;
    pt_text start = row->texts[PT_ROW_START];
    const pt_line_header header = {
        .ratings = {(uint32_t)numbers[PT_ROW_WHITE_ELO], (uint32_t)numbers[PT_ROW_BLACK_ELO]},
        .variation_keys_size = (uint32_t)variation_keys.size,
        .offset = (uint16_t)(id - lines->groups[lines->group_count - 1].first_id),
        .plies = (uint16_t)(moves.size / sizeof(pt_move)),
        .year = (uint16_t)numbers[PT_ROW_YEAR],
        .start_size = (uint16_t)PT_MIN(start.size, UINT16_MAX),
        .variant = (uint8_t)numbers[PT_ROW_VARIANT],
        .result = (uint8_t)numbers[PT_ROW_RESULT]};
    pt_buffer_add(&lines->last, &header, sizeof header);
    pt_buffer_add(&lines->last, start.data, header.start_size);
    if (header.start_size % 2)
        pt_buffer_add_char(&lines->last, '\0'); /* aligns the moves */
    pt_buffer_add_text(&lines->last, moves);
    pt_buffer_add_text(&lines->last, variation_keys);
    lines->games++;
    lines->positions += header.plies + 1U + variation_keys.size / 8;
}

bool pt_main_lines_finish(pt_main_lines *lines)
{
    pt_error error;
    end_group(lines);
    return pt_db_set_status(lines->db, pt_spill_finish(&lines->spill, &error), &error);
}

static bool pack_line(void *context, const pt_row *row, const pt_game *game, pt_buffer *out)
{
    (void)context;
    pt_row brief = {.texts[PT_ROW_START] = row->texts[PT_ROW_START]};
    memcpy(brief.numbers, row->numbers, sizeof brief.numbers);
    brief.texts[PT_ROW_MOVES] = pt_moves_as_bytes(game);
    pt_row_pack(out, &brief);
    return true;
}

static void add_packed_lines(void *context, pt_text output)
{
    for (pt_cursor bytes = pt_cursor_of(output); bytes.rest.size;) {
        pt_row row;
        pt_row_unpack(&bytes, &row);
        pt_main_lines_add(context, &row, row.texts[PT_ROW_MOVES], PT_TEXT(""));
    }
}

bool pt_main_lines_load(pt_main_lines *lines, const pt_db_options *options, uint64_t first,
                        uint64_t last)
{
    pt_parallel_scan_run(&(pt_parallel_scan){.db = lines->db,
                                             .options = options,
                                             .first = first,
                                             .last = last,
                                             .context = lines,
                                             .work = pack_line,
                                             .is_brief = true,
                                             .needs = PT_NEEDS_MOVES,
                                             .collect = add_packed_lines});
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
    pt_cursor *bytes = &cursor->bytes;
    pt_line_header *header = &cursor->header;
    if (bytes->rest.size < sizeof *header)
        return false;
    pt_cursor_copy(bytes, header, sizeof *header);
    pt_text fen = {pt_cursor_bytes(bytes, (header->start_size + 1U) & ~1U).data,
                   header->start_size};
    cursor->moves = (const void *)pt_cursor_bytes(bytes, header->plies * sizeof(pt_move)).data;
    cursor->variation_keys = pt_cursor_bytes(bytes, header->variation_keys_size);

    /* This cannot fail, because the moves were read from this start. */
    return pt_stored_start((pt_variant)header->variant, fen, &cursor->start);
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
