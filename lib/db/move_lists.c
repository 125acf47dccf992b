#include "db/move_lists.h"

#include "db/statement.h"
#include "rules/moves.h"

void pt_move_list_write(pt_buffer *out, uint32_t span, pt_move move, uint64_t count, pt_text gaps)
{
    unsigned shift = pt_log2(span / count);
    pt_buffer_add_le16(out, move);
    pt_buffer_add_varint(out, count);
    char *size = pt_buffer_reserve(out, (size_t)(count * (shift + 3) / 8) + 16);
    if (!size)
        return;
    pt_bit_writer bits = {.to = size + 4};
    for (pt_cursor rest = pt_cursor_of(gaps); rest.rest.size;)
        pt_put_rice(&bits, pt_cursor_varint(&rest), shift);
    const char *end = bits.to + (bits.count > 0);
    pt_store_le32(size, (uint32_t)(end - size - 4));
    pt_buffer_commit(out, end);
}

static bool fail_lists(pt_move_lists *cursor)
{
    cursor->left = 0;
    pt_cursor_fail(&cursor->moves);
    return PT_DB_DAMAGED(cursor->db, "the lists of moves of segment %ju cannot be read",
                         (uintmax_t)cursor->segment.id);
}

void pt_move_lists_open(pt_move_lists *cursor, pt_db *db, const pt_segment *segment,
                        const pt_position *pos, pt_text lists)
{
    cursor->db = db;
    cursor->segment = *segment;
    cursor->pos = *pos;
    cursor->moves = pt_cursor_of(lists);
    cursor->left = 0;
}

bool pt_move_lists_find(pt_move_lists *cursor, pt_db *db, const pt_segment *segment,
                        const pt_position *pos, uint64_t key)
{
    if (db->format < 3)
        return false;
    pt_packed_position packed;
    pt_position_pack(pos, &packed);
    pt_text wanted = pt_packed_position_text(&packed);
    pt_statement *row = PT_SQL(db, "SELECT lists FROM pt_move_list WHERE id = ?",
                               pt_segment_rowid(segment, pt_short_key(key, segment->key_bits)));
    pt_cursor blob = pt_cursor_of(pt_sql_step(row) ? pt_sql_bytes(row, 0) : PT_TEXT(""));
    bool found = false;
    cursor->bytes.size = 0;
    while (blob.rest.size && !found) {
        found = pt_text_equal(pt_cursor_bytes(&blob, wanted.size), wanted);
        pt_text lists = pt_cursor_prefixed(&blob);
        if (found)
            pt_buffer_add_text(&cursor->bytes, lists);
    }
    pt_sql_release(row);
    pt_move_lists_open(cursor, db, segment, pos, pt_buffer_text(&cursor->bytes));
    if (cursor->bytes.failed)
        return pt_db_no_memory(db);
    return blob.failed ? fail_lists(cursor) : found;
}

bool pt_move_lists_next_move(pt_move_lists *cursor, pt_move *move)
{
    pt_cursor *moves = &cursor->moves;
    if (!moves->rest.size)
        return false;
    uint32_t span = pt_segment_span(&cursor->segment);
    *move = pt_cursor_le16(moves);
    uint64_t count = pt_cursor_varint(moves);
    cursor->bits = (pt_bit_reader){pt_cursor_bytes(moves, pt_cursor_le32(moves)), 0};
    if (moves->failed || count == 0 || count > span ||
        (*move != PT_NO_MOVE && !pt_is_legal(&cursor->pos, *move)))
        return fail_lists(cursor);
    cursor->left = (uint32_t)count;
    cursor->next_game = 0;
    cursor->shift = pt_log2(span / count);
    return true;
}

size_t pt_move_lists_read(pt_move_lists *cursor, uint32_t *games, size_t capacity)
{
    size_t count = PT_MIN(capacity, cursor->left);
    pt_bit_reader bits = cursor->bits; /* a local copy can stay in registers */
    uint64_t next = cursor->next_game;
    for (size_t i = 0; i < count; i++) {
        next += (uint32_t)pt_get_rice(&bits, cursor->shift);
        games[i] = (uint32_t)next++;
    }
    if (next > pt_segment_span(&cursor->segment) || pt_bits_overran(&bits))
        return fail_lists(cursor);
    cursor->bits = bits;
    cursor->next_game = (uint32_t)next;
    cursor->left -= (uint32_t)count;
    return count;
}

void pt_move_lists_release(pt_move_lists *cursor)
{
    pt_buffer_free(&cursor->bytes);
    *cursor = (pt_move_lists){0};
}
