/* Following the repertoire is an absorbing Markov chain. The owner chooses among his moves with
 * equal chances, the opponent chooses as often as in the games, and a gap ends the walk. */
#include "repertoire/gaps.h"

#include <math.h>
#include <stdlib.h>

#include "base/bytes.h"

enum {
    REPLY_KEY_SIZE = 6, /* the index of the node, and the move */
    MAX_SWEEPS = 1000   /* ends the work on a repetition that no game has left */
};

/* What is known of one node while the probabilities are computed. */
typedef struct node_flow {
    pt_reply **replies;
    size_t reply_count;
    uint64_t games; /* the sum over its replies */
    double pending; /* the probability that has arrived, and is not passed on yet */
} node_flow;

void pt_gaps_extract(const pt_repertoire *repertoire, const pt_game *game, pt_buffer *out)
{
    pt_position pos = game->start;
    for (size_t ply = 0; ply < game->plies && game->moves[ply] != PT_NULL_MOVE; ply++) {
        const pt_repertoire_node *node =
            pos.turn == repertoire->side ? NULL : pt_repertoire_find(repertoire, &pos);
        if (node) {
            pt_buffer_add_be32(out, (uint32_t)node->index);
            pt_buffer_add_be16(out, game->moves[ply]);
        }
        pt_play(&pos, game->moves[ply]);
    }
}

/* A move is answered if its position has an own move, even if only another move order leads
 * there. */
static pt_reply new_reply(const pt_repertoire *repertoire, const char *key)
{
    pt_reply reply = {.from = repertoire->nodes[pt_load_be32(key)], .move = pt_load_be16(key + 4)};
    pt_position after = reply.from->position;
    pt_play(&after, reply.move);
    const pt_repertoire_node *node = pt_repertoire_find(repertoire, &after);
    reply.answered = node && node->edges ? node : NULL;
    return reply;
}

bool pt_gaps_count(pt_gaps *gaps, pt_text extracted)
{
    gaps->games++;
    for (size_t at = 0; at < extracted.size; at += REPLY_KEY_SIZE) {
        const pt_text key = {extracted.data + at, REPLY_KEY_SIZE};
        bool is_new = false;
        pt_reply *reply = pt_map_insert(&gaps->replies, key, &is_new);
        if (!reply)
            return false;
        if (is_new)
            *reply = new_reply(gaps->repertoire, key.data);
        reply->games += reply->last_game != gaps->games;
        reply->last_game = gaps->games;
    }
    return true;
}

static int compare_places(const void *left, const void *right)
{
    const pt_reply *a = *(pt_reply *const *)left;
    const pt_reply *b = *(pt_reply *const *)right;
    if (a->from != b->from)
        return a->from->index < b->from->index ? -1 : 1;
    return a->move - b->move;
}

/* The rounding keeps the errors of floating point from deciding between equal chances. */
static double rank_of(const pt_reply *reply)
{
    return isnan(reply->probability) ? -1 : round(reply->probability * 1e12);
}

static int compare_chances(const void *left, const void *right)
{
    const pt_reply *a = *(pt_reply *const *)left;
    const pt_reply *b = *(pt_reply *const *)right;
    if (rank_of(a) != rank_of(b))
        return rank_of(a) > rank_of(b) ? -1 : 1;
    if (a->games != b->games)
        return a->games > b->games ? -1 : 1;
    return compare_places(left, right);
}

/* Play starts from the initial position, or from all roots if the repertoire lacks that. */
static bool starts_play(const pt_repertoire *repertoire, const pt_repertoire_node *root)
{
    return pt_repertoire_is_initial(root) || !pt_repertoire_is_initial(repertoire->reached[0]);
}

static void start_flow(const pt_repertoire *repertoire, node_flow *flows)
{
    size_t roots = 0;
    for (size_t i = 0; i < repertoire->reached_count; i++) {
        const pt_repertoire_node *node = repertoire->reached[i];
        if (!node->parent && starts_play(repertoire, node)) {
            flows[node->index].pending = 1;
            roots++;
        }
    }
    for (size_t i = 0; roots > 1 && i < pt_repertoire_size(repertoire); i++)
        flows[i].pending /= (double)roots;
}

static void pass_on(const pt_repertoire *repertoire, const pt_repertoire_node *node,
                    node_flow *flows)
{
    node_flow *flow = &flows[node->index];
    double probability = flow->pending;
    flow->pending = 0;
    if (pt_repertoire_is_own_turn(repertoire, node)) {
        size_t choices = 0;
        for (const pt_repertoire_edge *edge = node->edges; edge; edge = edge->next)
            choices++;
        for (const pt_repertoire_edge *edge = node->edges; edge; edge = edge->next)
            flows[edge->to->index].pending += probability / (double)choices;
    }
    for (size_t i = 0; i < flow->reply_count; i++) {
        pt_reply *reply = flow->replies[i];
        double share = probability * (double)reply->games / (double)flow->games;
        reply->probability += share;
        if (reply->answered)
            flows[reply->answered->index].pending += share;
    }
}

/* One sweep is enough unless a move leads back to a node that the sweep has passed. */
static void propagate(const pt_repertoire *repertoire, node_flow *flows)
{
    const double negligible = 1e-16;
    bool has_moved = true;
    for (size_t sweep = 0; has_moved && sweep < MAX_SWEEPS; sweep++) {
        has_moved = false;
        for (size_t i = 0; i < repertoire->reached_count; i++) {
            const pt_repertoire_node *node = repertoire->reached[i];
            if (flows[node->index].pending > negligible) {
                pass_on(repertoire, node, flows);
                has_moved = true;
            }
        }
    }
}

bool pt_gaps_finish(pt_gaps *gaps)
{
    const pt_repertoire *repertoire = gaps->repertoire;
    size_t count = gaps->replies.count;
    pt_reply **replies = gaps->items = calloc(count + 1, sizeof(pt_reply *));
    node_flow *flows = replies ? calloc(pt_repertoire_size(repertoire) + 1, sizeof *flows) : NULL;
    if (!flows)
        return false;
    for (size_t i = 0; i < count; i++)
        replies[i] = pt_map_value(&gaps->replies, i);
    qsort((void *)replies, count, sizeof(pt_reply *), compare_places);
    for (size_t i = count; i-- > 0;) {
        node_flow *flow = &flows[replies[i]->from->index];
        flow->replies = &replies[i];
        flow->reply_count++;
        flow->games += replies[i]->games;
    }
    start_flow(repertoire, flows);
    propagate(repertoire, flows);
    free(flows);

    for (size_t i = 0; i < count; i++) {
        pt_reply *reply = replies[i];
        if (reply->probability == 0 && !starts_play(repertoire, reply->from->root))
            reply->probability = NAN;
        if (!reply->answered)
            gaps->items[gaps->count++] = reply;
    }
    qsort((void *)gaps->items, gaps->count, sizeof(pt_reply *), compare_chances);
    return true;
}

void pt_gaps_free(pt_gaps *gaps)
{
    pt_map_free(&gaps->replies);
    free((void *)gaps->items);
    *gaps = (pt_gaps){0};
}
