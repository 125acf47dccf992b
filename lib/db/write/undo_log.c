#include "db/write/undo_log.h"

#include "db/row_scan.h"
#include "db/write/insert_queue.h"

#define SAVE_GAMES "INSERT INTO pt_undo SELECT " PT_ROW_COLUMNS " FROM "

void pt_undo_log_clear(pt_db *db)
{
    pt_sql_exec(db, "DELETE FROM pt_run; DELETE FROM pt_undo");
}

void pt_undo_log_add_new(pt_db *db, uint64_t first, uint64_t last)
{
    pt_sql_run(PT_SQL(db, "INSERT INTO pt_run VALUES (?, ?)", first, last));
}

void pt_undo_log_save(pt_db *db, uint64_t id)
{
    pt_sql_run(PT_SQL(db, "INSERT INTO pt_run VALUES (?1, ?1)", id));
    pt_sql_run(PT_SQL(db, SAVE_GAMES "pt_game WHERE id = ?", id));
}

/* While the present rows are saved, the older ones wait under negative ids. */
bool pt_undo_log_swap(pt_db *db)
{
    if (!pt_sql_value(db, "SELECT count(*) FROM pt_run"))
        return pt_db_fail(db, PT_ERR_USAGE, "there is no change to undo");
    pt_sql_exec(db, "UPDATE pt_undo SET id = -id;" SAVE_GAMES PT_TOUCHED_GAMES ";"
                    "DELETE FROM pt_game WHERE id IN (SELECT id FROM pt_undo WHERE id > 0)");
    pt_insert_queue queue = {0};
    pt_row_scan saved = {.db = db};
    saved.statement =
        pt_sql(db, "SELECT -" PT_ROW_COLUMNS " FROM pt_undo WHERE id < 0 ORDER BY pt_undo.id DESC");
    while (pt_row_scan_next(&saved))
        pt_insert_queue_add(&queue, db, &saved.row, NULL);
    pt_row_scan_release(&saved);
    pt_insert_queue_flush(&queue, db);
    pt_buffer_free(&queue.packed);
    return pt_sql_exec(db, "DELETE FROM pt_undo WHERE id < 0");
}

void pt_undo_log_count(pt_db *db, pt_db_changes *changes)
{
    uint64_t changed =
        pt_sql_value(db, "SELECT count(*) FROM pt_undo CROSS JOIN pt_game USING (id)");
    changes->added += pt_sql_value(db, "SELECT count(*) FROM " PT_TOUCHED_GAMES) - changed;
    changes->deleted += pt_sql_value(db, "SELECT count(*) FROM pt_undo") - changed;
    changes->changed += changed;
}

/* Returns the id of the next row, or UINT64_MAX after the last. */
static uint64_t next_logged_row(pt_row_scan *rows)
{
    return pt_row_scan_next(rows) ? rows->row.numbers[PT_ROW_ID] : UINT64_MAX;
}

/* This is a merge join of the saved rows and the present ones. */
void pt_undo_log_visit(pt_db *db, pt_change_visitor *visit, void *context)
{
    pt_row_scan before = {.db = db};
    pt_row_scan after = {.db = db};
    before.statement = pt_sql(db, "SELECT " PT_ROW_COLUMNS " FROM pt_undo ORDER BY id");
    after.statement =
        pt_sql(db, "SELECT " PT_ROW_COLUMNS " FROM " PT_TOUCHED_GAMES " ORDER BY first_game, id");
    pt_error error;
    uint64_t old_id = next_logged_row(&before);
    uint64_t new_id = next_logged_row(&after);
    for (uint64_t id = 0; (id = PT_MIN(old_id, new_id)) != UINT64_MAX && pt_db_ok(db);) {
        bool is_changed = old_id == new_id;
        if (old_id == id &&
            pt_db_set_status(db, visit(context, is_changed ? "old" : "delete", &before.row, &error),
                             &error))
            old_id = next_logged_row(&before);
        if (new_id == id &&
            pt_db_set_status(db, visit(context, is_changed ? "new" : "add", &after.row, &error),
                             &error))
            new_id = next_logged_row(&after);
    }
    pt_row_scan_release(&before);
    pt_row_scan_release(&after);
}
