#include "db/write/fingerprints.h"

#include <stdlib.h>

#include "base/radix_sort.h"
#include "db/bit_stream.h"
#include "db/write/encode_game.h"

enum {
    GAME_BITS = 64 - PT_FINGERPRINT_BITS
};

static void place(uint64_t *table, size_t size, uint64_t record)
{
    size_t at = (size_t)(record >> GAME_BITS);
    while (table[at & (size - 1)])
        at++;
    table[at & (size - 1)] = record;
}

/* A pt_map would take four times the memory, and these are millions. */
static bool grow_table(pt_fingerprints *prints)
{
    size_t size = PT_MAX(2 * prints->table_size, 256);
    uint64_t *table = calloc(size, sizeof *table);
    if (!table)
        return false;
    for (size_t i = 0; i < prints->table_size; i++)
        if (prints->table[i])
            place(table, size, prints->table[i]);
    free(prints->table);
    prints->table = table;
    prints->table_size = size;
    return true;
}

bool pt_fingerprints_add(pt_fingerprints *prints, uint64_t print, uint32_t game, bool is_searchable)
{
    uint64_t record = print << GAME_BITS | game;
    if (!is_searchable) {
        if (!PT_RESERVE(prints->records, prints->capacity, prints->count + 1))
            return false;
        prints->records[prints->count++] = record;
        return true;
    }
    if (2 * prints->table_count >= prints->table_size && !grow_table(prints))
        return false;
    place(prints->table, prints->table_size, record);
    prints->table_count++;
    return true;
}

bool pt_fingerprints_find(const pt_fingerprints *prints, uint64_t print, size_t *probes,
                          uint32_t *game)
{
    while (prints->table_count) {
        uint64_t record = prints->table[(print + (*probes)++) & (prints->table_size - 1)];
        if (!record)
            break;
        *game = (uint32_t)pt_low_bits(record, GAME_BITS);
        if (record >> GAME_BITS == print)
            return true;
    }
    return false;
}

bool pt_fingerprints_sort(pt_fingerprints *prints)
{
    if (!PT_RESERVE(prints->records, prints->capacity, prints->count + prints->table_count + 1))
        return false;
    uint64_t *records = prints->records;
    for (size_t i = 0; i < prints->table_size; i++)
        if (prints->table[i])
            records[prints->count++] = prints->table[i];
    free(prints->table);
    prints->table = NULL;
    prints->table_count = prints->table_size = 0;
    uint64_t *scratch = malloc((prints->count + 1) * sizeof *scratch);
    if (!scratch)
        return false;
    prints->records = pt_radix_sort(records, scratch, prints->count, PT_FINGERPRINT_BITS);
    free(prints->records == records ? scratch : records);
    return true;
}

static void write_rows(pt_fingerprints *prints, size_t count, pt_statement *insert, int rows,
                       uint64_t first_id)
{
    while (prints->written + (size_t)rows <= count) {
        for (int i = 0; i < rows; i++) {
            uint64_t record = prints->records[prints->written++];
            pt_sql_bind(insert, 2 * i + 1, record >> GAME_BITS);
            pt_sql_bind(insert, 2 * i + 2, first_id + pt_low_bits(record, GAME_BITS));
        }
        pt_sql_step(insert);
        pt_sql_reset(insert);
    }
    pt_sql_release(insert);
}

#define INSERT "INSERT OR FAIL INTO pt_print VALUES "

void pt_fingerprints_write(pt_fingerprints *prints, size_t count, pt_db *db, uint64_t first_id)
{
    write_rows(prints, count, pt_sql(db, INSERT PT_SQL_16_ROWS("(?, ?)")), 16, first_id);
    write_rows(prints, count, pt_sql(db, INSERT "(?, ?)"), 1, first_id);
}

void pt_fingerprints_clear(pt_fingerprints *prints)
{
    free(prints->records);
    free(prints->table);
    *prints = (pt_fingerprints){0};
}
