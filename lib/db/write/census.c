#include "db/write/census.h"

#include <stdlib.h>

#include "db/bits.h"
#include "db/row_moves.h"
#include "db/write/sweep.h"
#include "rules/key.h"

enum {
    MEMORY_PER_KEY = 512, /* for a position with a few moves */
    NONE = 0              /* lists are linked by indexes from 1 */
};

/* A game at a position that has one of the keys. Workers send them after the game's numbers. */
typedef struct visit {
    pt_stamp stamp;
    uint32_t key_index;
    pt_move move;
    uint16_t turn;
} visit;

typedef struct position_node {
    uint64_t last_id;
    pt_stamp stamp;
    uint32_t next, moves;
} position_node;

typedef struct move_node {
    pt_move_totals totals;
    uint32_t next;
} move_node;

typedef struct pass {
    const pt_census *census;

    /* Keys are spread evenly, so their high bits lead to within a step of each. */
    uint32_t *directory;
    unsigned shift;

    uint32_t *heads; /* the positions of each key */
    position_node *positions;
    size_t position_count, position_capacity;
    move_node *moves;
    size_t move_count, move_capacity;
} pass;

static bool make_directory(pass *p)
{
    const uint64_t *keys = p->census->keys;
    size_t count = p->census->key_count;
    uint64_t range = keys[count - 1] - keys[0];
    p->shift = pt_width_for(range / (4 * count) + 1);
    size_t size = (size_t)(range >> p->shift) + 1;
    if (!(p->directory = malloc(size * sizeof *p->directory)))
        return false;
    for (size_t i = 0, entry = 0; i < count; i++)
        while (entry <= (keys[i] - keys[0]) >> p->shift)
            p->directory[entry++] = (uint32_t)i;
    return true;
}

PT_HOT_INLINE bool find_key(const pass *p, uint64_t key, uint32_t *index)
{
    const uint64_t *keys = p->census->keys;
    if (key < keys[0] || key > keys[p->census->key_count - 1])
        return false;
    uint32_t at = p->directory[(key - keys[0]) >> p->shift];
    while (keys[at] < key)
        at++;
    *index = at;
    return keys[at] == key;
}

static size_t depth_of(const pt_census *census, const pt_row *row)
{
    if (!census->depths)
        return SIZE_MAX;
    const atomic_uchar *depth = &census->depths[row->numbers[PT_ROW_ID] - census->first];
    unsigned plies = atomic_load_explicit(depth, memory_order_relaxed);
    return plies == PT_ANY_DEPTH ? SIZE_MAX : plies;
}

static bool find_visits(void *context, const pt_row *row, const pt_game *game, pt_buffer *out)
{
    (void)game;
    const pass *p = context;
    pt_replay replay;
    if (!pt_replay_start(&replay, row))
        return false;
    size_t depth = depth_of(p->census, row);
    size_t most = PT_MIN(depth, replay.rest.size) + 1;
    char *start = pt_buffer_reserve(out, sizeof row->numbers + 4 + most * sizeof(visit));
    if (!start)
        return true;
    memcpy(start, row->numbers, sizeof row->numbers);
    visit *visits = (visit *)(void *)(start + sizeof row->numbers + 4);
    uint32_t count = 0;
    uint64_t placement = pt_placement_key(&replay.pos);
    for (size_t ply = 0;; ply++) {
        pt_move move = pt_replay_take(&replay);
        if (move == PT_NO_MOVE && replay.rest.size)
            return false;
        uint64_t key = pt_short_key(pt_key_from(placement, &replay.pos), p->census->key_bits);
        if (find_key(p, key, &visits[count].key_index)) {
            pt_stamp_of(&replay.pos, &visits[count].stamp);
            visits[count].move = move;
            visits[count++].turn = (uint16_t)replay.pos.turn;
        }
        if (move == PT_NO_MOVE || ply == depth)
            break;
        placement ^= pt_placement_change(&replay.pos, move);
        pt_play(&replay.pos, move);
    }
    pt_store_le32(start + sizeof row->numbers, count);
    pt_buffer_commit(out, count ? (char *)(visits + count) : start);
    return true;
}

/* There is room for one more node of each kind. */
static void count_visit(pass *p, const pt_row *row, const visit *v)
{
    uint32_t *link = &p->heads[v->key_index];
    while (*link != NONE && memcmp(&p->positions[*link].stamp, &v->stamp, sizeof v->stamp) != 0)
        link = &p->positions[*link].next;
    if (*link == NONE) {
        *link = (uint32_t)++p->position_count;
        p->positions[*link] = (position_node){.stamp = v->stamp};
    }
    position_node *position = &p->positions[*link];
    if (position->last_id == row->numbers[PT_ROW_ID])
        return;
    position->last_id = row->numbers[PT_ROW_ID];

    link = &position->moves;
    while (*link != NONE && p->moves[*link].totals.move != v->move)
        link = &p->moves[*link].next;
    if (*link == NONE) {
        *link = (uint32_t)++p->move_count;
        p->moves[*link] = (move_node){.totals.move = v->move};
    }
    pt_move_totals game = pt_totals_of_game(row, (pt_color)v->turn, v->move);
    pt_move_totals_add(&p->moves[*link].totals, &game);
}

static void count_visits(void *context, pt_text output)
{
    pass *p = context;
    for (const char *at = output.data; at < output.data + output.size;) {
        pt_row row;
        memcpy(row.numbers, at, sizeof row.numbers);
        size_t count = pt_load_le32(at + sizeof row.numbers);
        const visit *visits = (const void *)(at + sizeof row.numbers + 4);
        at = (const char *)(visits + count);
        if (p->move_count + count >= UINT32_MAX ||
            !PT_RESERVE(p->positions, p->position_capacity, p->position_count + count + 1) ||
            !PT_RESERVE(p->moves, p->move_capacity, p->move_count + count + 1)) {
            pt_db_no_memory(p->census->db);
            return;
        }
        for (size_t i = 0; i < count; i++)
            count_visit(p, &row, &visits[i]);
    }
}

static void hand_over(const pass *p)
{
    const pt_census *census = p->census;
    pt_position_totals totals = {0};
    for (size_t i = 0; i < census->key_count && pt_db_ok(census->db); i++) {
        for (uint32_t at = p->heads[i]; at != NONE; at = p->positions[at].next) {
            pt_position_totals_clear(&totals);
            for (uint32_t move = p->positions[at].moves; move != NONE; move = p->moves[move].next)
                if (!pt_position_totals_add(&totals, &p->moves[move].totals))
                    pt_db_no_memory(census->db);
            census->take(census->context, census->keys[i], &p->positions[at].stamp, &totals);
        }
    }
    pt_position_totals_free(&totals);
}

static void run_pass(pt_census *census)
{
    pass p = {.census = census, .heads = calloc(census->key_count, sizeof *p.heads)};
    const pt_sweep sweep = {.db = census->db,
                            .options = census->options,
                            .first = census->first,
                            .last = census->last,
                            .context = &p,
                            .work = find_visits,
                            .is_brief = true,
                            .collect = count_visits};
    if (!p.heads || !make_directory(&p))
        pt_db_no_memory(census->db);
    else if (pt_sweep_run(&sweep))
        hand_over(&p);
    free(p.directory);
    free(p.heads);
    free(p.positions);
    free(p.moves);
    census->key_count = 0;
}

void pt_census_add(pt_census *census, uint64_t key)
{
    if (census->key_count && key <= census->keys[census->key_count - 1])
        return;
    if (census->key_count > PT_MIN(census->options->memory / 4 / MEMORY_PER_KEY, 1U << 26))
        run_pass(census);
    if (PT_RESERVE(census->keys, census->key_capacity, census->key_count + 1))
        census->keys[census->key_count++] = key;
    else
        pt_db_no_memory(census->db);
}

bool pt_census_end(pt_census *census)
{
    if (census->key_count)
        run_pass(census);
    free(census->keys);
    census->keys = NULL;
    census->key_capacity = 0;
    return pt_db_ok(census->db);
}
