#include "db/write/tree_view.h"

#include <stdlib.h>

#include "db/postings.h"
#include "notation/fen.h"
#include "notation/move_write.h"
#include "rules/zobrist.h"

/* A node's id is the top 40 bits of its position's hash, followed by a serial number that separates
 * collisions. */
enum {
    NODE_KEY_BITS = PT_DB_MAX_KEY_BITS,
    NODE_SERIAL_BITS = 7,
    NODE_BITS = NODE_KEY_BITS + NODE_SERIAL_BITS
};

static const char add_to_branch[] =
    "INSERT INTO pt_branch VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (node, uci) DO UPDATE SET "
    "games = games + excluded.games, white = white + excluded.white, "
    "draws = draws + excluded.draws, black = black + excluded.black";

static const char match_branch[] =
    "SELECT 1 FROM pt_branch WHERE (node, uci, san, games, white, draws, black) = "
    "(?, ?, ?, ?, ?, ?, ?)";

/* A row of pt_branch. */
typedef struct branch {
    uint64_t node;
    char uci[PT_MOVE_SIZE], san[PT_MOVE_SIZE];
    uint64_t counts[4];
} branch;

enum {
    BRANCH_COLUMNS = 7,
    BRANCHES_AT_ONCE = 16
};

static void make_branch(branch *row, uint64_t node, const pt_position *pos, const pt_move_totals *m)
{
    static const pt_style english = {0};
    *row = (branch){.node = node, .counts = {m->games, m->white, m->draws, m->black}};
    pt_position after = *pos;
    *pt_uci_format(row->uci, m->move, pos->variant) = '\0';
    *pt_move_format_and_play(row->san, &after, m->move, &english) = '\0';
}

static void bind_branch(pt_statement *statement, int first, const branch *row)
{
    pt_sql_bind(statement, first, row->node);
    pt_sql_bind_text(statement, first + 1, pt_text_of(row->uci));
    pt_sql_bind_text(statement, first + 2, pt_text_of(row->san));
    for (size_t i = 0; i < PT_COUNT(row->counts); i++)
        pt_sql_bind(statement, first + 3 + (int)i, row->counts[i]);
}

/* Runs SQL, which is add_to_branch or match_branch, for each move. Returns the number of moves for
 * which it gave a row. */
static uint64_t run_for_moves(pt_db *db, const char *sql, uint64_t node, const pt_position *pos,
                              const pt_position_totals *totals)
{
    uint64_t rows = 0;
    for (const pt_move_totals *m = totals->moves; m != totals->moves + totals->count; m++) {
        if (m->move == PT_NO_MOVE)
            continue;
        branch row;
        make_branch(&row, node, pos, m);
        pt_statement *statement = pt_sql(db, sql);
        bind_branch(statement, 1, &row);
        rows += pt_sql_run(statement);
    }
    return rows;
}

/* Unpacks the position. An EPD cannot name its variant, so only positions of chess and Chess960 are
 * listed. */
static bool has_epd(const pt_packed_position *packed, pt_position *pos)
{
    pt_position_unpack(packed, pos);
    return pt_is_chess(pos->variant);
}

void pt_tree_view_clear(pt_db *db)
{
    pt_sql_exec(db, "DROP INDEX IF EXISTS pt_node_epd; DELETE FROM pt_branch; DELETE FROM pt_node");
}

void pt_tree_view_finish(pt_db *db)
{
    pt_sql_exec(db, "CREATE UNIQUE INDEX pt_node_epd ON pt_node (epd)");
}

/* Positions whose ids could collide have the same short key, so they are added in a row. SHARES_KEY
 * says that POS has the short key of the one before. */
static bool insert_node(pt_db *db, const pt_position *pos, bool shares_key, uint64_t *node)
{
    uint64_t first = pt_short_key(pt_key(pos), NODE_KEY_BITS) << NODE_SERIAL_BITS;
    uint64_t last = first + (1U << NODE_SERIAL_BITS) - 1;
    *node = first;
    if (shares_key)
        *node += pt_sql_run(
            PT_SQL(db, "SELECT count(*) FROM pt_node WHERE id BETWEEN ? AND ?", first, last));
    if (*node > last)
        return false;
    char epd[PT_FEN_SIZE];
    pt_statement *insert = PT_SQL(db, "INSERT INTO pt_node VALUES (?, ?)", *node);
    pt_sql_bind_text(insert, 2, pt_text_between(epd, pt_epd_format(epd, pos)));
    pt_sql_run(insert);
    return true;
}

/* Inserts the waiting branches, with a statement for ROWS of them at a time. */
static void insert_branches(pt_tree_writer *writer, const char *sql, size_t rows)
{
    const branch *waiting = (const void *)writer->branches.data;
    if (writer->branches.failed)
        pt_db_no_memory(writer->db);
    for (size_t done = 0; done < writer->branches.size / sizeof *waiting; done += rows) {
        pt_statement *insert = pt_sql(writer->db, sql);
        for (size_t i = 0; i < rows; i++)
            bind_branch(insert, 1 + BRANCH_COLUMNS * (int)i, &waiting[done + i]);
        pt_sql_run(insert);
    }
    writer->branches.size = 0;
}

#define INSERT_BRANCHES "INSERT OR FAIL INTO pt_branch VALUES "
#define BRANCH_VALUES "(?, ?, ?, ?, ?, ?, ?)"

void pt_tree_view_add(void *writer, const pt_aggregate *found)
{
    pt_tree_writer *self = writer;
    pt_position pos;
    uint64_t node = 0;
    bool shares_key = found->key == self->key;
    self->key = found->key;
    if (!has_epd(&found->packed, &pos) || !insert_node(self->db, &pos, shares_key, &node))
        return;
    for (size_t i = 0; i < found->totals.count; i++) {
        if (found->totals.moves[i].move == PT_NO_MOVE)
            continue;
        branch row;
        make_branch(&row, node, &pos, &found->totals.moves[i]);
        pt_buffer_add(&self->branches, &row, sizeof row);
        if (self->branches.size == BRANCHES_AT_ONCE * sizeof row)
            insert_branches(self, INSERT_BRANCHES PT_SQL_16_ROWS(BRANCH_VALUES), BRANCHES_AT_ONCE);
    }
}

void pt_tree_writer_end(pt_tree_writer *writer)
{
    insert_branches(writer, INSERT_BRANCHES BRANCH_VALUES, 1);
    pt_buffer_free(&writer->branches);
}

/* For the SIZE keys from FIRST on, adds the lengths of the segment's posting lists to COUNTS. A
 * count saturates at PT_TREE_VIEW_MIN_GAMES. */
static void count_slice(pt_postings *postings, uint64_t first, uint8_t *counts, size_t size)
{
    for (uint64_t key = first; pt_postings_seek(postings, key) && postings->key - first < size;
         key = postings->key + 1) {
        uint8_t *count = &counts[postings->key - first];
        for (uint64_t id = 0;
             *count < PT_TREE_VIEW_MIN_GAMES && pt_postings_next_game(postings, &id);)
            ++*count;
    }
}

/* Runs AGGREGATION, whose LINES are empty, on all games of the database. */
static void aggregate_all(pt_aggregation *aggregation, pt_main_lines *lines)
{
    pt_main_lines_load(lines, aggregation->options, 1, lines->db->last_id);
    pt_aggregation_run(aggregation);
    pt_main_lines_free(lines);
}

/* A position can be frequent in the database without being frequent in any one segment. So the
 * lengths of the posting lists are summed over all segments, for one slice of the keys at a time.
 * The counts are then tested eight at once (SWAR). */
void pt_tree_view_build(pt_db *db, const pt_db_options *options)
{
    enum {
        SLICE_BITS = 20
    };
    _Static_assert(PT_TREE_VIEW_MIN_GAMES == 0x20, "one bit tells that a count is enough");
    const uint64_t enough = UINT64_C(0x2020202020202020);

    unsigned key_bits = db->segments[0].key_bits;
    pt_main_lines lines = pt_main_lines_for(db, options->memory / 8);
    pt_tree_writer writer = {.db = db};
    pt_aggregation aggregation = {.lines = &lines,
                                  .options = options,
                                  .range = {.first_game = 1, .key_bits = key_bits},
                                  .min_games = PT_TREE_VIEW_MIN_GAMES,
                                  .context = &writer,
                                  .visit = pt_tree_view_add};
    size_t size = (size_t)1 << PT_MIN(key_bits, SLICE_BITS);
    uint8_t *counts = malloc(size);
    if (!counts)
        pt_db_no_memory(db);
    for (uint64_t first = 0; counts && !(first >> key_bits) && pt_db_ok(db); first += size) {
        memset(counts, 0, size);
        for (size_t i = 0; i < db->segment_count; i++) {
            pt_postings postings = {.db = db, .segment = db->segments[i]};
            count_slice(&postings, first, counts, size);
            pt_postings_release(&postings);
        }
        for (size_t i = 0; i < size; i += 8)
            for (pt_bitboard found = pt_load_le64(counts + i) & enough; found;)
                pt_aggregation_add(&aggregation, first + i + pt_pop_lsb(&found) / 8, UINT64_MAX);
    }
    free(counts);
    aggregate_all(&aggregation, &lines);
    pt_tree_writer_end(&writer);
}

/* Sets *NODE to the id of the node for POS. Returns false if there is none. */
static bool find_node(pt_db *db, const pt_position *pos, uint64_t *node)
{
    char epd[PT_FEN_SIZE];
    pt_statement *row = pt_sql(db, "SELECT id FROM pt_node WHERE epd = ?");
    pt_sql_bind_text(row, 1, pt_text_between(epd, pt_epd_format(epd, pos)));
    bool found = pt_sql_step(row);
    *node = found ? pt_sql_number(row, 0) : 0;
    pt_sql_release(row);
    return found;
}

/* An aggregation that runs SQL for the moves of the positions that already have a node. */
typedef struct node_pass {
    pt_aggregation aggregation;
    const char *sql;
    uint64_t rows;
} node_pass;

static void visit_existing_node(void *context, const pt_aggregate *found)
{
    node_pass *self = context;
    pt_db *db = self->aggregation.lines->db;
    pt_position pos;
    uint64_t node = 0;
    if (has_epd(&found->packed, &pos) && find_node(db, &pos, &node) &&
        node >> (NODE_BITS - self->aggregation.range.key_bits) == found->key)
        self->rows += run_for_moves(db, self->sql, node, &pos, &found->totals);
}

/* Advances *KEY to the next short key that a node has. Returns false if there is none. */
static bool seek_node(pt_db *db, unsigned key_bits, uint64_t *key)
{
    pt_statement *node = PT_SQL(db, "SELECT id FROM pt_node WHERE id >= ? ORDER BY id LIMIT 1",
                                *key << (NODE_BITS - key_bits));
    uint64_t next =
        pt_sql_step(node) ? pt_sql_number(node, 0) >> (NODE_BITS - key_bits) : UINT64_MAX;
    pt_sql_release(node);
    bool found = next >= *key && !(next >> key_bits);
    *key = next;
    return found;
}

static void start_pass(node_pass *self, const pt_main_lines *lines, const pt_db_options *options,
                       const pt_segment *range)
{
    self->aggregation = (pt_aggregation){.lines = lines,
                                         .options = options,
                                         .range = *range,
                                         .context = self,
                                         .visit = visit_existing_node};
}

/* This is a leapfrog join of the nodes and the segment's keys: each side seeks to the other's key,
 * so the time depends on the smaller side. */
void pt_tree_view_add_segment(const pt_main_lines *lines, const pt_db_options *options,
                              const pt_segment *segment)
{
    pt_db *db = lines->db;
    node_pass self = {.sql = add_to_branch};
    start_pass(&self, lines, options, segment);
    pt_postings postings = {.db = db, .segment = *segment};
    for (uint64_t key = 0;
         seek_node(db, segment->key_bits, &key) && pt_postings_seek(&postings, key);)
        if (postings.key == key)
            pt_aggregation_add(&self.aggregation, key++, UINT64_MAX);
        else
            key = postings.key;
    pt_postings_release(&postings);
    pt_aggregation_run(&self.aggregation);
}

void pt_tree_view_patch(pt_db *db, const pt_position *pos, const pt_move_totals *game, bool adds)
{
    uint64_t node = 0;
    if (!pt_is_chess(pos->variant) || !find_node(db, pos, &node))
        return;

    /* SQLite gets the numbers as signed ones, so a negated count is subtracted. */
    uint64_t sign = adds ? 1 : (uint64_t)-1;
    pt_move_totals change = {.move = game->move,
                             .games = sign,
                             .white = sign * game->white,
                             .draws = sign * game->draws,
                             .black = sign * game->black};
    run_for_moves(db, add_to_branch, node, pos,
                  &(pt_position_totals){.moves = &change, .count = 1});
    pt_sql_run(PT_SQL(db, "DELETE FROM pt_branch WHERE node = ? AND games = 0", node));
}

bool pt_tree_view_verify(pt_db *db, const pt_db_options *options)
{
    const pt_segment all = {.first_game = 1, .last_game = db->last_id, .key_bits = NODE_KEY_BITS};
    node_pass self = {.sql = match_branch};
    pt_main_lines lines = pt_main_lines_for(db, options->memory / 8);
    start_pass(&self, &lines, options, &all);
    for (uint64_t key = 0; seek_node(db, NODE_KEY_BITS, &key);)
        pt_aggregation_add(&self.aggregation, key++, UINT64_MAX);
    aggregate_all(&self.aggregation, &lines);
    return self.rows == pt_sql_value(db, "SELECT count(*) FROM pt_branch");
}
