#include "db/write/undo_log.h"

#include "db/row_scan.h"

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
    return pt_sql_exec(db, "UPDATE pt_undo SET id = -id;" SAVE_GAMES PT_TOUCHED_GAMES ";"
                           "DELETE FROM pt_game WHERE id IN (SELECT id FROM pt_undo WHERE id > 0);"
                           "INSERT INTO pt_game (" PT_ROW_COLUMNS ") SELECT -" PT_ROW_COLUMNS
                           " FROM pt_undo WHERE id < 0 ORDER BY id DESC;"
                           "DELETE FROM pt_undo WHERE id < 0");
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
static uint64_t next_logged_row(pt_statement *rows, pt_row *row)
{
    if (!pt_sql_step(rows))
        return UINT64_MAX;
    pt_row_from_result(row, rows, false);
    return row->numbers[PT_ROW_ID];
}

/* This is a merge join of the saved rows and the present ones. */
void pt_undo_log_visit(pt_db *db, pt_change_visitor *visit, void *context)
{
    pt_statement *saved = pt_sql(db, "SELECT " PT_ROW_COLUMNS " FROM pt_undo ORDER BY id");
    pt_statement *present =
        pt_sql(db, "SELECT " PT_ROW_COLUMNS " FROM " PT_TOUCHED_GAMES " ORDER BY first_game, id");
    pt_row before;
    pt_row after;
    pt_error error;
    uint64_t old_id = next_logged_row(saved, &before);
    uint64_t new_id = next_logged_row(present, &after);
    for (uint64_t id = 0; (id = PT_MIN(old_id, new_id)) != UINT64_MAX && pt_db_ok(db);) {
        bool is_changed = old_id == new_id;
        if (old_id == id &&
            pt_db_set_status(db, visit(context, is_changed ? "old" : "delete", &before, &error),
                             &error))
            old_id = next_logged_row(saved, &before);
        if (new_id == id &&
            pt_db_set_status(db, visit(context, is_changed ? "new" : "add", &after, &error),
                             &error))
            new_id = next_logged_row(present, &after);
    }
    pt_sql_release(saved);
    pt_sql_release(present);
}
