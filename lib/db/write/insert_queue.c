#include "db/write/insert_queue.h"

enum {
    ROWS_AT_ONCE = 16,
    MAX_QUEUED_BYTES = 1 << 20
};

static void bind_row(pt_statement *insert, int parameter, const pt_row *row)
{
    for (int i = 0; i < PT_ROW_NUMBERS; i++, parameter++)
        if (i < PT_ROW_WHITE_ELO || row->numbers[i])
            pt_sql_bind(insert, parameter, row->numbers[i]);
        else
            pt_sql_bind_text(insert, parameter, PT_TEXT("")); /* NULL */
    for (int i = 0; i < PT_ROW_TEXTS; i++, parameter++)
        if (i == PT_ROW_MOVES || i >= PT_ROW_TAGS)
            pt_sql_bind_blob(insert, parameter, row->texts[i]);
        else
            pt_sql_bind_text(insert, parameter, row->texts[i]);
}

#define INSERT_GAMES "INSERT OR FAIL INTO pt_game (" PT_ROW_COLUMNS ") VALUES "
#define GAME_VALUES "(?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"

void pt_insert_queue_flush(pt_insert_queue *queue, pt_db *db)
{
    if (queue->packed.failed)
        pt_db_no_memory(db);
    int rows = queue->count == ROWS_AT_ONCE ? ROWS_AT_ONCE : 1;
    pt_statement *insert =
        pt_sql(db, rows == 1 ? INSERT_GAMES GAME_VALUES : INSERT_GAMES PT_SQL_16_ROWS(GAME_VALUES));
    for (pt_cursor bytes = pt_cursor_of(pt_buffer_text(&queue->packed)); bytes.rest.size;) {
        for (int i = 0; i < rows; i++) {
            pt_row row;
            pt_row_unpack(&bytes, &row);
            bind_row(insert, 1 + i * (PT_ROW_NUMBERS + PT_ROW_TEXTS), &row);
        }
        pt_sql_step(insert);
        pt_sql_reset(insert);
    }
    pt_sql_release(insert);
    queue->packed.size = queue->count = 0;
}

void pt_insert_queue_add(pt_insert_queue *queue, pt_db *db, const pt_row *row)
{
    pt_row_pack(&queue->packed, row);
    if (++queue->count == ROWS_AT_ONCE || queue->packed.size > MAX_QUEUED_BYTES)
        pt_insert_queue_flush(queue, db);
}
