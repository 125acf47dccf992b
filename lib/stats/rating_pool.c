#include "stats/rating_pool.h"

#include <stdlib.h>
#include <string.h>

#define UNVISITED UINT32_MAX

enum {
    SCORED = 1,  /* the player took points from the opponent */
    CONCEDED = 2 /* the opponent took points from the player */
};

typedef struct pool_edge {
    uint32_t opponent;
    unsigned kinds;
} pool_edge;

/* The pool as adjacency lists, with the state of a depth-first search. */
typedef struct pool_graph {
    size_t players;
    size_t *starts; /* a player's edges are from starts[player] up to starts[player + 1] */
    pool_edge *edges;
    size_t *next_edges; /* each player's first edge that the search has not followed */
    uint32_t *stack;
} pool_graph;

static bool build_graph(const pt_rating_pool *pool, pool_graph *graph)
{
    size_t size = pool->players + 1;
    *graph =
        (pool_graph){pool->players, calloc(size, sizeof *graph->starts),
                     calloc(2 * pool->count + 1, sizeof *graph->edges),
                     calloc(size, sizeof *graph->next_edges), calloc(size, sizeof *graph->stack)};
    if (!graph->starts || !graph->edges || !graph->next_edges || !graph->stack)
        return false;
    for (size_t i = 0; i < pool->count; i++) {
        graph->starts[pool->encounters[i].first]++;
        graph->starts[pool->encounters[i].second]++;
    }
    for (size_t player = 1; player < size; player++)
        graph->starts[player] += graph->starts[player - 1];
    for (size_t i = 0; i < pool->count; i++) {
        const pt_pair_results *pair = &pool->encounters[i];
        double points = pair->points[0] + pair->points[1];
        bool scored = points > 0;
        bool conceded = points < pair->games[0] + pair->games[1];
        graph->edges[--graph->starts[pair->first]] =
            (pool_edge){pair->second, (scored ? SCORED : 0U) | (conceded ? CONCEDED : 0U)};
        graph->edges[--graph->starts[pair->second]] =
            (pool_edge){pair->first, (conceded ? SCORED : 0U) | (scored ? CONCEDED : 0U)};
    }
    return true;
}

static void free_graph(pool_graph *graph)
{
    free(graph->starts);
    free(graph->edges);
    free(graph->next_edges);
    free(graph->stack);
}

/* Searches along the edges of these KINDS from each player who has not been reached yet, and puts
 * all that it reaches in that player's set. It takes the players from the end of ROOTS, or by their
 * numbers if that is NULL. FINISHED, unless it is NULL, gets the players in postorder. */
static void search_graph(pool_graph *graph, unsigned kinds, const uint32_t *roots, uint32_t *sets,
                         uint32_t *finished)
{
    memcpy(graph->next_edges, graph->starts, graph->players * sizeof *graph->starts);
    for (size_t player = 0; player < graph->players; player++)
        sets[player] = UNVISITED;
    for (size_t i = 0; i < graph->players; i++) {
        uint32_t root = roots ? roots[graph->players - 1 - i] : (uint32_t)i;
        if (sets[root] != UNVISITED)
            continue;
        sets[root] = graph->stack[0] = root;
        for (size_t depth = 1; depth;) {
            uint32_t player = graph->stack[depth - 1];
            if (graph->next_edges[player] == graph->starts[player + 1]) {
                if (finished)
                    *finished++ = player;
                depth--;
                continue;
            }
            pool_edge edge = graph->edges[graph->next_edges[player]++];
            if ((edge.kinds & kinds) && sets[edge.opponent] == UNVISITED) {
                sets[edge.opponent] = root;
                graph->stack[depth++] = edge.opponent;
            }
        }
    }
}

bool pt_pool_connected_sets(const pt_rating_pool *pool, uint32_t *sets)
{
    pool_graph graph;
    bool has_memory = build_graph(pool, &graph);
    if (has_memory)
        search_graph(&graph, SCORED | CONCEDED, NULL, sets, NULL);
    free_graph(&graph);
    return has_memory;
}

/* This is Kosaraju's algorithm. */
bool pt_pool_comparable_sets(const pt_rating_pool *pool, uint32_t *sets)
{
    pool_graph graph;
    uint32_t *postorder = calloc(pool->players + 1, sizeof *postorder);
    bool has_memory = build_graph(pool, &graph) && postorder;
    if (has_memory) {
        search_graph(&graph, SCORED, NULL, sets, postorder);
        search_graph(&graph, CONCEDED, postorder, sets, NULL);
    }
    free(postorder);
    free_graph(&graph);
    return has_memory;
}
