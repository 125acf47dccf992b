#include "db/summaries.h"

#include "db/bit_stream.h"

enum {
    BLOCK_PADDING = 8 /* zeros after the last column, so that a reader can load whole words */
};

static void write_column(pt_buffer *out, const pt_game_summary *summaries, size_t count,
                         pt_summary_column column)
{
    uint32_t least = UINT32_MAX;
    uint32_t greatest = 0;
    for (size_t i = 0; i < count; i++) {
        least = PT_MIN(least, summaries[i].values[column]);
        greatest = PT_MAX(greatest, summaries[i].values[column]);
    }
    unsigned width = pt_bit_width((uint64_t)(greatest - least) + 1);
    pt_buffer_add_varint(out, least);
    pt_buffer_add_char(out, (char)width);
    pt_bit_writer writer = {.to = pt_buffer_reserve(out, count * width / 8 + 8)};
    if (!writer.to || !width)
        return;
    for (size_t i = 0; i < count; i++)
        pt_put_bits(&writer, summaries[i].values[column] - least, width);
    pt_buffer_commit(out, writer.to + (writer.count > 0));
}

void pt_summary_block_write(pt_buffer *out, const pt_game_summary *summaries, size_t count)
{
    pt_buffer_add_varint(out, count);
    for (pt_summary_column column = 0; column < PT_SUMMARY_COLUMNS; column++)
        write_column(out, summaries, count, column);
    pt_buffer_add_repeated(out, 0, BLOCK_PADDING);
}

bool pt_summary_block_open(pt_summary_block *block, pt_text bytes)
{
    pt_cursor cursor = pt_cursor_of(bytes);
    uint64_t count = pt_cursor_varint(&cursor);
    if (count > PT_IDS_PER_BLOCK)
        return false;
    block->count = (size_t)count;
    for (size_t i = 0; i < PT_SUMMARY_COLUMNS; i++) {
        pt_packed_column *column = &block->columns[i];
        column->least = (uint32_t)pt_cursor_varint(&cursor);
        column->width = pt_cursor_byte(&cursor);
        if (column->width > 32)
            return false;
        column->mask = (uint32_t)pt_low_bits(UINT64_MAX, column->width);
        column->bits = pt_cursor_bytes(&cursor, (count * column->width + 7) / 8).data;
    }
    return cursor.rest.size == BLOCK_PADDING;
}

#define BLOCKS_FROM(table)                                                                         \
    "SELECT * FROM " table " WHERE first_game >= (SELECT coalesce(max(first_game), 0) FROM " table \
    " WHERE first_game <= ?) ORDER BY first_game"

static const struct {
    const char *query, *contents;
} block_tables[] = {
    [PT_SIGNATURES] = {BLOCKS_FROM("pt_outline"), "material signatures"},
    [PT_SUMMARIES] = {BLOCKS_FROM("pt_summary"), "summaries"},
};

static bool next_summary_block(pt_block_scan *scan)
{
    uint64_t least_first = scan->end;
    scan->end = 0;
    if (!pt_sql_step(scan->statement))
        return false;
    scan->first = pt_sql_number(scan->statement, 0);
    scan->bytes = pt_sql_bytes(scan->statement, 1);
    bool is_sound = scan->table == PT_SIGNATURES
                        ? scan->bytes.size % 8 == 0 && scan->bytes.size / 8 <= PT_IDS_PER_BLOCK
                        : pt_summary_block_open(&scan->summaries, scan->bytes);
    if (!is_sound || scan->first < least_first || scan->first > scan->db->last_id)
        return PT_DB_DAMAGED(scan->db, "the %s of its games cannot be read",
                             block_tables[scan->table].contents);
    scan->end =
        scan->first + (scan->table == PT_SIGNATURES ? scan->bytes.size / 8 : scan->summaries.count);
    return true;
}

/* Stepping over a few blocks is quicker than a new search of the B-tree. */
bool pt_block_scan_load(pt_block_scan *scan, uint64_t id)
{
    if (!scan->end || id - scan->end >= 2 * (uint64_t)PT_IDS_PER_BLOCK) {
        pt_block_scan_release(scan);
        scan->statement = PT_SQL(scan->db, block_tables[scan->table].query, id);
    }
    while (next_summary_block(scan))
        if (id < scan->end)
            return true;
    return false;
}

void pt_block_scan_release(pt_block_scan *scan)
{
    pt_sql_release(scan->statement);
    scan->statement = NULL;
    scan->end = 0;
}
