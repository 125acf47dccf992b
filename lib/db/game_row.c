#include "db/game_row.h"

bool pt_row_is_plausible(const pt_row *row)
{
    const uint64_t *numbers = row->numbers;
    return numbers[PT_ROW_VARIANT] < PT_VARIANTS && numbers[PT_ROW_RESULT] <= PT_BLACK_WINS &&
           numbers[PT_ROW_PLIES] <= PT_MAX_PLIES &&
           (numbers[PT_ROW_WHITE_ELO] | numbers[PT_ROW_BLACK_ELO] | numbers[PT_ROW_YEAR]) <=
               UINT32_MAX;
}

void pt_row_pack(pt_buffer *out, const pt_row *row)
{
    size_t room = (size_t)(PT_ROW_NUMBERS + PT_ROW_TEXTS) * PT_VARINT_MAX;
    for (size_t i = 0; i < PT_ROW_TEXTS; i++)
        room += row->texts[i].size;
    char *to = pt_buffer_reserve(out, room);
    if (!to)
        return;
    for (size_t i = 0; i < PT_ROW_NUMBERS; i++)
        to = pt_write_varint(to, row->numbers[i]);
    for (size_t i = 0; i < PT_ROW_TEXTS; i++) {
        pt_text text = row->texts[i];
        to = pt_write_varint(to, text.size);
        if (text.size)
            memcpy(to, text.data, text.size);
        to += text.size;
    }
    pt_buffer_commit(out, to);
}

/* Most are a single byte. */
PT_HOT_INLINE uint64_t read_varint(pt_cursor *bytes)
{
    bool is_small = bytes->rest.size && !(bytes->rest.data[0] & 0x80);
    return PT_LIKELY(is_small) ? pt_cursor_byte(bytes) : pt_cursor_varint(bytes);
}

void pt_row_unpack(pt_cursor *bytes, pt_row *row)
{
    pt_cursor local = *bytes; /* stays in registers */
    for (size_t i = 0; i < PT_ROW_NUMBERS; i++)
        row->numbers[i] = read_varint(&local);
    for (size_t i = 0; i < PT_ROW_TEXTS; i++)
        row->texts[i] = pt_cursor_bytes(&local, read_varint(&local));
    *bytes = local;
}

static void start_at(pt_row_scan *rows, uint64_t id)
{
    static const char brief[] =
        "SELECT " PT_ROW_BRIEF_COLUMNS " FROM pt_game WHERE id >= ? ORDER BY id";
    static const char whole[] = "SELECT " PT_ROW_COLUMNS " FROM pt_game WHERE id >= ? ORDER BY id";
    if (rows->statement)
        pt_sql_reset(rows->statement);
    else
        rows->statement = pt_sql(rows->db, rows->is_brief ? brief : whole);
    pt_sql_bind(rows->statement, 1, id);
}

bool pt_row_scan_seek(pt_row_scan *rows, uint64_t id)
{
    pt_row *row = &rows->row;
    if (id > INT64_MAX)
        return false;
    if (!rows->has_row || id != row->numbers[PT_ROW_ID] + 1)
        start_at(rows, id);
    rows->has_row = pt_sql_step(rows->statement);
    if (!rows->has_row)
        return false;
    for (int i = 0; i < PT_ROW_NUMBERS; i++)
        row->numbers[i] = pt_sql_number(rows->statement, i);
    for (int i = 0; i < (rows->is_brief ? PT_ROW_EVENT : PT_ROW_TEXTS); i++)
        row->texts[i] = pt_sql_bytes(rows->statement, PT_ROW_NUMBERS + i);
    return row->numbers[PT_ROW_ID] >= id || pt_db_damaged(rows->db, "its games are out of order");
}

void pt_row_scan_pack(pt_row_scan *rows, uint64_t *next, uint64_t last, size_t size, pt_buffer *out)
{
    while (*next <= last && out->size < size && !out->failed) {
        if (!pt_row_scan_seek(rows, *next) || rows->row.numbers[PT_ROW_ID] > last) {
            *next = last + 1;
            break;
        }
        pt_row_pack(out, &rows->row);
        *next = rows->row.numbers[PT_ROW_ID] + 1;
    }
    if (out->failed)
        pt_db_no_memory(rows->db);
    pt_row_scan_release(rows);
}

void pt_row_scan_release(pt_row_scan *rows)
{
    pt_sql_release(rows->statement);
    rows->statement = NULL;
    rows->has_row = false;
}
