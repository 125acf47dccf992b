#include "repair/best_path.h"

#include <limits.h>
#include <stdlib.h>

#include "notation/move_write.h"

/* The excess of a stretch of steps is its cost minus the tolerance for its glyphs. Each limit below
 * allows one typing error, plus the tolerance for that many more glyphs. */
enum {
    UNREACHED = INT_MAX / 2,
    ONE_TYPO = 60,
    DOUBTFUL_GLYPHS = 7,   /* above this, the guesses are doubtful even with no rival */
    BROKEN_GLYPHS = 40,    /* above this, the path is rejected unless the game recovers */
    HOPELESS_GLYPHS = 120, /* above this, it is rejected even if the game recovers */
    RECOVERY = 150
};

static bool trace_back(pt_best_path *path, const pt_lattice *lattice)
{
    size_t count = 0;
    for (size_t at = lattice->first_final; at; at = lattice->arcs[lattice->states[at].arc].from)
        count++;
    if (!PT_RESERVE(path->steps, path->capacity, count))
        return false;
    path->count = count;
    for (size_t at = lattice->first_final; at;) {
        const pt_arc *arc = &lattice->arcs[lattice->states[at].arc];
        const pt_lattice_state *from = &lattice->states[arc->from];
        path->steps[--count] = (pt_path_step){.kind = (pt_arc_kind)arc->kind,
                                              .move = arc->move,
                                              .role = pt_moved_role(&from->pos, arc->move),
                                              .start = from->offset,
                                              .first = from->offset + arc->number_size,
                                              .end = lattice->states[at].offset,
                                              .cost = arc->cost - from->cost,
                                              .is_exact = arc->is_exact};
        at = arc->from;
    }
    return true;
}

static void find_costs_after(pt_lattice *lattice)
{
    for (size_t i = 0; i < lattice->state_count; i++)
        lattice->states[i].cost_after = i < lattice->first_final ? UNREACHED : 0;
    for (size_t i = lattice->arc_count; i-- > 0;) {
        const pt_arc *arc = &lattice->arcs[i];
        pt_lattice_state *from = &lattice->states[arc->from];
        int cost = arc->cost - from->cost + lattice->states[arc->to].cost_after;
        from->cost_after = PT_MIN(from->cost_after, cost);
    }
}

/* Writes the text of RIVAL in SAN, or in coordinate notation if SAN could equal that of the CHOSEN
 * move. */
static void name_rival(pt_rival *rival, pt_position pos, const pt_path_step *chosen)
{
    char text[PT_MOVE_SIZE];
    pt_style style = {.ascii = true};
    if (pt_move_to(rival->move) == pt_move_to(chosen->move) && chosen->role > PT_PAWN &&
        pt_role_at(&pos, pt_move_from(rival->move)) == chosen->role)
        style.notation = PT_COORDINATE;
    size_t size = (size_t)(pt_move_format_and_play(text, &pos, rival->move, &style) - text);
    size = PT_MIN(size, sizeof rival->text - 1);
    memcpy(rival->text, text, size);
    rival->text[size] = '\0';
}

static void add_rival(pt_path_step *step, const pt_position *pos, pt_move move, int cost)
{
    step->is_doubtful = true;
    size_t at = 0;
    while (at < step->rival_count && step->rivals[at].move != move)
        at++;
    if (at == PT_MAX_RIVALS) {
        step->has_more_rivals = true;
        at--;
    }
    if (at == step->rival_count)
        step->rival_count++;
    else if (step->rivals[at].cost <= cost)
        return;
    for (; at > 0 && step->rivals[at - 1].cost > cost; at--)
        step->rivals[at] = step->rivals[at - 1];
    step->rivals[at] = (pt_rival){.move = move, .cost = cost};
    name_rival(&step->rivals[at], *pos, step);
}

/* An arc gives a rival if the best complete path through it is within the margin of doubt. */
static bool find_rivals(pt_best_path *path, const pt_lattice *lattice, const pt_edit_costs *costs)
{
    size_t *by_ply = calloc(path->plies + 1, sizeof *by_ply);
    if (!by_ply)
        return false;
    for (size_t i = 0, ply = 0; i < path->count; i++)
        if (pt_arc_plays(path->steps[i].kind))
            by_ply[ply++] = i;
    for (size_t i = 0; path->plies && i < lattice->arc_count; i++) {
        const pt_arc *arc = &lattice->arcs[i];
        const pt_lattice_state *from = &lattice->states[arc->from];
        const pt_lattice_state *to = &lattice->states[arc->to];
        int cost = arc->cost + to->cost_after;
        bool is_close = cost <= path->cost + PT_COST_DOUBT;
        if (cost > path->cost + costs->doubt_if_changed)
            continue;
        if (is_close && arc->to >= lattice->first_final && to->ply != path->plies)
            path->steps[by_ply[path->plies - 1]].is_doubtful = true;
        if (!pt_arc_plays(arc->kind) || from->ply >= path->plies)
            continue;
        pt_path_step *step = &path->steps[by_ply[from->ply]];
        if (arc->move != step->move && (is_close || !step->is_exact))
            add_rival(step, &from->pos, arc->move, cost);
    }
    free(by_ply);
    return true;
}

static int excess_of(const pt_path_step *step, int tolerance)
{
    if (step->kind == PT_ARC_NOTE)
        return 0;
    /* Move numbers earn no tolerance, because any numbered list has them. */
    size_t evidence = step->kind == PT_ARC_MOVE ? step->end - step->first : 0;
    return step->cost - tolerance * (int)evidence;
}

/* Whether the steps from FIRST on match well enough to make up for a stretch with EXCESS. If so,
 * the stretch was local damage, and the game continues after it. */
static bool recovers(const pt_best_path *path, size_t first, int excess, int tolerance)
{
    int worst = excess;
    for (size_t i = first; i < path->count && excess <= HOPELESS_GLYPHS * tolerance; i++) {
        excess += excess_of(&path->steps[i], tolerance);
        worst = PT_MAX(worst, excess);
        if (excess <= worst - RECOVERY)
            return true;
    }
    return false;
}

/* Sets path->accepted, by finding the stretch with the largest excess (Kadane's algorithm). */
static void judge(pt_best_path *path, int tolerance)
{
    const int doubtful = ONE_TYPO + DOUBTFUL_GLYPHS * tolerance;
    const int broken = ONE_TYPO + BROKEN_GLYPHS * tolerance;
    bool is_broken = false;
    int total = 0;
    int stretch = 0;
    int worst = 0;
    size_t first = 0;
    size_t worst_first = 0;
    path->accepted = path->count;
    for (size_t i = 0; i < path->count && !is_broken; i++) {
        int excess = excess_of(&path->steps[i], tolerance);
        first = stretch > 0 ? first : i;
        stretch = PT_MAX(stretch, 0) + excess;
        total += excess;
        is_broken = excess > 0 && stretch > broken && !recovers(path, i + 1, stretch, tolerance);
        if (stretch > worst || is_broken) {
            worst = stretch;
            worst_first = first;
        }
        for (size_t k = first; stretch > doubtful && excess > 0 && k <= i; k++)
            path->steps[k].is_doubtful |= !path->steps[k].is_exact;
    }
    if (is_broken || total > ONE_TYPO)
        path->accepted = worst_first;
}

/* Rejects guessed moves at the end whose text has neither a file nor a rank. No later move confirms
 * them. */
static void reject_unsupported_end(pt_best_path *path, const pt_glyphs *glyphs)
{
    for (size_t i = path->accepted; i-- > 0;) {
        const pt_path_step *step = &path->steps[i];
        if (!pt_arc_plays(step->kind))
            continue;
        if (step->kind == PT_ARC_MOVE && step->cost <= ONE_TYPO)
            return;
        for (size_t k = step->first; k < step->end; k++)
            if (strchr("abcdefgh012345678", glyphs->items[k].shape))
                return;
        if (step->is_exact)
            return;
        path->accepted = i;
    }
}

bool pt_best_path_extract(pt_best_path *path, pt_beam_result found, const pt_glyphs *glyphs)
{
    pt_lattice *lattice = found.lattice;
    if (!lattice || !trace_back(path, lattice))
        return false;
    const pt_lattice_state *last = &lattice->states[lattice->first_final];
    path->cost = last->cost;
    path->plies = last->ply;
    find_costs_after(lattice);
    judge(path, found.costs->tolerance);
    reject_unsupported_end(path, glyphs);
    path->is_whole = path->accepted == path->count && last->offset == glyphs->count;
    return find_rivals(path, lattice, found.costs);
}

static size_t next_move(const pt_best_path *path, size_t index)
{
    while (index < path->count && !pt_arc_plays(path->steps[index].kind))
        index++;
    return index;
}

void pt_best_path_add_rival(pt_best_path *path, const pt_best_path *other, const pt_position *start)
{
    pt_position pos = *start;
    for (size_t i = next_move(path, 0), k = next_move(other, 0);
         i < path->count && k < other->count;
         i = next_move(path, i + 1), k = next_move(other, k + 1)) {
        pt_move move = other->steps[k].move;
        if (move != path->steps[i].move) {
            add_rival(&path->steps[i], &pos, move, other->cost);
            return;
        }
        pt_play(&pos, move);
    }
}

bool pt_best_path_is_exact(const pt_best_path *path)
{
    for (size_t i = 0; i < path->count; i++) {
        const pt_path_step *step = &path->steps[i];
        if (!step->is_exact && step->kind != PT_ARC_NOTE && step->kind != PT_ARC_RENUMBER)
            return false;
    }
    return path->is_whole;
}

void pt_best_path_free(pt_best_path *path)
{
    free(path->steps);
    *path = (pt_best_path){0};
}
