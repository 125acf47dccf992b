#include "db/write/prints.h"

#include <stdlib.h>

#include "base/radix.h"
#include "db/bits.h"
#include "db/write/digest.h"

enum {
    GAME_BITS = 64 - PT_PRINT_BITS
};

static void place(uint64_t *table, size_t size, uint64_t record)
{
    size_t at = (size_t)(record >> GAME_BITS);
    while (table[at & (size - 1)])
        at++;
    table[at & (size - 1)] = record;
}

/* A pt_map would take four times the memory, and these are millions. */
static bool grow_table(pt_prints *prints)
{
    size_t size = PT_MAX(2 * prints->capacity, 256);
    uint64_t *table = calloc(size, sizeof *table);
    if (!table)
        return false;
    for (size_t i = 0; i < prints->capacity; i++)
        if (prints->records[i])
            place(table, size, prints->records[i]);
    free(prints->records);
    prints->records = table;
    prints->capacity = size;
    return true;
}

bool pt_prints_add(pt_prints *prints, uint64_t print, uint32_t game)
{
    uint64_t record = print << GAME_BITS | game;
    if (!prints->is_searchable) {
        if (!PT_RESERVE(prints->records, prints->capacity, prints->count + 1))
            return false;
        prints->records[prints->count++] = record;
        return true;
    }
    if (2 * prints->count >= prints->capacity && !grow_table(prints))
        return false;
    place(prints->records, prints->capacity, record);
    prints->count++;
    return true;
}

bool pt_prints_find(const pt_prints *prints, uint64_t print, size_t *probes, uint32_t *game)
{
    while (prints->count) {
        uint64_t record = prints->records[(print + (*probes)++) & (prints->capacity - 1)];
        if (!record)
            break;
        *game = (uint32_t)pt_low_bits(record, GAME_BITS);
        if (record >> GAME_BITS == print)
            return true;
    }
    return false;
}

bool pt_prints_sort(pt_prints *prints)
{
    uint64_t *records = prints->records;
    for (size_t i = 0, kept = 0; prints->is_searchable && i < prints->capacity; i++)
        if (records[i])
            records[kept++] = records[i];
    uint64_t *scratch = malloc((prints->count + 1) * sizeof *scratch);
    if (!scratch)
        return false;
    prints->records = pt_radix_sort(records, scratch, prints->count, PT_PRINT_BITS);
    free(prints->records == records ? scratch : records);
    return true;
}

static void write_rows(pt_prints *prints, size_t count, pt_statement *insert, int rows,
                       uint64_t first_id)
{
    while (prints->written + (size_t)rows <= count) {
        for (int i = 0; i < rows; i++) {
            uint64_t record = prints->records[prints->written++];
            pt_sql_bind(insert, 2 * i + 1, record >> GAME_BITS);
            pt_sql_bind(insert, 2 * i + 2, first_id + pt_low_bits(record, GAME_BITS));
        }
        pt_sql_step(insert);
        pt_sql_rewind(insert);
    }
    pt_sql_done(insert);
}

#define INSERT "INSERT OR FAIL INTO pt_print VALUES "

void pt_prints_write(pt_prints *prints, size_t count, pt_db *db, uint64_t first_id)
{
    write_rows(prints, count, pt_sql(db, INSERT PT_SQL_16_ROWS("(?, ?)")), 16, first_id);
    write_rows(prints, count, pt_sql(db, INSERT "(?, ?)"), 1, first_id);
}

void pt_prints_clear(pt_prints *prints)
{
    free(prints->records);
    *prints = (pt_prints){.is_searchable = prints->is_searchable};
}
