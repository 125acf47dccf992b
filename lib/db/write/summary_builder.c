#include "db/write/summary_builder.h"

#include "base/hash.h"
#include "db/material_signature.h"

/* ENCODED is NULL for an id without a game. */
static void set_block_entry(pt_summary_builder *builder, size_t index,
                            const pt_encoded_game *encoded)
{
    static const pt_game_summary no_game = {{[PT_SUMMARY_RESULT] = PT_NO_GAME}};
    pt_store_le64(builder->signatures + 8 * index, encoded ? encoded->signature : PT_NO_SIGNATURE);
    builder->summaries[index] = encoded ? encoded->summary : no_game;
}

void pt_summary_builder_add(pt_summary_builder *builder, pt_db *db, const pt_encoded_game *encoded)
{
    uint64_t id = encoded->row.numbers[PT_ROW_ID];
    if (id - builder->first >= PT_IDS_PER_BLOCK)
        pt_summary_builder_write(builder, db);
    if (builder->count == 0)
        builder->first = id;
    while (builder->first + builder->count < id)
        set_block_entry(builder, builder->count++, NULL);
    set_block_entry(builder, builder->count++, encoded);
}

void pt_summary_builder_write(pt_summary_builder *builder, pt_db *db)
{
    if (builder->count == 0)
        return;
    pt_buffer block = {0};
    pt_summary_block_write(&block, builder->summaries, builder->count);
    if (block.failed)
        pt_db_no_memory(db);
    pt_sql_insert_blob(db, "INSERT OR REPLACE INTO pt_summary VALUES (?, ?)", builder->first,
                       pt_buffer_text(&block));
    pt_sql_insert_blob(db, "INSERT OR REPLACE INTO pt_outline VALUES (?, ?)", builder->first,
                       (pt_text){builder->signatures, 8 * builder->count});
    pt_buffer_free(&block);
    builder->count = 0;
}

/* Fills BUILDER with the stored blocks that have ID. Returns false if there are none. */
static bool load_blocks(pt_summary_builder *builder, pt_db *db, uint64_t id)
{
    pt_block_scan signatures = {.db = db, .table = PT_SIGNATURES};
    pt_block_scan summaries = {.db = db, .table = PT_SUMMARIES};
    bool found = pt_block_scan_find(&signatures, id) && pt_block_scan_find(&summaries, id) &&
                 signatures.first == summaries.first && signatures.end == summaries.end;
    if (found) {
        builder->first = summaries.first;
        builder->count = summaries.summaries.count;
        memcpy(builder->signatures, signatures.bytes.data, signatures.bytes.size);
        for (size_t i = 0; i < builder->count; i++)
            builder->summaries[i] = pt_summary_block_get(&summaries.summaries, i);
    }
    pt_block_scan_release(&signatures);
    pt_block_scan_release(&summaries);
    return found;
}

bool pt_summaries_set(pt_db *db, uint64_t id, const pt_encoded_game *encoded)
{
    pt_summary_builder builder;
    if (!load_blocks(&builder, db, id))
        return false;
    set_block_entry(&builder, (size_t)(id - builder.first), encoded);
    pt_summary_builder_write(&builder, db);
    return true;
}

void pt_summaries_delete(pt_db *db, uint64_t first, uint64_t last)
{
    pt_sql_run(PT_SQL(db, "DELETE FROM pt_outline WHERE first_game BETWEEN ? AND ?", first, last));
    pt_sql_run(PT_SQL(db, "DELETE FROM pt_summary WHERE first_game BETWEEN ? AND ?", first, last));
}

static uint64_t signature_checksum(uint64_t signature, uint64_t id)
{
    return signature == PT_NO_SIGNATURE ? 0 : pt_mix(pt_mix(signature + PT_GOLDEN) ^ id);
}

static uint64_t summary_checksum(pt_game_summary summary, uint64_t id)
{
    return summary.values[PT_SUMMARY_RESULT] == PT_NO_GAME
               ? 0
               : pt_hash((pt_text){(const char *)summary.values, sizeof summary.values}, id);
}

uint64_t pt_summary_checksum(const pt_db *db, const pt_game *game, const pt_encoded_game *encoded)
{
    if (pt_db_has_summaries(db))
        return signature_checksum(encoded->signature, game->id) +
               summary_checksum(encoded->summary, game->id);
    pt_material_signature bounds = pt_material_signature_of(game);
    return signature_checksum(pt_signature_pack_format_2(&bounds), game->id);
}

static uint64_t table_checksum(pt_db *db, pt_block_table table)
{
    uint64_t sum = 0;
    pt_block_scan scan = {.db = db, .table = table};
    for (uint64_t next = 0; pt_block_scan_seek(&scan, next); next = scan.end)
        for (uint64_t id = scan.first; id < scan.end; id++)
            sum += table == PT_SIGNATURES
                       ? signature_checksum(pt_block_scan_signature(&scan, id), id)
                       : summary_checksum(pt_block_scan_summary(&scan, id), id);
    pt_block_scan_release(&scan);
    return sum;
}

uint64_t pt_summaries_stored_checksum(pt_db *db)
{
    return table_checksum(db, PT_SIGNATURES) +
           (pt_db_has_summaries(db) ? table_checksum(db, PT_SUMMARIES) : 0);
}
