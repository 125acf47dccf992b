/* Two tables hold a few bytes for each id, so that a search can judge most games without reading
 * them. pt_outline has the material signatures (material_signature.h). From format 3 on, pt_summary
 * has the summaries of the tags (select/game_summary.h). A row of either table is a block for
 * consecutive ids. write/summary_builder.c writes both. */
#ifndef PT_DB_SUMMARIES_H
#define PT_DB_SUMMARIES_H

#include "base/bytes.h"
#include "db/statement.h"
#include "select/game_summary.h"

enum {
    PT_IDS_PER_BLOCK = 500 /* at most; four blocks of signatures fill a page of 16 KiB */
};

/* The signature of an id that has no game. */
#define PT_NO_SIGNATURE UINT64_MAX

static inline bool pt_db_has_summaries(const pt_db *db)
{
    return db->format > 2 && !db->is_stale;
}

/* One column of a block of summaries. It uses frame-of-reference coding: each value is stored as
 * its distance from the least one, in as few bits as the greatest needs. */
typedef struct pt_packed_column {
    const char *bits;
    uint32_t least, mask;
    unsigned width;
} pt_packed_column;

typedef struct pt_summary_block {
    size_t count;
    pt_packed_column columns[PT_SUMMARY_COLUMNS];
} pt_summary_block;

/* Appends the block for COUNT SUMMARIES. COUNT is from 1 to PT_IDS_PER_BLOCK. */
void pt_summary_block_write(pt_buffer *out, const pt_game_summary *summaries, size_t count);

/* Makes BLOCK point into BYTES. Returns false if they are damaged. */
bool pt_summary_block_open(pt_summary_block *block, pt_text bytes);

/* For these two, INDEX must be below the block's count. */
PT_HOT_INLINE uint32_t pt_packed_column_get(const pt_packed_column *column, size_t index)
{
    size_t bit = index * column->width;
    uint64_t bits = pt_load_le64(column->bits + bit / 8) >> bit % 8;
    return column->least + ((uint32_t)bits & column->mask);
}

PT_HOT_INLINE pt_game_summary pt_summary_block_get(const pt_summary_block *block, size_t index)
{
    pt_game_summary summary;
#pragma GCC unroll 5
    for (size_t i = 0; i < PT_SUMMARY_COLUMNS; i++)
        summary.values[i] = pt_packed_column_get(&block->columns[i], index);
    return summary;
}

typedef enum pt_block_table {
    PT_SIGNATURES,
    PT_SUMMARIES
} pt_block_table;

/* A cursor over the blocks of one table. Set the first two members, and zero the rest. */
typedef struct pt_block_scan {
    pt_db *db;
    pt_block_table table;

    pt_statement *statement;
    uint64_t first, end; /* the current block has the ids from FIRST to END - 1 */
    pt_text bytes;
    pt_summary_block summaries; /* for PT_SUMMARIES */
} pt_block_scan;

/* The slow path of pt_block_scan_seek. */
bool pt_block_scan_load(pt_block_scan *scan, uint64_t id);

/* Moves to the first block that has ID or a higher id. ID must not be below those of earlier calls.
 * Returns false if there is none, or on an error. */
static inline bool pt_block_scan_seek(pt_block_scan *scan, uint64_t id)
{
    return id < scan->end || pt_block_scan_load(scan, id);
}

/* Like pt_block_scan_seek, but returns false unless the block has ID itself. */
static inline bool pt_block_scan_find(pt_block_scan *scan, uint64_t id)
{
    return pt_block_scan_seek(scan, id) && id >= scan->first;
}

/* For these two, the current block must have ID. */
static inline uint64_t pt_block_scan_signature(const pt_block_scan *scan, uint64_t id)
{
    return pt_load_le64(scan->bytes.data + 8 * (id - scan->first));
}

PT_HOT_INLINE pt_game_summary pt_block_scan_summary(const pt_block_scan *scan, uint64_t id)
{
    return pt_summary_block_get(&scan->summaries, (size_t)(id - scan->first));
}

/* Releases the statement and its lock. SCAN can be used again, from any id. */
void pt_block_scan_release(pt_block_scan *scan);

#endif
