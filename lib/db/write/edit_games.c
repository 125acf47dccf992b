#include "db/write/edit_games.h"

#include "base/utf8.h"
#include "db/row_scan.h"
#include "db/write/insert_queue.h"
#include "db/write/undo_log.h"

/* The first game that a run saves starts a new log. */
static void save_game(pt_db *db, uint64_t id, bool *has_saved)
{
    if (!*has_saved)
        pt_undo_log_clear(db);
    *has_saved = true;
    pt_undo_log_save(db, id);
}

static void save_and_delete(pt_db *db, uint64_t id, bool *has_saved)
{
    save_game(db, id, has_saved);
    pt_sql_run(PT_SQL(
        db, db->is_packed ? "DELETE FROM pt_row WHERE id = ?" : "DELETE FROM pt_game WHERE id = ?",
        id));
}

bool pt_delete_games(pt_db *db, const pt_selection *selection)
{
    bool has_saved = false;
    pt_error error;
    pt_db_search *search = NULL;
    pt_status status = pt_db_search_new(db, NULL, selection, &search, &error);
    for (pt_db_hit hit;
         status == PT_OK && (status = pt_db_search_next(search, &hit, &error)) == PT_OK;)
        save_and_delete(db, hit.id, &has_saved);
    pt_db_search_free(search);
    return pt_db_set_status(db, status, &error) && has_saved;
}

static bool rows_are_equal(const pt_row *a, const pt_row *b)
{
    for (size_t i = 0; i < PT_ROW_TEXTS; i++)
        if (!pt_text_equal(a->texts[i], b->texts[i]))
            return false;
    return memcmp(a->numbers, b->numbers, sizeof a->numbers) == 0;
}

bool pt_replace_game(pt_db *db, const pt_row *row)
{
    uint64_t id = row->numbers[PT_ROW_ID];
    pt_row_scan rows = {.db = db};
    bool exists = pt_row_scan_find(&rows, id);
    bool differs = exists && !rows_are_equal(row, &rows.row);
    pt_row_scan_release(&rows);
    if (!exists)
        return pt_db_fail(db, PT_ERR_USAGE, "no game has the id %ju", (uintmax_t)id);
    if (!differs)
        return false;
    bool has_saved = false;
    save_and_delete(db, id, &has_saved);
    pt_insert_queue queue = {0};
    pt_insert_queue_add(&queue, db, row, NULL);
    pt_insert_queue_flush(&queue, db);
    pt_buffer_free(&queue.packed);
    return pt_db_ok(db);
}

bool pt_rename_players(pt_db *db, pt_rename_fn *new_name, void *context)
{
    bool has_saved = false;
    pt_buffer scratch = {0};
    pt_buffer names[2] = {{0}, {0}};
    pt_statement *rows =
        pt_sql(db, "SELECT white, black, id FROM pt_game WHERE id > 0 ORDER BY id");
    while (pt_sql_step(rows)) {
        bool differs = false;
        for (int i = 0; i < 2; i++) {
            pt_text name = pt_sql_bytes(rows, i);
            scratch.size = names[i].size = 0;
            bool is_name = name.size && pt_utf8_valid(name);
            pt_buffer_add_text(&names[i], is_name ? new_name(context, name, &scratch) : name);
            differs |= !pt_text_equal(name, pt_buffer_text(&names[i]));
            if (scratch.failed || names[i].failed)
                pt_db_no_memory(db);
        }
        if (!differs)
            continue;
        uint64_t id = pt_sql_number(rows, 2);
        save_game(db, id, &has_saved);
        pt_statement *update =
            PT_SQL(db,
                   db->is_packed ? "UPDATE pt_row SET white = ?2, black = ?3 WHERE id = ?1"
                                 : "UPDATE pt_game SET white = ?2, black = ?3 WHERE id = ?1",
                   id);
        for (int i = 0; i < 2; i++)
            pt_sql_bind_text(update, 2 + i, pt_buffer_text(&names[i]));
        pt_sql_run(update);
    }
    pt_sql_release(rows);
    pt_buffer_free(&scratch);
    pt_buffer_free(&names[0]);
    pt_buffer_free(&names[1]);
    return has_saved && pt_db_ok(db);
}
