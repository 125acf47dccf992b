#include "db/write/cache_totals.h"

#include "db/statement.h"
#include "db/write/posting_builder.h"
#include "db/write/tree_view.h"

_Static_assert((int)PT_FREQUENT_GAMES == (int)PT_TREE_VIEW_MIN_GAMES,
               "the tree is made from the totals");

typedef struct totals_writer {
    pt_db *db;
    const pt_segment *segment;
    pt_tree_writer *tree; /* may be NULL */

    /* Positions that share a short key share these blobs. */
    uint64_t key;
    pt_buffer totals, lists;
} totals_writer;

static void flush_blob(const totals_writer *self, const char *insert, pt_buffer *blob)
{
    if (blob->failed)
        pt_db_no_memory(self->db);
    if (blob->size)
        pt_sql_insert_blob(self->db, insert, pt_segment_rowid(self->segment, self->key),
                           pt_buffer_text(blob));
    blob->size = 0;
}

static void flush_key(totals_writer *self)
{
    flush_blob(self, "INSERT INTO pt_total VALUES (?, ?)", &self->totals);
    flush_blob(self, "INSERT INTO pt_move_list VALUES (?, ?)", &self->lists);
}

static void cache_position(void *context, const pt_aggregate *found)
{
    totals_writer *self = context;
    if (found->key != self->key)
        flush_key(self);
    self->key = found->key;
    pt_cached_totals_write(&self->totals, self->segment, &found->packed, &found->totals);
    if (found->move_lists.size) {
        pt_buffer_add_text(&self->lists, pt_packed_position_text(&found->packed));
        pt_buffer_add_prefixed(&self->lists, found->move_lists);
    }
    if (self->tree)
        pt_tree_view_add(self->tree, found);
}

void pt_cache_totals(pt_aggregation *frequent, bool fills_tree)
{
    pt_tree_writer tree = {.db = frequent->lines->db};
    totals_writer self = {
        .db = tree.db, .segment = &frequent->range, .tree = fills_tree ? &tree : NULL};
    frequent->min_games = PT_FREQUENT_GAMES;
    frequent->context = &self;
    frequent->visit = cache_position;
    pt_aggregation_run(frequent);
    flush_key(&self);
    pt_tree_writer_end(&tree);
    pt_buffer_free(&self.totals);
    pt_buffer_free(&self.lists);
}
