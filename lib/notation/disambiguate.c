#include "notation/disambiguate.h"

#include <limits.h>
#include <stdlib.h>

#include "notation/move_write.h"

enum {
    MOST_READINGS = 256,
    /* After this many steps the beam narrows to two lines, which bounds time and memory. */
    MOST_STEPS = 1 << 16
};

/* The lines share their earlier moves, in a tree with parent links. */
typedef struct pt_reading_step {
    uint32_t parent;
    pt_move move;
} step;

typedef struct pt_best_path {
    pt_position pos;
    pt_bitboard kings_men;
    unsigned cost;
    step last;
} reading;

void pt_disambiguator_start(pt_disambiguator *readings, const pt_position *start,
                            const pt_language *language)
{
    if (!readings->alive)
        readings->alive = malloc(MOST_READINGS * sizeof(reading));
    if (!readings->next)
        readings->next = malloc(MOST_READINGS * sizeof(reading));
    readings->failed |= !readings->alive || !readings->next;
    readings->language = language;
    readings->plies = readings->step_count = 0;
    readings->dropped_cost = UINT_MAX;
    readings->count = !readings->failed;
    if (!readings->failed)
        readings->alive[0] = (reading){.pos = *start, .kings_men = pt_kingside_pieces(start)};
}

void pt_disambiguator_free(pt_disambiguator *readings)
{
    free(readings->alive);
    free(readings->next);
    free(readings->steps);
    *readings = (pt_disambiguator){0};
}

/* Inserts GROWN in the next beam, which has *COUNT lines. If the beam is full, the costliest line
 * is dropped. */
static void insert(pt_disambiguator *readings, size_t *count, const reading *grown)
{
    unsigned cost = grown->cost;
    reading *next = readings->next;
    size_t most = readings->step_count < MOST_STEPS ? MOST_READINGS : 2;
    if (*count >= most) {
        unsigned dearest = next[*count - 1].cost;
        readings->dropped_cost = PT_MIN(readings->dropped_cost, PT_MAX(cost, dearest));
        if (cost >= dearest)
            return;
        --*count;
    }
    size_t at = (*count)++;
    for (; at > 0 && next[at - 1].cost > cost; at--)
        next[at] = next[at - 1];
    next[at] = *grown;
}

bool pt_disambiguator_add(pt_disambiguator *readings, const pt_printed_move *phrase)
{
    size_t count = 0;
    if (!readings->next || !PT_RESERVE(readings->steps, readings->step_capacity,
                                       readings->step_count + readings->count)) {
        readings->failed = true;
        return false;
    }
    for (size_t i = 0; i < readings->count; i++) {
        const reading *old = &readings->alive[i];
        pt_move_matches fits;
        pt_printed_move_match(phrase, readings->language, &old->pos, old->kings_men, &fits);
        readings->steps[readings->step_count + i] = old->last;
        for (size_t k = 0; k < fits.list.count; k++) {
            pt_move move = fits.list.moves[k];
            reading grown = {old->pos,
                             pt_kingside_pieces_after(old->kings_men, move),
                             old->cost + fits.costs[k],
                             {(uint32_t)(readings->step_count + i), move}};
            pt_play(&grown.pos, move);
            insert(readings, &count, &grown);
        }
    }
    if (!count)
        return false;
    reading *spare = readings->alive;
    readings->alive = readings->next;
    readings->next = spare;
    readings->step_count += readings->count;
    readings->count = count;
    readings->plies++;
    return true;
}

bool pt_disambiguator_is_tied(const pt_disambiguator *readings)
{
    unsigned cost = pt_disambiguator_cost(readings);
    return readings->dropped_cost <= cost ||
           (readings->count > 1 && readings->alive[1].cost == cost);
}

unsigned pt_disambiguator_cost(const pt_disambiguator *readings)
{
    return readings->alive[0].cost;
}

const pt_position *pt_disambiguator_position(const pt_disambiguator *readings)
{
    return &readings->alive[0].pos;
}

void pt_disambiguator_moves(const pt_disambiguator *readings, bool next, pt_move *moves)
{
    step at = readings->alive[next && readings->count > 1].last;
    for (size_t ply = readings->plies; ply-- > 0; at = readings->steps[at.parent])
        moves[ply] = at.move;
}

static void add_moves_unlike(pt_buffer *out, pt_position pos, const pt_move *moves,
                             const pt_move *others, size_t plies)
{
    enum {
        MOST_SHOWN = 4
    };
    for (size_t ply = 0, shown = 0; ply < plies && shown < MOST_SHOWN; ply++) {
        if (moves[ply] != others[ply]) {
            pt_buffer_add_string(out, shown++ ? " and " : "");
            pt_add_move_number(out, &pos);
            pt_add_move(out, &pos, moves[ply], NULL);
        }
        pt_play(&pos, moves[ply]);
    }
}

void pt_add_differing_moves(pt_buffer *out, const pt_position *start, const pt_move *first,
                            const pt_move *second, size_t plies)
{
    add_moves_unlike(out, *start, first, second, plies);
    pt_buffer_add_string(out, ", or ");
    add_moves_unlike(out, *start, second, first, plies);
}
