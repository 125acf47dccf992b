#include "db/postings.h"

static bool check_block(pt_postings *postings)
{
    if (postings->block.failed)
        PT_DB_DAMAGED(postings->db, "a block of segment %ju cannot be read",
                      (uintmax_t)postings->segment.id);
    return !postings->block.failed;
}

/* Loads the block that would hold KEY. A block's rowid ends with its last key, so that is the first
 * row from KEY on. */
static bool fetch_block(pt_postings *postings, uint64_t key)
{
    const pt_segment *segment = &postings->segment;
    postings->has_block = false;
    if (key >> segment->key_bits)
        return false;
    pt_statement *row =
        PT_SQL(postings->db,
               "SELECT id, block FROM pt_posting "
               "WHERE id BETWEEN ? AND ? ORDER BY id LIMIT 1",
               pt_segment_rowid(segment, key),
               pt_segment_rowid(segment, pt_low_bits(UINT64_MAX, segment->key_bits)));
    bool found = pt_sql_step(row);
    uint64_t last_key = found ? pt_sql_number(row, 0) & PT_DB_MAX_KEY : 0;
    postings->bytes.size = 0;
    if (found)
        pt_buffer_add_text(&postings->bytes, pt_sql_bytes(row, 1));
    pt_sql_release(row);
    if (postings->bytes.failed)
        return pt_db_no_memory(postings->db);
    if (found)
        pt_block_open(&postings->block, pt_buffer_text(&postings->bytes), last_key,
                      pt_segment_span(segment));
    postings->has_block = found;
    return found;
}

bool pt_postings_seek(pt_postings *postings, uint64_t key)
{
    if ((!postings->has_block || key > postings->block.last_key) && !fetch_block(postings, key))
        return false;
    postings->block.failed |= !pt_block_seek(&postings->block, key);
    return check_block(postings);
}

bool pt_postings_find(pt_postings *postings, uint64_t full_key)
{
    uint64_t key = pt_short_key(full_key, postings->segment.key_bits);
    postings->has_block = false;
    return pt_postings_seek(postings, key) && postings->block.key == key;
}

bool pt_postings_next_game(pt_postings *postings, uint64_t *id)
{
    uint32_t game = 0;
    if (!pt_block_next_game(&postings->block, &game)) {
        check_block(postings);
        return false;
    }
    *id = postings->segment.first_game + game;
    return true;
}

void pt_postings_release(pt_postings *postings)
{
    pt_buffer_free(&postings->bytes);
    postings->has_block = false;
}
