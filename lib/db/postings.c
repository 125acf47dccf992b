#include "db/postings.h"

static bool check_block(pt_postings *postings)
{
    if (postings->block.failed)
        pt_db_damaged(postings->db, "a block of segment %ju cannot be read",
                      (uintmax_t)postings->segment.id);
    return !postings->block.failed;
}

static bool fetch_block(pt_postings *postings, uint64_t key)
{
    const pt_segment *segment = &postings->segment;
    pt_postings_release(postings);
    if (key >> segment->key_bits)
        return false;
    pt_statement *row = pt_sql(postings->db, "SELECT id, block FROM pt_posting "
                                             "WHERE id BETWEEN ? AND ? ORDER BY id LIMIT 1");
    postings->statement = row;
    pt_sql_bind(row, 1, pt_segment_row(segment, key));
    pt_sql_bind(row, 2, pt_segment_row(segment, pt_low_bits(UINT64_MAX, segment->key_bits)));
    if (!pt_sql_step(row))
        return false;
    postings->has_block = true;
    pt_block_open(&postings->block, pt_sql_bytes(row, 1), pt_sql_number(row, 0) & PT_DB_LAST_KEY,
                  pt_segment_span(segment));
    return true;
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
    pt_postings_release(postings);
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
    pt_sql_done(postings->statement);
    postings->statement = NULL;
    postings->has_block = false;
}
