#include "db/cached_totals.h"

#include "db/statement.h"
#include "rules/moves.h"

void pt_cached_totals_write(pt_buffer *out, const pt_segment *segment,
                            const pt_packed_position *packed, const pt_position_totals *totals)
{
    pt_buffer_add(out, packed->bytes, sizeof packed->bytes);
    pt_buffer_add_varint(out, totals->count);
    for (size_t i = 0; i < totals->count; i++) {
        const pt_move_totals *m = &totals->moves[i];
        const uint64_t numbers[] = {
            m->games, m->white,      m->draws,     m->black,
            m->rated, m->rating_sum, m->last_year, m->first_id - segment->first_game};
        pt_buffer_add_le16(out, m->move);
        for (size_t j = 0; j < PT_COUNT(numbers); j++)
            pt_buffer_add_varint(out, numbers[j]);
    }
}

/* Reads a varint. A value above MAX marks the cursor as failed. */
static uint64_t read_bounded(pt_cursor *bytes, uint64_t max)
{
    uint64_t value = pt_cursor_varint(bytes);
    if (value <= max)
        return value;
    pt_cursor_fail(bytes);
    return 0;
}

static pt_move_totals read_move(pt_cursor *bytes, const pt_segment *segment)
{
    pt_move_totals m = {.move = pt_cursor_le16(bytes)};
    m.games = read_bounded(bytes, pt_segment_span(segment));
    m.white = read_bounded(bytes, m.games);
    m.draws = read_bounded(bytes, m.games - m.white);
    m.black = read_bounded(bytes, m.games - m.white - m.draws);
    m.rated = read_bounded(bytes, m.games);
    m.rating_sum = read_bounded(bytes, m.rated * UINT32_MAX);
    m.last_year = (uint32_t)read_bounded(bytes, UINT32_MAX);
    m.first_id = segment->first_game + read_bounded(bytes, pt_segment_span(segment) - 1);
    if (m.games == 0)
        pt_cursor_fail(bytes);
    return m;
}

pt_status pt_cached_totals_read(pt_text blob, const pt_segment *segment, const pt_position *pos,
                                pt_position_totals *totals)
{
    pt_packed_position packed;
    pt_position_pack(pos, &packed);
    pt_text wanted = pt_packed_position_text(&packed);
    pt_cursor bytes = pt_cursor_of(blob);
    bool found = false;
    while (bytes.rest.size && !found) {
        found = pt_text_equal(pt_cursor_bytes(&bytes, wanted.size), wanted);
        for (uint64_t moves = read_bounded(&bytes, PT_MAX_MOVES); moves; moves--) {
            pt_move_totals m = read_move(&bytes, segment);
            if (bytes.failed || (found && m.move != PT_NO_MOVE && !pt_is_legal(pos, m.move)))
                return PT_ERR_FORMAT;
            if (found && !pt_position_totals_add(totals, &m))
                return PT_ERR_MEMORY;
        }
    }
    return bytes.failed ? PT_ERR_FORMAT : found ? PT_OK : PT_END;
}

bool pt_cached_totals_find(pt_db *db, const pt_segment *segment, const pt_position *pos,
                           uint64_t key, pt_position_totals *totals)
{
    pt_statement *row = PT_SQL(db, "SELECT totals FROM pt_total WHERE id = ?",
                               pt_segment_rowid(segment, pt_short_key(key, segment->key_bits)));
    pt_status status = pt_sql_step(row)
                           ? pt_cached_totals_read(pt_sql_bytes(row, 0), segment, pos, totals)
                           : PT_END;
    pt_sql_release(row);
    if (status == PT_ERR_MEMORY)
        pt_db_no_memory(db);
    if (status == PT_ERR_FORMAT)
        PT_DB_DAMAGED(db, "totals of segment %ju cannot be read", (uintmax_t)segment->id);
    return status == PT_OK;
}
