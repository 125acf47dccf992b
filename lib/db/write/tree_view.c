#include "db/write/tree_view.h"

#include <stdlib.h>

#include "db/postings.h"
#include "db/write/aggregate.h"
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

/* Runs SQL, which is add_to_branch or match_branch, for each move. Returns the number of moves for
 * which it gave a row. */
static uint64_t run_for_moves(pt_db *db, const char *sql, uint64_t node, const pt_position *pos,
                              const pt_position_totals *totals)
{
    static const pt_style english = {0};
    uint64_t rows = 0;
    pt_statement *statement = PT_SQL(db, sql, node);
    for (const pt_move_totals *m = totals->moves; m != totals->moves + totals->count; m++) {
        if (m->move == PT_NO_MOVE)
            continue;
        char uci[PT_MOVE_SIZE];
        char san[PT_MOVE_SIZE];
        pt_position after = *pos;
        pt_sql_bind_text(statement, 2,
                         pt_text_between(uci, pt_uci_format(uci, m->move, pos->variant)));
        pt_sql_bind_text(
            statement, 3,
            pt_text_between(san, pt_move_format_and_play(san, &after, m->move, &english)));
        const uint64_t counts[] = {m->games, m->white, m->draws, m->black};
        for (size_t i = 0; i < PT_COUNT(counts); i++)
            pt_sql_bind(statement, 4 + (int)i, counts[i]);
        rows += pt_sql_step(statement);
        pt_sql_reset(statement);
    }
    pt_sql_release(statement);
    return rows;
}

/* Unpacks the position. An EPD cannot name its variant, so only positions of chess and Chess960 are
 * listed. */
static bool has_epd(const pt_packed_position *packed, pt_position *pos)
{
    pt_position_unpack(packed, pos);
    return pt_is_chess(pos->variant);
}

static bool insert_node(pt_db *db, const pt_position *pos, uint64_t *node)
{
    uint64_t first = pt_short_key(pt_key(pos), NODE_KEY_BITS) << NODE_SERIAL_BITS;
    uint64_t last = first + (1U << NODE_SERIAL_BITS) - 1;
    *node = first + pt_sql_run(PT_SQL(db, "SELECT count(*) FROM pt_node WHERE id BETWEEN ? AND ?",
                                      first, last));
    if (*node > last)
        return false;
    char epd[PT_FEN_SIZE];
    pt_statement *insert = PT_SQL(db, "INSERT INTO pt_node VALUES (?, ?)", *node);
    pt_sql_bind_text(insert, 2, pt_text_between(epd, pt_epd_format(epd, pos)));
    pt_sql_run(insert);
    return true;
}

void pt_tree_view_add(void *db, uint64_t key, const pt_packed_position *packed,
                      const pt_position_totals *totals)
{
    (void)key;
    pt_position pos;
    uint64_t node = 0;
    if (totals->all.games >= PT_TREE_VIEW_MIN_GAMES && has_epd(packed, &pos) &&
        insert_node(db, &pos, &node))
        run_for_moves(db, add_to_branch, node, &pos, totals);
}

/* For the SIZE keys from FIRST on, adds the lengths of the segment's posting lists to COUNTS. A
 * count saturates at PT_TREE_VIEW_MIN_GAMES. */
static void count_slice(pt_postings *postings, unsigned key_bits, uint64_t first, uint8_t *counts,
                        size_t size)
{
    unsigned extra = postings->segment.key_bits - key_bits;
    for (uint64_t key = first << extra; pt_postings_seek(postings, key);) {
        uint64_t index = (postings->block.key >> extra) - first;
        if (index >= size)
            break;
        counts[index] =
            (uint8_t)PT_MIN(counts[index] + postings->block.count, PT_TREE_VIEW_MIN_GAMES);
        key = postings->block.key + 1;
    }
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

    pt_aggregation aggregation = {.db = db,
                                  .options = options,
                                  .first = 1,
                                  .last = db->last_id,
                                  .key_bits = PT_DB_MAX_KEY_BITS,
                                  .context = db,
                                  .visit = pt_tree_view_add};
    for (size_t i = 0; i < db->segment_count; i++)
        aggregation.key_bits = PT_MIN(aggregation.key_bits, db->segments[i].key_bits);
    size_t size = (size_t)1 << PT_MIN(aggregation.key_bits, SLICE_BITS);
    uint8_t *counts = malloc(size);
    if (!counts)
        pt_db_no_memory(db);
    for (uint64_t first = 0; counts && !(first >> aggregation.key_bits) && pt_db_ok(db);
         first += size) {
        memset(counts, 0, size);
        for (size_t i = 0; i < db->segment_count; i++) {
            pt_postings postings = {.db = db, .segment = db->segments[i]};
            count_slice(&postings, aggregation.key_bits, first, counts, size);
            pt_postings_release(&postings);
        }
        for (size_t i = 0; i < size; i += 8)
            for (pt_bitboard found = pt_load_le64(counts + i) & enough; found;)
                pt_aggregation_add(&aggregation, first + i + pt_pop_lsb(&found) / 8);
    }
    free(counts);
    pt_aggregation_end(&aggregation);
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

static void visit_existing_node(void *context, uint64_t key, const pt_packed_position *packed,
                                const pt_position_totals *totals)
{
    node_pass *self = context;
    pt_db *db = self->aggregation.db;
    pt_position pos;
    uint64_t node = 0;
    if (has_epd(packed, &pos) && find_node(db, &pos, &node) &&
        node >> (NODE_BITS - self->aggregation.key_bits) == key)
        self->rows += run_for_moves(db, self->sql, node, &pos, totals);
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

static void start_pass(node_pass *self, pt_db *db, const pt_db_options *options,
                       const pt_segment *games)
{
    self->aggregation = (pt_aggregation){.db = db,
                                         .options = options,
                                         .first = games->first_game,
                                         .last = games->last_game,
                                         .key_bits = games->key_bits,
                                         .context = self,
                                         .visit = visit_existing_node};
}

/* This is a leapfrog join of the nodes and the segment's keys: each side seeks to the other's key,
 * so the time depends on the smaller side. */
void pt_tree_view_add_segment(pt_db *db, const pt_db_options *options, const pt_segment *segment)
{
    node_pass self = {.sql = add_to_branch};
    start_pass(&self, db, options, segment);
    pt_postings postings = {.db = db, .segment = *segment};
    for (uint64_t key = 0;
         seek_node(db, segment->key_bits, &key) && pt_postings_seek(&postings, key);)
        if (postings.block.key == key)
            pt_aggregation_add(&self.aggregation, key++);
        else
            key = postings.block.key;
    pt_postings_release(&postings);
    pt_aggregation_end(&self.aggregation);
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
    start_pass(&self, db, options, &all);
    for (uint64_t key = 0; seek_node(db, NODE_KEY_BITS, &key);)
        pt_aggregation_add(&self.aggregation, key++);
    pt_aggregation_end(&self.aggregation);
    return self.rows == pt_sql_value(db, "SELECT count(*) FROM pt_branch");
}
