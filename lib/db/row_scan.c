#include "db/row_scan.h"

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

void pt_row_from_result(pt_row *row, pt_statement *statement, bool is_brief)
{
    for (int i = 0; i < PT_ROW_NUMBERS; i++)
        row->numbers[i] = pt_sql_number(statement, i);
    for (int i = 0; i < (is_brief ? PT_ROW_EVENT : PT_ROW_TEXTS); i++)
        row->texts[i] = pt_sql_bytes(statement, PT_ROW_NUMBERS + i);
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
    pt_row_from_result(row, rows->statement, rows->is_brief);
    return row->numbers[PT_ROW_ID] >= id || PT_DB_DAMAGED(rows->db, "its games are out of order");
}

bool pt_row_scan_find(pt_row_scan *rows, uint64_t id)
{
    return pt_row_scan_seek(rows, id) && rows->row.numbers[PT_ROW_ID] == id;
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
