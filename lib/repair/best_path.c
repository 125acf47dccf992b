#include "repair/best_path.h"

#include <limits.h>
#include <stdlib.h>

#include "notation/move_write.h"

/* The excess of a stretch of steps is its cost minus the tolerance for its glyphs. Each limit below
 * allows one typing error, plus the tolerance for that many more glyphs. */
enum {
    UNREACHED = INT_MAX / 2,
    ONE_SLIP = 60,
    SHAKY_GLYPHS = 7,   /* above this, the guesses are doubtful even with no rival */
    BROKEN_GLYPHS = 40, /* above this, the path is rejected unless the game recovers */
    BLOT_GLYPHS = 120,  /* above this, it is rejected even if the game recovers */
    RECOVERY = 150
};

static bool trace_back(pt_best_path *reading, const pt_lattice *lattice)
{
    size_t count = 0;
    for (size_t at = lattice->first_final; at; at = lattice->arcs[lattice->states[at].arc].from)
        count++;
    if (!PT_RESERVE(reading->steps, reading->capacity, count))
        return false;
    reading->count = count;
    for (size_t at = lattice->first_final; at;) {
        const pt_arc *link = &lattice->arcs[lattice->states[at].arc];
        const pt_lattice_state *from = &lattice->states[link->from];
        reading->steps[--count] =
            (pt_path_step){.kind = (pt_arc_kind)link->kind,
                           .move = link->move,
                           .role = pt_role_at(&from->pos, pt_move_from(link->move)),
                           .start = from->offset,
                           .first = from->offset + link->number_size,
                           .end = lattice->states[at].offset,
                           .cost = link->cost - from->cost,
                           .is_exact = link->is_exact};
        at = link->from;
    }
    return true;
}

static void find_costs_after(pt_lattice *lattice)
{
    for (size_t i = 0; i < lattice->state_count; i++)
        lattice->states[i].cost_after = i < lattice->first_final ? UNREACHED : 0;
    for (size_t i = lattice->arc_count; i-- > 0;) {
        const pt_arc *link = &lattice->arcs[i];
        pt_lattice_state *from = &lattice->states[link->from];
        int cost = link->cost - from->cost + lattice->states[link->to].cost_after;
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

static void add_rival(pt_path_step *piece, const pt_position *pos, pt_move move, int cost)
{
    piece->is_doubtful = true;
    size_t at = 0;
    while (at < piece->rival_count && piece->rivals[at].move != move)
        at++;
    if (at == PT_MAX_RIVALS) {
        piece->has_more_rivals = true;
        at--;
    }
    if (at == piece->rival_count)
        piece->rival_count++;
    else if (piece->rivals[at].cost <= cost)
        return;
    for (; at > 0 && piece->rivals[at - 1].cost > cost; at--)
        piece->rivals[at] = piece->rivals[at - 1];
    piece->rivals[at] = (pt_rival){.move = move, .cost = cost};
    name_rival(&piece->rivals[at], *pos, piece);
}

/* An arc gives a rival if the best complete path through it is within the margin of doubt. */
static bool find_rivals(pt_best_path *reading, const pt_lattice *lattice,
                        const pt_edit_costs *costs)
{
    size_t *by_ply = calloc(reading->plies + 1, sizeof *by_ply);
    if (!by_ply)
        return false;
    for (size_t i = 0, ply = 0; i < reading->count; i++)
        if (pt_arc_plays(reading->steps[i].kind))
            by_ply[ply++] = i;
    for (size_t i = 0; reading->plies && i < lattice->arc_count; i++) {
        const pt_arc *link = &lattice->arcs[i];
        const pt_lattice_state *from = &lattice->states[link->from];
        const pt_lattice_state *to = &lattice->states[link->to];
        int cost = link->cost + to->cost_after;
        bool is_close = cost <= reading->cost + PT_COST_DOUBT;
        if (cost > reading->cost + costs->doubt_if_changed)
            continue;
        if (is_close && link->to >= lattice->first_final && to->ply != reading->plies)
            reading->steps[by_ply[reading->plies - 1]].is_doubtful = true;
        if (!pt_arc_plays(link->kind) || from->ply >= reading->plies)
            continue;
        pt_path_step *piece = &reading->steps[by_ply[from->ply]];
        if (link->move != piece->move && (is_close || !piece->is_exact))
            add_rival(piece, &from->pos, link->move, cost);
    }
    free(by_ply);
    return true;
}

static int excess_of(const pt_path_step *piece, int tolerance)
{
    if (piece->kind == PT_ARC_NOTE)
        return 0;
    /* Move numbers earn no tolerance, because any numbered list has them. */
    size_t evidence = piece->kind == PT_ARC_MOVE ? piece->end - piece->first : 0;
    return piece->cost - tolerance * (int)evidence;
}

/* Whether the steps from FIRST on match well enough to make up for a stretch with EXCESS. If so,
 * the stretch was local damage, and the game continues after it. */
static bool recovers(const pt_best_path *reading, size_t first, int excess, int tolerance)
{
    int worst = excess;
    for (size_t i = first; i < reading->count && excess <= BLOT_GLYPHS * tolerance; i++) {
        excess += excess_of(&reading->steps[i], tolerance);
        worst = PT_MAX(worst, excess);
        if (excess <= worst - RECOVERY)
            return true;
    }
    return false;
}

/* Sets path->accepted, by finding the stretch with the largest excess (Kadane's algorithm). */
static void judge(pt_best_path *reading, int tolerance)
{
    const int shaky = ONE_SLIP + SHAKY_GLYPHS * tolerance;
    const int broken = ONE_SLIP + BROKEN_GLYPHS * tolerance;
    bool is_broken = false;
    int total = 0;
    int stretch = 0;
    int worst = 0;
    size_t first = 0;
    size_t worst_first = 0;
    reading->accepted = reading->count;
    for (size_t i = 0; i < reading->count && !is_broken; i++) {
        int excess = excess_of(&reading->steps[i], tolerance);
        first = stretch > 0 ? first : i;
        stretch = PT_MAX(stretch, 0) + excess;
        total += excess;
        is_broken = excess > 0 && stretch > broken && !recovers(reading, i + 1, stretch, tolerance);
        if (stretch > worst || is_broken) {
            worst = stretch;
            worst_first = first;
        }
        for (size_t k = first; stretch > shaky && excess > 0 && k <= i; k++)
            reading->steps[k].is_doubtful |= !reading->steps[k].is_exact;
    }
    if (is_broken || total > ONE_SLIP)
        reading->accepted = worst_first;
}

/* Rejects guessed moves at the end whose text has neither a file nor a rank. No later move confirms
 * them. */
static void disbelieve_blind_end(pt_best_path *reading, const pt_glyphs *glyphs)
{
    for (size_t i = reading->accepted; i-- > 0;) {
        const pt_path_step *piece = &reading->steps[i];
        if (!pt_arc_plays(piece->kind))
            continue;
        if (piece->kind == PT_ARC_MOVE && piece->cost <= ONE_SLIP)
            return;
        for (size_t k = piece->first; k < piece->end; k++)
            if (strchr("abcdefgh012345678", glyphs->items[k].shape))
                return;
        if (piece->is_exact)
            return;
        reading->accepted = i;
    }
}

bool pt_best_path_extract(pt_best_path *reading, pt_beam_result found, const pt_glyphs *glyphs)
{
    pt_lattice *lattice = found.lattice;
    if (!lattice || !trace_back(reading, lattice))
        return false;
    const pt_lattice_state *last = &lattice->states[lattice->first_final];
    reading->cost = last->cost;
    reading->plies = last->ply;
    find_costs_after(lattice);
    judge(reading, found.costs->tolerance);
    disbelieve_blind_end(reading, glyphs);
    reading->is_whole = reading->accepted == reading->count && last->offset == glyphs->count;
    return find_rivals(reading, lattice, found.costs);
}

static size_t next_move(const pt_best_path *reading, size_t index)
{
    while (index < reading->count && !pt_arc_plays(reading->steps[index].kind))
        index++;
    return index;
}

void pt_best_path_add_rival(pt_best_path *reading, const pt_best_path *other,
                            const pt_position *start)
{
    pt_position pos = *start;
    for (size_t i = next_move(reading, 0), k = next_move(other, 0);
         i < reading->count && k < other->count;
         i = next_move(reading, i + 1), k = next_move(other, k + 1)) {
        pt_move move = other->steps[k].move;
        if (move != reading->steps[i].move) {
            add_rival(&reading->steps[i], &pos, move, other->cost);
            return;
        }
        pt_play(&pos, move);
    }
}

bool pt_best_path_is_exact(const pt_best_path *reading)
{
    for (size_t i = 0; i < reading->count; i++) {
        const pt_path_step *piece = &reading->steps[i];
        if (!piece->is_exact && piece->kind != PT_ARC_NOTE && piece->kind != PT_ARC_RENUMBER)
            return false;
    }
    return reading->is_whole;
}

void pt_best_path_free(pt_best_path *reading)
{
    free(reading->steps);
    *reading = (pt_best_path){0};
}
