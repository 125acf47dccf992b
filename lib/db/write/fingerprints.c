#include "db/write/fingerprints.h"

#include <stdlib.h>

#include "base/radix_sort.h"
#include "db/bit_stream.h"
#include "db/write/encode_game.h"

enum {
    GAME_BITS = 64 - PT_FINGERPRINT_BITS
};

static void insert_record(uint64_t *table, size_t size, uint64_t record)
{
    size_t at = (size_t)(record >> GAME_BITS);
    while (table[at & (size - 1)])
        at++;
    table[at & (size - 1)] = record;
}

/* This is not a pt_map, because that would take four times the memory, and there can be millions of
 * records. */
static bool grow_table(pt_fingerprints *fingerprints)
{
    size_t size = PT_MAX(2 * fingerprints->table_size, 256);
    uint64_t *table = calloc(size, sizeof *table);
    if (!table)
        return false;
    for (size_t i = 0; i < fingerprints->table_size; i++)
        if (fingerprints->table[i])
            insert_record(table, size, fingerprints->table[i]);
    free(fingerprints->table);
    fingerprints->table = table;
    fingerprints->table_size = size;
    return true;
}

bool pt_fingerprints_add(pt_fingerprints *fingerprints, uint64_t fingerprint, uint32_t game,
                         bool is_searchable)
{
    uint64_t record = fingerprint << GAME_BITS | game;
    if (!is_searchable) {
        if (!PT_RESERVE(fingerprints->records, fingerprints->capacity, fingerprints->count + 1))
            return false;
        fingerprints->records[fingerprints->count++] = record;
        return true;
    }
    if (2 * fingerprints->table_count >= fingerprints->table_size && !grow_table(fingerprints))
        return false;
    insert_record(fingerprints->table, fingerprints->table_size, record);
    fingerprints->table_count++;
    return true;
}

bool pt_fingerprints_find(const pt_fingerprints *fingerprints, uint64_t fingerprint, size_t *probes,
                          uint32_t *game)
{
    while (fingerprints->table_count) {
        uint64_t record =
            fingerprints->table[(fingerprint + (*probes)++) & (fingerprints->table_size - 1)];
        if (!record)
            break;
        *game = (uint32_t)pt_low_bits(record, GAME_BITS);
        if (record >> GAME_BITS == fingerprint)
            return true;
    }
    return false;
}

bool pt_fingerprints_sort(pt_fingerprints *fingerprints)
{
    if (!PT_RESERVE(fingerprints->records, fingerprints->capacity,
                    fingerprints->count + fingerprints->table_count + 1))
        return false;
    uint64_t *records = fingerprints->records;
    for (size_t i = 0; i < fingerprints->table_size; i++)
        if (fingerprints->table[i])
            records[fingerprints->count++] = fingerprints->table[i];
    free(fingerprints->table);
    fingerprints->table = NULL;
    fingerprints->table_count = fingerprints->table_size = 0;
    uint64_t *scratch = malloc((fingerprints->count + 1) * sizeof *scratch);
    if (!scratch)
        return false;
    fingerprints->records =
        pt_radix_sort(records, scratch, fingerprints->count, PT_FINGERPRINT_BITS);
    free(fingerprints->records == records ? scratch : records);
    return true;
}

static void write_rows(pt_fingerprints *fingerprints, size_t count, pt_statement *insert, int rows,
                       uint64_t first_id)
{
    while (fingerprints->written + (size_t)rows <= count) {
        for (int i = 0; i < rows; i++) {
            uint64_t record = fingerprints->records[fingerprints->written++];
            pt_sql_bind(insert, 2 * i + 1, record >> GAME_BITS);
            pt_sql_bind(insert, 2 * i + 2, first_id + pt_low_bits(record, GAME_BITS));
        }
        pt_sql_step(insert);
        pt_sql_reset(insert);
    }
    pt_sql_release(insert);
}

#define INSERT_FINGERPRINTS "INSERT OR FAIL INTO pt_print VALUES "

void pt_fingerprints_write(pt_fingerprints *fingerprints, size_t count, pt_db *db,
                           uint64_t first_id)
{
    write_rows(fingerprints, count, pt_sql(db, INSERT_FINGERPRINTS PT_SQL_16_ROWS("(?, ?)")), 16,
               first_id);
    write_rows(fingerprints, count, pt_sql(db, INSERT_FINGERPRINTS "(?, ?)"), 1, first_id);
}

void pt_fingerprints_clear(pt_fingerprints *fingerprints)
{
    free(fingerprints->records);
    free(fingerprints->table);
    *fingerprints = (pt_fingerprints){0};
}
