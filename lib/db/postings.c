#include "db/postings.h"

static bool fail_postings(const pt_postings *postings)
{
    return PT_DB_DAMAGED(postings->db, "a block of segment %ju cannot be read",
                         (uintmax_t)postings->segment.id);
}

static bool has_v2_blocks(const pt_postings *postings)
{
    return postings->db->format < 3;
}

/* Loads the block that would hold KEY. A block's rowid ends with its last key, so that is the first
 * row from KEY on. */
static bool fetch_block(pt_postings *postings, uint64_t key)
{
    const pt_segment *segment = &postings->segment;
    unsigned key_bits = postings->of_fingerprints ? PT_FINGERPRINT_BITS : segment->key_bits;
    postings->has_block = false;
    if (key >> key_bits)
        return false;
    pt_statement *row = PT_SQL(
        postings->db,
        postings->of_fingerprints
            ? "SELECT id, block FROM pt_print WHERE id BETWEEN ? AND ? ORDER BY id LIMIT 1"
            : "SELECT id, block FROM pt_posting WHERE id BETWEEN ? AND ? ORDER BY id LIMIT 1",
        pt_segment_rowid(segment, key),
        pt_segment_rowid(segment, pt_low_bits(UINT64_MAX, key_bits)));
    bool found = pt_sql_step(row);
    postings->last_key = found ? pt_sql_number(row, 0) & PT_DB_MAX_KEY : 0;
    postings->bytes.size = 0;
    if (found)
        pt_buffer_add_text(&postings->bytes, pt_sql_bytes(row, 1));
    pt_sql_release(row);
    if (postings->bytes.failed)
        return pt_db_no_memory(postings->db);
    if (!found)
        return false;
    pt_text bytes = pt_buffer_text(&postings->bytes);
    uint32_t span = pt_segment_span(segment);
    postings->has_block =
        has_v2_blocks(postings)
            ? pt_v2_block_open(&postings->v2_block, bytes, postings->last_key, span)
            : pt_block_open(&postings->block, bytes, postings->last_key, span);
    return postings->has_block || fail_postings(postings);
}

bool pt_postings_seek(pt_postings *postings, uint64_t key)
{
    if ((!postings->has_block || key > postings->last_key) && !fetch_block(postings, key))
        return false;
    bool found = has_v2_blocks(postings) ? pt_v2_block_seek(&postings->v2_block, key)
                                         : pt_block_seek(&postings->block, key);
    postings->key = has_v2_blocks(postings) ? postings->v2_block.key : postings->block.key;
    return found || fail_postings(postings);
}

bool pt_postings_find(pt_postings *postings, uint64_t full_key)
{
    uint64_t key = pt_short_key(full_key, postings->segment.key_bits);
    postings->has_block = false;
    return pt_postings_seek(postings, key) && postings->key == key;
}

bool pt_postings_next_game(pt_postings *postings, uint64_t *id)
{
    uint32_t game = 0;
    if (has_v2_blocks(postings) ? !pt_v2_block_next_game(&postings->v2_block, &game)
                                : !pt_block_next_game(&postings->block, &game))
        return (postings->v2_block.failed || postings->block.failed) && fail_postings(postings);
    *id = postings->segment.first_game + game;
    return true;
}

void pt_postings_release(pt_postings *postings)
{
    pt_buffer_free(&postings->bytes);
    postings->has_block = false;
}
