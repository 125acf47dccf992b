#include "db/write/insert_queue.h"

#include "base/hash.h"
#include "db/dictionary.h"
#include "db/packed_row.h"

enum {
    ROWS_AT_ONCE = 64,
    MAX_QUEUED_BYTES = 1 << 20,
    PLAIN_COLUMN_COUNT = PT_ROW_NUMBERS + PT_ROW_TEXTS,

    /* In the queue, a column has a byte for its pt_sql_type. Then it has 64 bits for an integer, or
     * for the size of the bytes that follow. */
    WORD_SIZE = 9
};

static char *queue_word(char *to, pt_sql_type type, uint64_t value)
{
    to[0] = (char)type;
    pt_store_le64(to + 1, value);
    return to + WORD_SIZE;
}

/* 0 is stored as NULL. */
static char *queue_optional(char *to, uint64_t number)
{
    return queue_word(to, number ? PT_SQL_INTEGER : PT_SQL_NULL, number);
}

/* Empty BYTES are stored as NULL. */
static char *queue_bytes(char *to, pt_sql_type type, pt_text bytes)
{
    if (bytes.size == 0)
        return queue_word(to, PT_SQL_NULL, 0);
    to = queue_word(to, type, bytes.size);
    memcpy(to, bytes.data, bytes.size);
    return to + bytes.size;
}

static char *queue_plain_row(char *to, const pt_row *row)
{
    for (int i = 0; i < PT_ROW_NUMBERS; i++)
        to = i < PT_ROW_WHITE_ELO ? queue_word(to, PT_SQL_INTEGER, row->numbers[i])
                                  : queue_optional(to, row->numbers[i]);
    for (int i = 0; i < PT_ROW_TEXTS; i++)
        to = queue_bytes(to, i == PT_ROW_MOVES || i >= PT_ROW_TAGS ? PT_SQL_BLOB : PT_SQL_TEXT,
                         row->texts[i]);
    return to;
}

/* Reads two digits that give a number from 1 to MOST, or "??" as 0. Returns -1 for anything else.
 */
static int date_part(const char *at, int most)
{
    if (at[0] == '?' && at[1] == '?')
        return 0;
    int number = pt_is_digit(at[0]) && pt_is_digit(at[1]) ? at[0] * 10 + at[1] - '0' * 11 : 0;
    return number > 0 && number <= most ? number : -1;
}

/* Whether the row's date can be stored as the integer *PACKED. */
static bool pack_date(const pt_row *row, int64_t *packed)
{
    pt_text date = row->texts[PT_ROW_DATE];
    uint64_t year = 0;
    if (date.size != 10 || date.data[4] != '.' || date.data[7] != '.' ||
        !pt_text_to_unsigned((pt_text){date.data, 4}, &year) || year != row->numbers[PT_ROW_YEAR])
        return false;
    int month = date_part(date.data + 5, 12);
    int day = date_part(date.data + 8, 31);
    *packed = -(month * (1 << PT_MONTH_SHIFT) + day);
    return month >= 0 && day >= 0;
}

/* The list of tags comes first, so that the usual one gets the id 1, which SQLite stores in no
 * bytes. */
enum {
    SHARED_LIST = PT_ROW_EVENT - 2,
    SHARED_OPENING
};

typedef struct shared_texts {
    pt_text texts[PT_ROW_TAGS]; /* indexed like pt_text_hashes */

    /* If one of these is stored, the text of its column is empty. */
    pt_text site_after_prefix;
    int64_t packed_date;
    bool has_packed_date;
} shared_texts;

static void find_shared_texts(const pt_row *row, shared_texts *shared)
{
    memcpy(shared->texts, row->texts, sizeof shared->texts);
    pt_row_shared_tags(row, &shared->texts[SHARED_LIST]);
    pt_text site = row->texts[PT_ROW_SITE];
    shared->site_after_prefix = pt_text_take(&site, PT_SITE_PREFIX) ? site : PT_TEXT("");
    if (shared->site_after_prefix.size)
        shared->texts[PT_ROW_SITE].size = 0;
    shared->has_packed_date = pack_date(row, &shared->packed_date);
    if (shared->has_packed_date)
        shared->texts[PT_ROW_DATE].size = 0;
}

pt_text_hashes pt_text_hashes_of(const pt_row *row)
{
    shared_texts shared;
    find_shared_texts(row, &shared);
    pt_text_hashes hashes;
    for (size_t i = 0; i < PT_ROW_TAGS; i++)
        hashes.by_column[i] = shared.texts[i].size ? pt_hash(shared.texts[i], 0) : 0;
    return hashes;
}

/* Queues the columns from "event" to "tags". */
static char *queue_tags(char *to, pt_db *db, const pt_row *row, const pt_text_hashes *hashes)
{
    shared_texts shared;
    find_shared_texts(row, &shared);
    const pt_text *texts = shared.texts;
    uint64_t ids[PT_ROW_TAGS];
    for (size_t i = 0; i < PT_ROW_TAGS; i++)
        ids[i] = pt_dictionary_id(db, texts[i], hashes->by_column[i]);

    for (pt_row_text column = PT_ROW_EVENT; column < PT_ROW_TAGS; column++) {
        if (ids[column])
            to = queue_word(to, PT_SQL_INTEGER, ids[column]);
        else if (column == PT_ROW_DATE && shared.has_packed_date)
            to = queue_word(to, PT_SQL_INTEGER, (uint64_t)shared.packed_date);
        else if (column == PT_ROW_SITE && shared.site_after_prefix.size)
            to = queue_bytes(to, PT_SQL_BLOB, shared.site_after_prefix);
        else
            to = queue_bytes(to, PT_SQL_TEXT, texts[column]);
    }
    /* Only the start of the blob can be left out, so the opening is shared only with the list. */
    uint64_t list = ids[SHARED_LIST];
    uint64_t opening = list ? ids[SHARED_OPENING] : 0;
    size_t left_out =
        (list ? texts[SHARED_LIST].size : 0) + (opening ? texts[SHARED_OPENING].size : 0);
    to = queue_optional(to, list | opening << PT_OPENING_SHIFT);
    return queue_bytes(to, PT_SQL_BLOB, pt_text_after(row->texts[PT_ROW_TAGS], left_out));
}

static char *queue_line(char *to, pt_text start, pt_text moves)
{
    if (start.size == 0)
        return queue_bytes(to, PT_SQL_BLOB, moves);
    to = queue_word(to, PT_SQL_BLOB, start.size + moves.size);
    memcpy(to, start.data, start.size);
    if (moves.size)
        memcpy(to + start.size, moves.data, moves.size);
    return to + start.size + moves.size;
}

static char *queue_packed_row(char *to, pt_db *db, const pt_row *row, const pt_text_hashes *hashes)
{
    const uint64_t *numbers = row->numbers;
    pt_text start = row->texts[PT_ROW_START];
    to = queue_word(to, PT_SQL_INTEGER, numbers[PT_ROW_ID]);
    to = queue_word(to, PT_SQL_INTEGER,
                    numbers[PT_ROW_RESULT] | numbers[PT_ROW_YEAR] << PT_YEAR_SHIFT |
                        numbers[PT_ROW_PLIES] << PT_PLIES_SHIFT |
                        numbers[PT_ROW_VARIANT] << PT_VARIANT_SHIFT |
                        (uint64_t)start.size << PT_START_SIZE_SHIFT);
    to = queue_optional(to, numbers[PT_ROW_WHITE_ELO] | numbers[PT_ROW_BLACK_ELO]
                                                            << PT_BLACK_ELO_SHIFT);
    to = queue_line(to, start, row->texts[PT_ROW_MOVES]);
    to = queue_tags(to, db, row, hashes);
    return queue_bytes(to, PT_SQL_BLOB, row->texts[PT_ROW_NOTES]);
}

/* Binds the columns after the id, which is the parameter FIRST. Returns the end of the row. */
static const char *bind_columns(pt_statement *insert, int first, int columns, const char *at)
{
    for (int parameter = first + 1; parameter < first + columns; parameter++) {
        pt_sql_type type = (pt_sql_type)at[0];
        uint64_t value = pt_load_le64(at + 1);
        at += WORD_SIZE;
        if (type == PT_SQL_INTEGER) {
            pt_sql_bind(insert, parameter, value);
        } else if (type != PT_SQL_NULL) {
            (type == PT_SQL_TEXT ? pt_sql_bind_text : pt_sql_bind_blob)(insert, parameter,
                                                                        (pt_text){at, value});
            at += value;
        }
    }
    return at;
}

#define INSERT_PLAIN "INSERT OR FAIL INTO pt_game (" PT_ROW_COLUMNS ") VALUES "
#define PLAIN_VALUES "(?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?)"
#define INSERT_PACKED "INSERT OR FAIL INTO pt_row (" PT_PACKED_COLUMNS ") VALUES "
#define PACKED_VALUES "(?,?,?,?,?,?,?,?,?,?,?,?,?,?)"

void pt_insert_queue_flush(pt_insert_queue *queue, pt_db *db)
{
    static const char *const inserts[2][2] = {
        {INSERT_PLAIN PLAIN_VALUES, INSERT_PLAIN PT_SQL_4_ROWS(PT_SQL_16_ROWS(PLAIN_VALUES))},
        {INSERT_PACKED PACKED_VALUES, INSERT_PACKED PT_SQL_4_ROWS(PT_SQL_16_ROWS(PACKED_VALUES))},
    };
    if (queue->count == 0)
        return;
    int rows = queue->count == ROWS_AT_ONCE ? ROWS_AT_ONCE : 1;
    int columns = db->is_packed ? PT_PACKED_COLUMN_COUNT : PLAIN_COLUMN_COUNT;

    /* For an id of NULL, SQLite takes the one after the highest. That saves it a search, which is a
     * quarter of the work. */
    uint64_t highest = db->is_packed ? pt_sql_value(db, "SELECT max(id) FROM pt_row") : UINT64_MAX;
    pt_statement *insert = pt_sql(db, inserts[db->is_packed][rows > 1]);
    for (const char *at = queue->packed.data, *end = at + queue->packed.size; at < end;) {
        pt_sql_clear_bindings(insert);
        for (int first = 1; first < rows * columns; first += columns) {
            uint64_t id = pt_load_le64(at + 1);
            if (highest > INT64_MAX || id != highest + 1)
                pt_sql_bind(insert, first, id);
            highest = PT_MAX(highest, id);
            at = bind_columns(insert, first, columns, at + WORD_SIZE);
        }
        pt_sql_step(insert);
        pt_sql_reset(insert);
    }
    pt_sql_release(insert);
    queue->packed.size = queue->count = 0;
}

void pt_insert_queue_add(pt_insert_queue *queue, pt_db *db, const pt_row *row,
                         const pt_text_hashes *hashes)
{
    pt_text_hashes own = hashes ? *hashes : pt_text_hashes_of(row);
    size_t room = WORD_SIZE * (size_t)PLAIN_COLUMN_COUNT;
    for (size_t i = 0; i < PT_ROW_TEXTS; i++)
        room += row->texts[i].size;
    char *to = pt_buffer_reserve(&queue->packed, room);
    if (!to) {
        pt_db_no_memory(db);
        return;
    }
    pt_buffer_commit(&queue->packed, db->is_packed ? queue_packed_row(to, db, row, &own)
                                                   : queue_plain_row(to, row));
    if (++queue->count == ROWS_AT_ONCE || queue->packed.size > MAX_QUEUED_BYTES)
        pt_insert_queue_flush(queue, db);
}
