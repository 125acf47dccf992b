/* The map step replays the games, and lists their visits to the chosen keys. The reduce step counts
 * the visits of a range of keys.
 *
 * A visit must say exactly which position it was, and a position is large. So each key remembers
 * the first position that any thread saw with it, and only a visit to another one carries its
 * position. */
#include "db/write/aggregate.h"

#include <stdlib.h>

#include "base/huge_pages.h"
#include "db/move_lists.h"
#include "rules/zobrist.h"

enum {
    MEMORY_PER_KEY = 80,
    MEMORY_PER_COUNTED_KEY = 2048, /* while its partition is reduced */
    INDEX_BITS = 64 - PT_DB_MAX_KEY_BITS,
    MAX_KEYS = (1 << INDEX_BITS) - 1,
    MAX_PARTITION_BITS = 8,
    TYPICAL_VISITS = 16, /* of a game */
    PLIES_AT_ONCE = 32,
    NONE = 0 /* keys and nodes are numbered from 1 */
};

typedef struct known_position {
    atomic_uchar state;
    pt_packed_position packed;
} known_position;

enum {
    UNKNOWN,
    BEING_WRITTEN,
    KNOWN
};

/* One game at one position that has a chosen key. */
typedef struct visit {
    uint32_t game; /* its offset from the first id */
    uint32_t rating;
    uint16_t key; /* its index in the partition */
    pt_move move;
    uint16_t year;
    uint8_t result;
    bool has_position; /* a pt_packed_position follows */
} visit;

/* The keys that one replay of the games can count. */
typedef struct pass {
    const pt_aggregation *aggregation;
    const uint64_t *keys;
    const char *may_be_listed; /* for each key */
    size_t key_count;
    unsigned partition_shift;
    uint64_t *table; /* open addressing; an entry is key << INDEX_BITS | its number */
    size_t table_mask;
    known_position *known; /* by the number of the key */
} pass;

static bool prepare_pass(pass *p)
{
    unsigned width = pt_bit_width(p->key_count);
    p->partition_shift = PT_MAX(width, MAX_PARTITION_BITS + 4) - MAX_PARTITION_BITS;
    p->table_mask = ((size_t)2 << width) - 1;
    p->table = pt_calloc_table(p->table_mask + 1, sizeof *p->table);
    p->known = pt_calloc_table(p->key_count + 1, sizeof *p->known);
    if (!p->table || !p->known)
        return false;
    for (size_t i = 0; i < p->key_count; i++) {
        uint64_t at = p->keys[i];
        while (p->table[at & p->table_mask])
            at++;
        p->table[at & p->table_mask] = p->keys[i] << INDEX_BITS | (i + 1);
    }
    return true;
}

/* Returns the number of KEY, or NONE if it is not chosen. */
static uint64_t number_of(const pass *p, uint64_t key)
{
    for (uint64_t at = key;; at++) {
        uint64_t entry = p->table[at & p->table_mask];
        if (entry >> INDEX_BITS == key || entry == 0)
            return pt_low_bits(entry, INDEX_BITS);
    }
}

/* Whether PACKED is the position that KNOWN holds. It becomes that if there is none yet. */
static bool is_known(known_position *known, const pt_packed_position *packed)
{
    unsigned char state = atomic_load_explicit(&known->state, memory_order_acquire);
    if (state == KNOWN)
        return memcmp(&known->packed, packed, sizeof *packed) == 0;
    if (state != UNKNOWN || !atomic_compare_exchange_strong(&known->state, &state, BEING_WRITTEN))
        return false;
    known->packed = *packed;
    atomic_store_explicit(&known->state, KNOWN, memory_order_release);
    return true;
}

typedef struct replayed_ply {
    uint64_t key; /* the short key; later replaced by its number */
    pt_packed_position packed;
    pt_move move;
    uint16_t turn;
} replayed_ply;

/* A game that is being replayed. */
typedef struct keyed_replay {
    pt_position pos;
    uint64_t placement; /* its pt_placement_key */
    size_t ply;         /* above the game's plies once the last position was listed */
} keyed_replay;

/* Lists the next COUNT positions in PLIES. Most of the time of a lookup goes into CPU cache misses,
 * so the memory for each is prefetched. */
static void replay_plies(const pass *p, const pt_line_cursor *game, keyed_replay *replay,
                         size_t count, replayed_ply *plies)
{
    unsigned key_bits = p->aggregation->range.key_bits;
    pt_position *pos = &replay->pos;
    for (replayed_ply *ply = plies; ply < plies + count; ply++) {
        ply->key = pt_short_key(pt_key_from(replay->placement, pos), key_bits);
        __builtin_prefetch(&p->table[ply->key & p->table_mask]);
        pt_position_pack(pos, &ply->packed);
        ply->turn = (uint16_t)pos->turn;
        ply->move = PT_NO_MOVE;
        if (replay->ply++ == game->header.plies)
            break;
        ply->move = game->moves[replay->ply - 1];
        replay->placement ^= pt_placement_change(pos, ply->move);
        pt_play(pos, ply->move);
    }
    for (size_t i = 0; i < count; i++) {
        plies[i].key = number_of(p, plies[i].key);
        __builtin_prefetch(&p->known[plies[i].key]);
    }
}

/* GAME has the members of the visit that are the same for each position. */
static void add_visit(const pass *p, visit game, const uint32_t ratings[2], const replayed_ply *ply,
                      pt_buffer *partitions)
{
    game.rating = ratings[ply->turn];
    game.key = (uint16_t)pt_low_bits(ply->key - 1, p->partition_shift);
    game.move = ply->move;
    game.has_position = !is_known(&p->known[ply->key], &ply->packed);
    pt_buffer *partition = &partitions[(ply->key - 1) >> p->partition_shift];
    pt_buffer_add(partition, &game, sizeof game);
    if (game.has_position)
        pt_buffer_add(partition, &ply->packed, sizeof ply->packed);
}

static size_t visit_bound(const pt_aggregation *aggregation, uint64_t id)
{
    if (!aggregation->visit_counts)
        return SIZE_MAX;
    unsigned count = atomic_load_explicit(
        &aggregation->visit_counts[id - aggregation->range.first_game], memory_order_relaxed);
    return count == PT_MANY_VISITS ? SIZE_MAX : count;
}

static void list_game(const pass *p, const pt_line_cursor *game, uint64_t placement,
                      pt_buffer *partitions)
{
    const pt_line_header *header = &game->header;
    uint64_t id = game->first_id + header->offset;
    const visit common = {.game = (uint32_t)(id - p->aggregation->range.first_game),
                          .year = header->year,
                          .result = header->result};
    keyed_replay replay = {game->start, placement, 0};
    replayed_ply plies[PLIES_AT_ONCE];
    for (size_t left = visit_bound(p->aggregation, id); left && replay.ply <= header->plies;) {
        size_t count = PT_MIN(PT_MIN(left, PLIES_AT_ONCE), header->plies + 1 - replay.ply);
        replay_plies(p, game, &replay, count, plies);
        for (size_t i = 0; i < count; i++)
            if (plies[i].key != NONE) {
                add_visit(p, common, header->ratings, &plies[i], partitions);
                left--;
            }
    }
}

static void list_visits(void *context, pt_line_cursor *games, pt_buffer *partitions)
{
    pt_position start = {0}; /* most games have that of the one before */
    uint64_t placement = 0;
    while (pt_line_cursor_next(games)) {
        /* A packed position cannot tell these positions apart, so their totals are never cached. */
        if (pt_has_variant_state(games->start.variant))
            continue;
        if (!pt_position_equal(&games->start, &start)) {
            start = games->start;
            placement = pt_placement_key(&start);
        }
        list_game(context, games, placement, partitions);
    }
}

/* The positions of a key and the moves of a position are linked lists, in the order of their first
 * games. */
typedef struct key_node {
    uint32_t first_position;
    uint32_t known_position; /* the one of the visits that carry none */
} key_node;

typedef struct position_node {
    pt_packed_position packed;
    uint32_t next, first_move;
    uint32_t games;
    uint32_t last_game; /* so that a repetition does not count twice */
} position_node;

typedef struct move_node {
    uint32_t next;
    uint32_t next_game; /* the one after its last */
    pt_move_totals totals;
    pt_buffer gaps; /* for pt_move_list_write */
} move_node;

/* The counts of one partition. The buffers are arrays of nodes, whose element 0 is not used. */
typedef struct counter {
    const pass *pass;
    size_t first_key;
    key_node *keys;
    pt_buffer *positions, *moves;
} counter;

static position_node *position_at(const counter *c, uint32_t number)
{
    return (position_node *)(void *)c->positions->data + number;
}

static move_node *move_at(const counter *c, uint32_t number)
{
    return (move_node *)(void *)c->moves->data + number;
}

/* The next two functions find a node or add it. The caller has reserved the space. */

static uint32_t find_position(const counter *c, key_node *key, const void *packed)
{
    uint32_t *link = &key->first_position;
    while (*link != NONE &&
           memcmp(&position_at(c, *link)->packed, packed, sizeof(pt_packed_position)) != 0)
        link = &position_at(c, *link)->next;
    if (*link == NONE) {
        position_node node = {0};
        memcpy(&node.packed, packed, sizeof node.packed);
        *link = (uint32_t)(c->positions->size / sizeof node);
        pt_buffer_add(c->positions, &node, sizeof node);
    }
    return *link;
}

static move_node *find_move(const counter *c, position_node *position, const visit *v)
{
    uint32_t *link = &position->first_move;
    while (*link != NONE && move_at(c, *link)->totals.move != v->move)
        link = &move_at(c, *link)->next;
    if (*link == NONE) {
        uint64_t id = c->pass->aggregation->range.first_game + v->game;
        const move_node node = {.totals = {.move = v->move, .first_id = id}};
        *link = (uint32_t)(c->moves->size / sizeof node);
        pt_buffer_add(c->moves, &node, sizeof node);
    }
    return move_at(c, *link);
}

static void count_visit(const counter *c, position_node *position, const visit *v)
{
    if (position->games && position->last_game == v->game)
        return;
    position->games++;
    position->last_game = v->game;
    move_node *move = find_move(c, position, v);
    pt_move_totals *totals = &move->totals;
    totals->games++;
    totals->white += v->result == PT_WHITE_WINS;
    totals->draws += v->result == PT_DRAW;
    totals->black += v->result == PT_BLACK_WINS;
    totals->rated += v->rating > 0;
    totals->rating_sum += v->rating;
    totals->last_year = PT_MAX(totals->last_year, v->year);
    if (c->pass->may_be_listed[c->first_key + v->key])
        pt_buffer_add_varint(&move->gaps, v->game - move->next_game);
    move->next_game = v->game + 1;
}

static void count_all(const counter *c, pt_text visits)
{
    for (const char *at = visits.data; at < visits.data + visits.size;) {
        visit v;
        memcpy(&v, at, sizeof v);
        at += sizeof v;
        if (!pt_buffer_reserve(c->positions, sizeof(position_node)) ||
            !pt_buffer_reserve(c->moves, sizeof(move_node)))
            return;
        key_node *key = &c->keys[v.key];
        uint32_t position = key->known_position;
        if (v.has_position) {
            position = find_position(c, key, at);
            at += sizeof(pt_packed_position);
        } else if (position == NONE) {
            position = key->known_position =
                find_position(c, key, &c->pass->known[c->first_key + v.key + 1].packed);
        }
        count_visit(c, position_at(c, position), &v);
    }
}

/* Appends what report_positions reads. LISTS is scratch space. */
static void write_position(const counter *c, size_t index, const position_node *position,
                           pt_buffer *lists, pt_buffer *out)
{
    const pt_aggregation *aggregation = c->pass->aggregation;
    bool is_listed =
        c->pass->may_be_listed[index] && position->games >= aggregation->min_listed_games;
    pt_buffer_add_le64(out, c->pass->keys[index]);
    pt_buffer_add(out, &position->packed, sizeof position->packed);
    lists->size = 0;
    for (uint32_t m = position->first_move; m != NONE; m = move_at(c, m)->next) {
        const move_node *move = move_at(c, m);
        pt_buffer_add(out, &move->totals, sizeof move->totals);
        pt_buffer_add_char(out, (char)(move->next != NONE));
        out->failed |= move->gaps.failed;
        if (is_listed)
            pt_move_list_write(lists, pt_segment_span(&aggregation->range), move->totals.move,
                               move->totals.games, pt_buffer_text(&move->gaps));
    }
    pt_buffer_add_prefixed(out, pt_buffer_text(lists));
}

static void count_partition(void *context, pt_partition *input, pt_buffer *out)
{
    const pass *p = context;
    size_t first_key = input->number << p->partition_shift;
    size_t key_count = PT_MIN((size_t)1 << p->partition_shift, p->key_count - first_key);
    pt_buffer *scratch = input->scratch;
    pt_buffer_add_repeated(&scratch[0], 0, key_count * sizeof(key_node));
    pt_buffer_add_repeated(&scratch[1], 0, sizeof(position_node));
    pt_buffer_add_repeated(&scratch[2], 0, sizeof(move_node));
    if (scratch[0].failed || scratch[1].failed || scratch[2].failed)
        return;
    const counter c = {p, first_key, (void *)scratch[0].data, &scratch[1], &scratch[2]};
    for (pt_text visits; pt_partition_read(input, &visits);)
        count_all(&c, visits);
    for (size_t i = 0; i < key_count; i++)
        for (uint32_t at = c.keys[i].first_position; at != NONE; at = position_at(&c, at)->next)
            if (position_at(&c, at)->games >= p->aggregation->min_games)
                write_position(&c, first_key + i, position_at(&c, at), &scratch[3], out);
    for (uint32_t m = 1; m < c.moves->size / sizeof(move_node); m++)
        pt_buffer_free(&move_at(&c, m)->gaps);
}

static void report_positions(void *context, pt_text output)
{
    const pt_aggregation *aggregation = ((const pass *)context)->aggregation;
    pt_db *db = aggregation->lines->db;
    pt_aggregate found = {0};
    for (pt_cursor bytes = pt_cursor_of(output); bytes.rest.size && pt_db_ok(db);) {
        found.key = pt_cursor_le64(&bytes);
        pt_cursor_copy(&bytes, &found.packed, sizeof found.packed);
        pt_position_totals_clear(&found.totals);
        do {
            pt_move_totals move = {0};
            pt_cursor_copy(&bytes, &move, sizeof move);
            if (!pt_position_totals_add(&found.totals, &move))
                pt_db_no_memory(db);
        } while (pt_cursor_byte(&bytes));
        found.move_lists = pt_cursor_prefixed(&bytes);
        aggregation->visit(aggregation->context, &found);
    }
    pt_position_totals_free(&found.totals);
}

static void run_pass(pt_aggregation *aggregation, size_t first, size_t count)
{
    const pt_main_lines *lines = aggregation->lines;
    pass p = {.aggregation = aggregation,
              .keys = aggregation->keys + first,
              .may_be_listed = aggregation->may_be_listed.data + first,
              .key_count = count};
    if (prepare_pass(&p))
        pt_map_reduce_run(&(pt_map_reduce){
            .lines = lines,
            .options = aggregation->options,
            .partitions = ((count - 1) >> p.partition_shift) + 1,
            .expected_size = (lines->games * TYPICAL_VISITS + 8 * (uint64_t)count) * sizeof(visit),
            .reduce_memory = (size_t)MEMORY_PER_COUNTED_KEY << p.partition_shift,
            .memory = aggregation->options->memory / 4,
            .arena = &aggregation->arena,
            .context = &p,
            .map = list_visits,
            .reduce = count_partition,
            .store = report_positions});
    else
        pt_db_no_memory(lines->db);
    free(p.table);
    free(p.known);
}

void pt_aggregation_add(pt_aggregation *aggregation, uint64_t key, uint64_t most_games)
{
    if (aggregation->key_count && key <= aggregation->keys[aggregation->key_count - 1])
        return;
    uint64_t least_listed = aggregation->min_listed_games;
    pt_buffer_add_char(&aggregation->may_be_listed,
                       (char)(least_listed && most_games >= least_listed));
    if (!aggregation->may_be_listed.failed &&
        PT_RESERVE(aggregation->keys, aggregation->key_capacity, aggregation->key_count + 1))
        aggregation->keys[aggregation->key_count++] = key;
    else
        pt_db_no_memory(aggregation->lines->db);
}

/* Keys that do not fit a quarter of the memory take further passes over the games. */
bool pt_aggregation_run(pt_aggregation *aggregation)
{
    pt_db *db = aggregation->lines->db;
    size_t limit = PT_MIN(aggregation->options->memory / 4 / MEMORY_PER_KEY + 1, MAX_KEYS);
    for (size_t done = 0; done < aggregation->key_count && pt_db_ok(db); done += limit)
        run_pass(aggregation, done, PT_MIN(limit, aggregation->key_count - done));
    free(aggregation->keys);
    pt_buffer_free(&aggregation->may_be_listed);
    free(aggregation->arena);
    return pt_db_ok(db);
}
