#include "notation/disambiguate.h"

#include <limits.h>
#include <stdlib.h>

#include "notation/move_write.h"

enum {
    BEAM_WIDTH = 256,
    /* After this many steps the beam narrows to two lines, which bounds time and memory. */
    MOST_STEPS = 1 << 16
};

/* The lines share their earlier moves, in a tree with parent links. */
typedef struct pt_beam_step {
    uint32_t parent;
    pt_move move;
} step;

typedef struct pt_beam_line {
    pt_position pos;
    pt_bitboard kingside;
    unsigned cost;
    step last;
} line;

void pt_disambiguator_start(pt_disambiguator *beam, const pt_position *start,
                            const pt_language *language)
{
    if (!beam->alive)
        beam->alive = malloc(BEAM_WIDTH * sizeof(line));
    if (!beam->next)
        beam->next = malloc(BEAM_WIDTH * sizeof(line));
    beam->failed |= !beam->alive || !beam->next;
    beam->language = language;
    beam->plies = beam->step_count = 0;
    beam->dropped_cost = UINT_MAX;
    beam->count = !beam->failed;
    if (!beam->failed)
        beam->alive[0] = (line){.pos = *start, .kingside = pt_kingside_pieces(start)};
}

void pt_disambiguator_free(pt_disambiguator *beam)
{
    free(beam->alive);
    free(beam->next);
    free(beam->steps);
    *beam = (pt_disambiguator){0};
}

/* Inserts GROWN in the next beam, which has *COUNT lines. If the beam is full, the costliest line
 * is dropped. */
static void insert(pt_disambiguator *beam, size_t *count, const line *grown)
{
    unsigned cost = grown->cost;
    line *next = beam->next;
    size_t most = beam->step_count < MOST_STEPS ? BEAM_WIDTH : 2;
    if (*count >= most) {
        unsigned highest = next[*count - 1].cost;
        beam->dropped_cost = PT_MIN(beam->dropped_cost, PT_MAX(cost, highest));
        if (cost >= highest)
            return;
        --*count;
    }
    size_t at = (*count)++;
    for (; at > 0 && next[at - 1].cost > cost; at--)
        next[at] = next[at - 1];
    next[at] = *grown;
}

bool pt_disambiguator_add(pt_disambiguator *beam, const pt_printed_move *printed)
{
    size_t count = 0;
    if (!beam->next ||
        !PT_RESERVE(beam->steps, beam->step_capacity, beam->step_count + beam->count)) {
        beam->failed = true;
        return false;
    }
    for (size_t i = 0; i < beam->count; i++) {
        const line *old = &beam->alive[i];
        pt_move_matches matches;
        pt_printed_move_match(printed, beam->language, &old->pos, old->kingside, &matches);
        beam->steps[beam->step_count + i] = old->last;
        for (size_t k = 0; k < matches.list.count; k++) {
            pt_move move = matches.list.moves[k];
            line grown = {old->pos,
                          pt_kingside_pieces_after(old->kingside, move),
                          old->cost + matches.costs[k],
                          {(uint32_t)(beam->step_count + i), move}};
            pt_play(&grown.pos, move);
            insert(beam, &count, &grown);
        }
    }
    if (!count)
        return false;
    line *spare = beam->alive;
    beam->alive = beam->next;
    beam->next = spare;
    beam->step_count += beam->count;
    beam->count = count;
    beam->plies++;
    return true;
}

bool pt_disambiguator_is_tied(const pt_disambiguator *beam)
{
    unsigned cost = pt_disambiguator_cost(beam);
    return beam->dropped_cost <= cost || (beam->count > 1 && beam->alive[1].cost == cost);
}

unsigned pt_disambiguator_cost(const pt_disambiguator *beam)
{
    return beam->alive[0].cost;
}

const pt_position *pt_disambiguator_position(const pt_disambiguator *beam)
{
    return &beam->alive[0].pos;
}

void pt_disambiguator_moves(const pt_disambiguator *beam, bool next, pt_move *moves)
{
    step at = beam->alive[next && beam->count > 1].last;
    for (size_t ply = beam->plies; ply-- > 0; at = beam->steps[at.parent])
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
