/* Worker threads replay the games and list their visits to the wanted keys (find_visits). One
 * thread at a time then counts the visits (count_games).
 *
 * Most of the time goes into CPU cache misses. So each step is done for all plies of a game before
 * the next step starts, and the memory that a step needs is prefetched early. */
#include "db/write/aggregate.h"

#include <stdlib.h>

#include "base/hash.h"
#include "db/bit_stream.h"
#include "db/row_moves.h"
#include "db/write/parallel_scan.h"
#include "rules/zobrist.h"

enum {
    MEMORY_PER_KEY = 512, /* for a position with a few moves */
    CHAINS_PER_KEY = 4,
    INDEX_BITS = 64 - PT_DB_MAX_KEY_BITS,
    MAX_KEYS = (1 << INDEX_BITS) - 1,
    NONE = 0 /* nodes are numbered from 1 */
};

/* One game at one position that has a wanted key. */
typedef struct visit {
    pt_packed_position packed;
    pt_move move;
    uint16_t turn;
    uint64_t key; /* the short key; later replaced by the number of its position node */
} visit;

/* A worker's output for one game. */
typedef struct game_visits {
    uint64_t numbers[PT_ROW_NUMBERS];
    uint64_t count;
    visit visits[];
} game_visits;

/* Node N holds the first position with the Nth key. Other positions with the same key are linked
 * through NEXT. LAST_ID is the last game counted, so that a repetition does not count twice. */
typedef struct position_node {
    uint64_t last_id;
    pt_packed_position packed;
    uint32_t next, first_move;
} position_node;

typedef struct move_node {
    pt_move move;
    uint32_t position;
    uint32_t next, next_in_chain; /* the lists of its position's moves and of its hash bucket */
} move_node;

typedef struct pass {
    const pt_aggregation *aggregation;
    uint64_t *table; /* open addressing; an entry is key << INDEX_BITS | node */
    size_t table_mask;
    pt_position start; /* of chess, which most games have */
    uint64_t start_placement;

    position_node *positions;
    size_t position_count, position_capacity;
    uint32_t *chains; /* a hash table of the move nodes */
    size_t chain_mask;
    move_node *moves;
    pt_move_totals *totals; /* parallel to MOVES */
    size_t move_count, move_capacity, totals_capacity;
} pass;

static bool prepare(pass *p)
{
    const pt_aggregation *aggregation = p->aggregation;
    pt_position_start(&p->start, PT_CHESS);
    p->start_placement = pt_placement_key(&p->start);
    p->table_mask = ((size_t)2 << pt_bit_width(aggregation->key_count)) - 1;
    p->table = calloc(p->table_mask + 1, sizeof *p->table);
    p->position_count = aggregation->key_count;
    p->position_capacity = aggregation->key_count + aggregation->key_count / 4 + 1;
    p->positions = calloc(p->position_capacity, sizeof *p->positions);
    p->chain_mask = ((size_t)CHAINS_PER_KEY << pt_bit_width(aggregation->key_count)) - 1;
    p->chains = calloc(p->chain_mask + 1, sizeof *p->chains);
    if (!p->table || !p->positions || !p->chains)
        return false;
    for (size_t i = 0; i < aggregation->key_count; i++) {
        uint64_t at = aggregation->keys[i];
        while (p->table[at & p->table_mask])
            at++;
        p->table[at & p->table_mask] = aggregation->keys[i] << INDEX_BITS | (i + 1);
    }
    return true;
}

/* Returns the position node of KEY, or NONE if the key is not wanted. */
static uint64_t node_of(const pass *p, uint64_t key)
{
    for (uint64_t at = key;; at++) {
        uint64_t entry = p->table[at & p->table_mask];
        if (entry >> INDEX_BITS == key || entry == 0)
            return pt_low_bits(entry, INDEX_BITS);
    }
}

static size_t depth_of(const pt_aggregation *aggregation, const pt_row *row)
{
    if (!aggregation->depths)
        return SIZE_MAX;
    const atomic_uchar *depth = &aggregation->depths[row->numbers[PT_ROW_ID] - aggregation->first];
    unsigned plies = atomic_load_explicit(depth, memory_order_relaxed);
    return plies == PT_ANY_DEPTH ? SIZE_MAX : plies;
}

/* Replays a game up to ply DEPTH and fills VISITS with every position. Returns their number, or 0
 * if the moves are damaged. */
static size_t list_positions(const pass *p, pt_replay *replay, size_t depth, visit *visits)
{
    unsigned key_bits = p->aggregation->key_bits;
    uint64_t placement = pt_position_equal(&replay->pos, &p->start)
                             ? p->start_placement
                             : pt_placement_key(&replay->pos);
    for (size_t ply = 0;; ply++) {
        visit *v = &visits[ply];
        v->key = pt_short_key(pt_key_from(placement, &replay->pos), key_bits);
        __builtin_prefetch(&p->table[v->key & p->table_mask]);
        pt_position_pack(&replay->pos, &v->packed);
        v->turn = (uint16_t)replay->pos.turn;
        pt_move move = v->move = pt_replay_next(replay);
        if (move == PT_NO_MOVE || ply == depth)
            return move == PT_NO_MOVE && replay->rest.size ? 0 : ply + 1;
        placement ^= pt_placement_change(&replay->pos, move);
        pt_play(&replay->pos, move);
    }
}

static bool find_visits(void *context, const pt_row *row, const pt_game *game, pt_buffer *out)
{
    (void)game;
    const pass *p = context;
    pt_replay replay;
    if (!pt_replay_start(&replay, row) || replay.rest.size > 2 * (size_t)PT_MAX_PLIES)
        return false;
    /* A packed position cannot tell these positions apart, so their totals are never cached. */
    if (pt_has_variant_state(replay.pos.variant))
        return true;
    size_t depth = depth_of(p->aggregation, row);
    depth = PT_MIN(depth, replay.rest.size);
    game_visits *found =
        (void *)pt_buffer_reserve(out, sizeof *found + (depth + 1) * sizeof(visit));
    if (!found)
        return true;
    size_t positions = list_positions(p, &replay, depth, found->visits);
    size_t count = 0;
    for (size_t i = 0; i < positions; i++) {
        uint64_t node = node_of(p, found->visits[i].key);
        if (node == NONE)
            continue;
        if (count != i)
            found->visits[count] = found->visits[i];
        found->visits[count++].key = node;
    }
    memcpy(found->numbers, row->numbers, sizeof row->numbers);
    found->count = count;
    out->size += count ? sizeof *found + count * sizeof(visit) : 0;
    return positions > 0;
}

static uint32_t *chain_of(const pass *p, const visit *v)
{
    return &p->chains[(v->key << 16 | v->move) * PT_GOLDEN >> 32 & p->chain_mask];
}

/* The next two functions find a node or add it. count_games has reserved the space. */

static position_node *position_of(pass *p, const visit *v)
{
    position_node *node = &p->positions[v->key];
    while (node->last_id && memcmp(&node->packed, &v->packed, sizeof v->packed) != 0) {
        if (node->next == NONE) {
            node->next = (uint32_t)++p->position_count;
            p->positions[node->next] = (position_node){0};
        }
        node = &p->positions[node->next];
    }
    if (!node->last_id)
        node->packed = v->packed;
    return node;
}

static pt_move_totals *totals_of(pass *p, const position_node *position, pt_move move,
                                 uint32_t *link)
{
    uint32_t number = (uint32_t)(position - p->positions);
    while (*link != NONE && (p->moves[*link].position != number || p->moves[*link].move != move))
        link = &p->moves[*link].next_in_chain;
    if (*link == NONE) {
        *link = (uint32_t)++p->move_count;
        p->moves[*link] = (move_node){move, number, NONE, NONE};
        p->totals[*link] = (pt_move_totals){.move = move};
    }
    return &p->totals[*link];
}

static void count_game(pass *p, const game_visits *game)
{
    pt_row row;
    memcpy(row.numbers, game->numbers, sizeof row.numbers);
    const pt_move_totals per_side[] = {pt_totals_of_game(&row, PT_WHITE, PT_NO_MOVE),
                                       pt_totals_of_game(&row, PT_BLACK, PT_NO_MOVE)};
    for (const visit *v = game->visits; v < game->visits + game->count; v++) {
        position_node *position = position_of(p, v);
        bool is_first = position->last_id != row.numbers[PT_ROW_ID];
        position->last_id = row.numbers[PT_ROW_ID];
        if (is_first)
            pt_move_totals_add(totals_of(p, position, v->move, chain_of(p, v)), &per_side[v->turn]);
    }
}

/* The next two functions must be inlined. Otherwise the compiler sees that they have no effect, and
 * removes their calls. */

PT_HOT_INLINE void prefetch_positions(const pass *p, const game_visits *game)
{
    for (const visit *v = game->visits; v < game->visits + game->count; v++) {
        __builtin_prefetch(chain_of(p, v));
        __builtin_prefetch(&p->positions[v->key].last_id);
        __builtin_prefetch(&p->positions[v->key].first_move);
    }
}

PT_HOT_INLINE void prefetch_moves(const pass *p, const game_visits *game)
{
    for (const visit *v = game->visits; v < game->visits + game->count; v++) {
        uint32_t move = *chain_of(p, v);
        __builtin_prefetch(&p->moves[move]);
        __builtin_prefetch(&p->totals[move].games);
        __builtin_prefetch(&p->totals[move].first_id);
    }
}

static const game_visits *game_after(const game_visits *game)
{
    return (const void *)(game->visits + game->count);
}

static void count_games(void *context, pt_text output)
{
    pass *p = context;
    const game_visits *end = (const void *)(output.data + output.size);
    for (const game_visits *game = (const void *)output.data; game < end; game = game_after(game)) {
        size_t more = (size_t)game->count + 1;
        if (p->position_count + p->move_count + more >= UINT32_MAX ||
            !PT_RESERVE(p->positions, p->position_capacity, p->position_count + more) ||
            !PT_RESERVE(p->moves, p->move_capacity, p->move_count + more) ||
            !PT_RESERVE(p->totals, p->totals_capacity, p->move_count + more)) {
            pt_db_no_memory(p->aggregation->db);
            return;
        }
        const game_visits *next = game_after(game);
        if (next < end) {
            prefetch_moves(p, next);
            if (game_after(next) < end)
                prefetch_positions(p, game_after(next));
        }
        count_game(p, game);
    }
}

/* Links each position's moves in the order in which they were first played. Stored totals have that
 * order, and --verify compares their bytes. */
static void link_moves(const pass *p)
{
    for (uint32_t m = (uint32_t)p->move_count; m != NONE; m--) {
        position_node *position = &p->positions[p->moves[m].position];
        p->moves[m].next = position->first_move;
        position->first_move = m;
    }
}

static void report_positions(const pass *p)
{
    const pt_aggregation *aggregation = p->aggregation;
    link_moves(p);
    pt_position_totals totals = {0};
    for (size_t i = 0; i < aggregation->key_count && pt_db_ok(aggregation->db); i++) {
        for (size_t at = i + 1; at != NONE && p->positions[at].last_id;
             at = p->positions[at].next) {
            pt_position_totals_clear(&totals);
            for (uint32_t m = p->positions[at].first_move; m != NONE; m = p->moves[m].next)
                if (!pt_position_totals_add(&totals, &p->totals[m]))
                    pt_db_no_memory(aggregation->db);
            aggregation->visit(aggregation->context, aggregation->keys[i], &p->positions[at].packed,
                               &totals);
        }
    }
    pt_position_totals_free(&totals);
}

static void run_pass(pt_aggregation *aggregation)
{
    pass p = {.aggregation = aggregation};
    const pt_parallel_scan scan = {.db = aggregation->db,
                                   .options = aggregation->options,
                                   .first = aggregation->first,
                                   .last = aggregation->last,
                                   .context = &p,
                                   .work = find_visits,
                                   .is_brief = true,
                                   .collect = count_games};
    if (!prepare(&p))
        pt_db_no_memory(aggregation->db);
    else if (pt_parallel_scan_run(&scan))
        report_positions(&p);
    free(p.table);
    free(p.positions);
    free(p.chains);
    free(p.moves);
    free(p.totals);
    aggregation->key_count = 0;
}

void pt_aggregation_add(pt_aggregation *aggregation, uint64_t key)
{
    if (aggregation->key_count && key <= aggregation->keys[aggregation->key_count - 1])
        return;
    if (aggregation->key_count >=
        PT_MIN(aggregation->options->memory / 4 / MEMORY_PER_KEY, MAX_KEYS))
        run_pass(aggregation);
    if (PT_RESERVE(aggregation->keys, aggregation->key_capacity, aggregation->key_count + 1))
        aggregation->keys[aggregation->key_count++] = key;
    else
        pt_db_no_memory(aggregation->db);
}

bool pt_aggregation_end(pt_aggregation *aggregation)
{
    if (aggregation->key_count)
        run_pass(aggregation);
    free(aggregation->keys);
    return pt_db_ok(aggregation->db);
}
