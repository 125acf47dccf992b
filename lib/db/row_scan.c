#include "db/row_scan.h"

#include "db/packed_row.h"

#define SELECT_FROM(columns, table) "SELECT " columns " FROM " table " WHERE id >= ? ORDER BY id"

static void start_at(pt_row_scan *rows, uint64_t id)
{
    static const char *const queries[2][2] = {
        {SELECT_FROM(PT_ROW_COLUMNS, "pt_game"), SELECT_FROM(PT_ROW_BRIEF_COLUMNS, "pt_game")},
        {SELECT_FROM(PT_PACKED_COLUMNS, "pt_row"), SELECT_FROM(PT_PACKED_BRIEF_COLUMNS, "pt_row")},
    };
    if (rows->statement) {
        pt_sql_reset(rows->statement);
    } else {
        rows->is_packed = rows->db->is_packed;
        rows->statement = pt_sql(rows->db, queries[rows->is_packed][rows->is_brief]);
    }
    pt_sql_bind(rows->statement, 1, id);
}

static void read_plain_row(pt_row_scan *rows)
{
    for (int i = 0; i < PT_ROW_NUMBERS; i++)
        rows->row.numbers[i] = pt_sql_number(rows->statement, i);
    for (int i = 0; i < (rows->is_brief ? PT_ROW_EVENT : PT_ROW_TEXTS); i++)
        rows->row.texts[i] = pt_sql_bytes(rows->statement, PT_ROW_NUMBERS + i);
}

static uint64_t bits_between(uint64_t packed, unsigned low, unsigned high)
{
    return (packed & ((UINT64_C(1) << high) - 1)) >> low;
}

static void read_brief_columns(pt_row_scan *rows)
{
    uint64_t *numbers = rows->row.numbers;
    uint64_t packed = pt_sql_number(rows->statement, PT_PACKED_NUMBERS);
    uint64_t ratings = pt_sql_number(rows->statement, PT_PACKED_RATINGS);
    numbers[PT_ROW_ID] = pt_sql_number(rows->statement, PT_PACKED_ID);
    numbers[PT_ROW_RESULT] = bits_between(packed, 0, PT_YEAR_SHIFT);
    numbers[PT_ROW_YEAR] = bits_between(packed, PT_YEAR_SHIFT, PT_PLIES_SHIFT);
    numbers[PT_ROW_PLIES] = bits_between(packed, PT_PLIES_SHIFT, PT_VARIANT_SHIFT);
    numbers[PT_ROW_VARIANT] = bits_between(packed, PT_VARIANT_SHIFT, PT_START_SIZE_SHIFT);
    numbers[PT_ROW_WHITE_ELO] = bits_between(ratings, 0, PT_BLACK_ELO_SHIFT);
    numbers[PT_ROW_BLACK_ELO] = ratings >> PT_BLACK_ELO_SHIFT;
    pt_cursor line = pt_cursor_of(pt_sql_column(rows->statement, PT_PACKED_LINE).bytes);
    rows->row.texts[PT_ROW_START] = pt_cursor_bytes(&line, packed >> PT_START_SIZE_SHIFT);
    rows->row.texts[PT_ROW_MOVES] = line.rest;
}

static void write_two_digits(char *to, uint64_t number)
{
    to[0] = (char)('0' + number / 10 % 10);
    to[1] = (char)('0' + number % 10);
}

static void append_date(pt_buffer *out, uint64_t year, uint64_t month, uint64_t day)
{
    char date[] = "????.??.??";
    write_two_digits(date, year / 100);
    write_two_digits(date + 2, year);
    if (month)
        write_two_digits(date + 5, month);
    if (day)
        write_two_digits(date + 8, day);
    pt_buffer_add(out, date, sizeof date - 1);
}

/* Appends the text of COLUMN to rows->texts. Returns false if the dictionary lacks a part of it. */
static bool append_text(pt_row_scan *rows, pt_row_text column)
{
    pt_buffer *out = &rows->texts;
    pt_sql_datum value =
        pt_sql_column(rows->statement, PT_PACKED_EVENT + (int)column - PT_ROW_EVENT);
    if (column == PT_ROW_TAGS) {
        bool is_whole = true;
        for (uint64_t ids = value.number; ids; ids >>= PT_OPENING_SHIFT)
            is_whole &= pt_dictionary_append(rows->db, &rows->dictionary, (uint32_t)ids, out);
        pt_buffer_add_text(out, pt_sql_column(rows->statement, PT_PACKED_TAGS).bytes);
        return is_whole;
    }
    uint64_t date = 0 - value.number;
    if (value.type == PT_SQL_INTEGER && column == PT_ROW_DATE && date < PT_PACKED_DATES) {
        append_date(out, rows->row.numbers[PT_ROW_YEAR], date >> PT_MONTH_SHIFT,
                    bits_between(date, 0, PT_MONTH_SHIFT));
        return true;
    }
    if (value.type == PT_SQL_INTEGER)
        return pt_dictionary_append(rows->db, &rows->dictionary, value.number, out);
    if (value.type == PT_SQL_BLOB && column == PT_ROW_SITE)
        pt_buffer_add_text(out, PT_TEXT(PT_SITE_PREFIX));
    pt_buffer_add_text(out, value.bytes);
    return true;
}

/* The texts are copied, because another scan may push them out of the dictionary's cache. */
static void read_packed_row(pt_row_scan *rows)
{
    pt_text *texts = rows->row.texts;
    read_brief_columns(rows);
    if (rows->is_brief)
        return;
    bool is_whole = true;
    rows->texts.size = 0;
    for (pt_row_text column = PT_ROW_EVENT; column <= PT_ROW_TAGS; column++) {
        size_t start = rows->texts.size;
        is_whole &= append_text(rows, column);
        texts[column].size = rows->texts.size - start;
    }
    const char *next = pt_buffer_text(&rows->texts).data;
    for (pt_row_text column = PT_ROW_EVENT; column <= PT_ROW_TAGS; next += texts[column++].size)
        texts[column].data = next;

    /* No list of tags starts like this, so the game is reported as damaged when it is decoded. */
    if (!is_whole)
        texts[PT_ROW_TAGS] = PT_TEXT("\xfe");
    texts[PT_ROW_NOTES] = pt_sql_column(rows->statement, PT_PACKED_NOTES).bytes;
}

bool pt_row_scan_next(pt_row_scan *rows)
{
    pt_row *row = &rows->row;
    if (!(rows->has_row = pt_sql_step(rows->statement)))
        return false;
    if (rows->is_packed)
        read_packed_row(rows);
    else
        read_plain_row(rows);

    /* Duplicates are found by the bytes of their annotations, so these must have one encoding. In
     * format 3, the older one can come from the undo log, from SQL, or from a table pt_game. */
    if (rows->db->format >= 3 && pt_row_has_old_annotations(row)) {
        rows->notes.size = 0;
        pt_row_upgrade_annotations(&rows->notes, row);
        row->texts[PT_ROW_NOTES] = pt_buffer_text(&rows->notes);
    }
    if (rows->texts.failed || rows->notes.failed)
        pt_db_no_memory(rows->db);
    return rows->has_row = pt_db_ok(rows->db);
}

bool pt_row_scan_seek(pt_row_scan *rows, uint64_t id)
{
    const uint64_t *found = &rows->row.numbers[PT_ROW_ID];
    if (id > INT64_MAX)
        return false;
    if (!rows->has_row || id != *found + 1)
        start_at(rows, id);
    return pt_row_scan_next(rows) &&
           (*found >= id || PT_DB_DAMAGED(rows->db, "its games are out of order"));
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
    pt_sql_release(rows->dictionary.statement);
    rows->dictionary.statement = NULL;
    pt_buffer_free(&rows->texts);
    pt_buffer_free(&rows->notes);
    rows->row.texts[PT_ROW_NOTES] = PT_TEXT("");
}
