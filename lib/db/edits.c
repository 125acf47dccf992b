#include "db/edits.h"

#include "db/statement.h"

void pt_edits_find(pt_db *db, const pt_segment *segment, uint64_t key, pt_id_set *set)
{
    if (!segment->edits)
        return;
    pt_statement *rows =
        PT_SQL(db, "SELECT game FROM pt_edit WHERE key = ? AND game BETWEEN ? AND ?", key,
               segment->first_game, segment->last_game);
    while (pt_sql_step(rows)) {
        uint64_t id = pt_sql_number(rows, 0);
        if (id >= segment->first_game && id <= segment->last_game)
            pt_id_set_add(set, id);
    }
    pt_sql_release(rows);
}

bool pt_has_tombstone(pt_db *db, uint64_t id)
{
    return db->format > 1 &&
           pt_sql_run(
               PT_SQL(db, "SELECT 1 FROM pt_edit WHERE key = ? AND game = ?", PT_TOMBSTONE, id));
}
