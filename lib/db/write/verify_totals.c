#include "db/write/verify_totals.h"

#include "base/hash.h"
#include "db/move_lists.h"
#include "db/statement.h"
#include "db/write/aggregate.h"
#include "rules/zobrist.h"

typedef struct totals_checker {
    pt_db *db;
    const pt_segment *segment;
    const pt_id_set *edited;
    pt_buffer totals;
    uint64_t totals_matched; /* in bytes */
    pt_move_lists lists;
    bool lists_differ;
} totals_checker;

/* Returns a checksum of the moves and games that are left in self->lists. */
static uint64_t sum_lists(totals_checker *self)
{
    uint64_t sum = 0;
    uint32_t games[256];
    for (pt_move move = PT_NO_MOVE; pt_move_lists_next_move(&self->lists, &move);)
        for (size_t count = 0; (count = pt_move_lists_read(&self->lists, games, PT_COUNT(games)));)
            for (size_t i = 0; i < count; i++)
                if (!pt_id_set_has(self->edited, self->segment->first_game + games[i]))
                    sum += pt_hash_add(move, games[i]);
    return sum;
}

/* A position need not have lists, since a query then replays its games. */
static void match_lists(totals_checker *self, const pt_aggregate *found)
{
    pt_position pos;
    pt_position_unpack(&found->packed, &pos);
    if (!pt_move_lists_find(&self->lists, self->db, self->segment, &pos, pt_key(&pos)))
        return;
    uint64_t stored = sum_lists(self);
    pt_move_lists_open(&self->lists, self->db, self->segment, &pos, found->move_lists);
    self->lists_differ |= stored != sum_lists(self);
}

static void match_position(void *context, const pt_aggregate *found)
{
    totals_checker *self = context;
    self->totals.size = 0;
    pt_cached_totals_write(&self->totals, self->segment, &found->packed, &found->totals);
    if (self->totals.failed)
        pt_db_no_memory(self->db);
    pt_statement *row = PT_SQL(self->db, "SELECT totals FROM pt_total WHERE id = ?",
                               pt_segment_rowid(self->segment, found->key));
    bool matches =
        pt_sql_step(row) && pt_text_find(pt_sql_bytes(row, 0), pt_buffer_text(&self->totals));
    pt_sql_release(row);
    if (matches) {
        self->totals_matched += self->totals.size;
        match_lists(self, found);
    }
}

/* The encoded totals of the cached keys must account for every stored byte. */
bool pt_totals_verify(pt_db *db, const pt_db_options *options, const pt_segment *segment,
                      const pt_id_set *edited)
{
    totals_checker self = {.db = db, .segment = segment, .edited = edited};
    pt_main_lines lines = pt_main_lines_for(db, options->memory / 8);
    pt_aggregation aggregation = {.lines = &lines,
                                  .options = options,
                                  .range = *segment,
                                  .min_listed_games = 1,
                                  .context = &self,
                                  .visit = match_position};
    uint64_t stored = 0;
    pt_statement *rows =
        PT_SQL(db, "SELECT id, totals FROM pt_total WHERE id BETWEEN ? AND ? ORDER BY id",
               pt_segment_rowid(segment, 0), pt_segment_rowid(segment, PT_DB_MAX_KEY));
    while (pt_sql_step(rows)) {
        stored += pt_sql_bytes(rows, 1).size;
        pt_aggregation_add(&aggregation, pt_sql_number(rows, 0) & PT_DB_MAX_KEY, UINT64_MAX);
    }
    pt_sql_release(rows);
    pt_main_lines_load(&lines, options, segment->first_game, segment->last_game);
    pt_aggregation_run(&aggregation);
    pt_main_lines_free(&lines);
    pt_move_lists_release(&self.lists);
    pt_buffer_free(&self.totals);
    return self.totals_matched == stored && !self.lists_differ;
}
