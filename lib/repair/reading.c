#include "repair/reading.h"

#include <limits.h>
#include <stdlib.h>

#include "notation/spell.h"

/* A stretch's excess is what it costs beyond the tolerance for its glyphs. Any may have one slip,
 * and then as much as is tolerated in so many glyphs more. */
enum {
    UNREACHED = INT_MAX / 2,
    ONE_SLIP = 60,
    SHAKY_GLYPHS = 7,   /* past this, a stretch's guesses are doubtful even with no rival */
    BROKEN_GLYPHS = 40, /* past this, it is no record of these moves, unless the game recovers */
    BLOT_GLYPHS = 120,  /* and past this, even so */
    RECOVERY = 150
};

static bool trace_back(pt_reading *reading, const pt_lattice *lattice)
{
    size_t count = 0;
    for (size_t at = lattice->first_final; at; at = lattice->links[lattice->states[at].link].from)
        count++;
    if (!PT_RESERVE(reading->pieces, reading->capacity, count))
        return false;
    reading->count = count;
    for (size_t at = lattice->first_final; at;) {
        const pt_link *link = &lattice->links[lattice->states[at].link];
        const pt_state *from = &lattice->states[link->from];
        reading->pieces[--count] =
            (pt_piece){.kind = (pt_link_kind)link->kind,
                       .move = link->move,
                       .role = pt_role_at(&from->pos, pt_move_from(link->move)),
                       .start = from->offset,
                       .first = from->offset + link->lead,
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
    for (size_t i = lattice->link_count; i-- > 0;) {
        const pt_link *link = &lattice->links[i];
        pt_state *from = &lattice->states[link->from];
        int cost = link->cost - from->cost + lattice->states[link->to].cost_after;
        from->cost_after = PT_MIN(from->cost_after, cost);
    }
}

/* In SAN; but with its origin where SAN might not tell it from the CHOSEN move. */
static void name_rival(pt_rival *rival, pt_position pos, const pt_piece *chosen)
{
    char text[PT_MOVE_ROOM];
    pt_style style = {.ascii = true};
    if (pt_move_to(rival->move) == pt_move_to(chosen->move) && chosen->role > PT_PAWN &&
        pt_role_at(&pos, pt_move_from(rival->move)) == chosen->role)
        style.notation = PT_COORDINATE;
    size_t size = (size_t)(pt_spell_and_play(text, &pos, rival->move, &style) - text);
    size = PT_MIN(size, sizeof rival->text - 1);
    memcpy(rival->text, text, size);
    rival->text[size] = '\0';
}

static void add_rival(pt_piece *piece, const pt_position *pos, pt_move move, int cost)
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

/* Every link that lies on a way to the end within the margin of doubt is a rival. */
static bool find_rivals(pt_reading *reading, const pt_lattice *lattice, const pt_costs *costs)
{
    size_t *by_ply = calloc(reading->plies + 1, sizeof *by_ply);
    if (!by_ply)
        return false;
    for (size_t i = 0, ply = 0; i < reading->count; i++)
        if (pt_link_plays(reading->pieces[i].kind))
            by_ply[ply++] = i;
    for (size_t i = 0; reading->plies && i < lattice->link_count; i++) {
        const pt_link *link = &lattice->links[i];
        const pt_state *from = &lattice->states[link->from];
        const pt_state *to = &lattice->states[link->to];
        int cost = link->cost + to->cost_after;
        bool is_close = cost <= reading->cost + PT_COST_DOUBT;
        if (cost > reading->cost + costs->doubt_if_changed)
            continue;
        if (is_close && link->to >= lattice->first_final && to->ply != reading->plies)
            reading->pieces[by_ply[reading->plies - 1]].is_doubtful = true;
        if (!pt_link_plays(link->kind) || from->ply >= reading->plies)
            continue;
        pt_piece *piece = &reading->pieces[by_ply[from->ply]];
        if (link->move != piece->move && (is_close || !piece->is_exact))
            add_rival(piece, &from->pos, link->move, cost);
    }
    free(by_ply);
    return true;
}

static int excess_of(const pt_piece *piece, int tolerance)
{
    if (piece->kind == PT_LINK_NOTE)
        return 0;
    /* Numbers are no evidence: any list has them. */
    size_t evidence = piece->kind == PT_LINK_MOVE ? piece->end - piece->first : 0;
    return piece->cost - tolerance * (int)evidence;
}

/* Whether the pieces from FIRST on make up for a stretch of EXCESS: it was a blot, and the game
 * goes on after it. */
static bool recovers(const pt_reading *reading, size_t first, int excess, int tolerance)
{
    int worst = excess;
    for (size_t i = first; i < reading->count && excess <= BLOT_GLYPHS * tolerance; i++) {
        excess += excess_of(&reading->pieces[i], tolerance);
        worst = PT_MAX(worst, excess);
        if (excess <= worst - RECOVERY)
            return true;
    }
    return false;
}

static void judge(pt_reading *reading, int tolerance)
{
    const int shaky = ONE_SLIP + SHAKY_GLYPHS * tolerance;
    const int broken = ONE_SLIP + BROKEN_GLYPHS * tolerance;
    bool is_broken = false;
    int total = 0;
    int stretch = 0;
    int worst = 0;
    size_t first = 0;
    size_t worst_first = 0;
    reading->believed = reading->count;
    for (size_t i = 0; i < reading->count && !is_broken; i++) {
        int excess = excess_of(&reading->pieces[i], tolerance);
        first = stretch > 0 ? first : i;
        stretch = PT_MAX(stretch, 0) + excess;
        total += excess;
        is_broken = excess > 0 && stretch > broken && !recovers(reading, i + 1, stretch, tolerance);
        if (stretch > worst || is_broken) {
            worst = stretch;
            worst_first = first;
        }
        for (size_t k = first; stretch > shaky && excess > 0 && k <= i; k++)
            reading->pieces[k].is_doubtful |= !reading->pieces[k].is_exact;
    }
    if (is_broken || total > ONE_SLIP)
        reading->believed = worst_first;
}

/* A last move whose text has neither a file nor a rank has nothing at all to speak for it. */
static void disbelieve_blind_end(pt_reading *reading, const pt_glyphs *glyphs)
{
    for (size_t i = reading->believed; i-- > 0;) {
        const pt_piece *piece = &reading->pieces[i];
        if (!pt_link_plays(piece->kind))
            continue;
        if (piece->kind == PT_LINK_MOVE && piece->cost <= ONE_SLIP)
            return;
        for (size_t k = piece->first; k < piece->end; k++)
            if (strchr("abcdefgh012345678", glyphs->items[k].shape))
                return;
        if (piece->is_exact)
            return;
        reading->believed = i;
    }
}

bool pt_reading_take(pt_reading *reading, pt_search_result found, const pt_glyphs *glyphs)
{
    pt_lattice *lattice = found.lattice;
    if (!lattice || !trace_back(reading, lattice))
        return false;
    const pt_state *last = &lattice->states[lattice->first_final];
    reading->cost = last->cost;
    reading->plies = last->ply;
    find_costs_after(lattice);
    judge(reading, found.costs->tolerance);
    disbelieve_blind_end(reading, glyphs);
    reading->is_whole = reading->believed == reading->count && last->offset == glyphs->count;
    return find_rivals(reading, lattice, found.costs);
}

static size_t next_move(const pt_reading *reading, size_t index)
{
    while (index < reading->count && !pt_link_plays(reading->pieces[index].kind))
        index++;
    return index;
}

void pt_reading_add_rival(pt_reading *reading, const pt_reading *other, const pt_position *start)
{
    pt_position pos = *start;
    for (size_t i = next_move(reading, 0), k = next_move(other, 0);
         i < reading->count && k < other->count;
         i = next_move(reading, i + 1), k = next_move(other, k + 1)) {
        pt_move move = other->pieces[k].move;
        if (move != reading->pieces[i].move) {
            add_rival(&reading->pieces[i], &pos, move, other->cost);
            return;
        }
        pt_play(&pos, move);
    }
}

bool pt_reading_is_exact(const pt_reading *reading)
{
    for (size_t i = 0; i < reading->count; i++) {
        const pt_piece *piece = &reading->pieces[i];
        if (!piece->is_exact && piece->kind != PT_LINK_NOTE && piece->kind != PT_LINK_RENUMBER)
            return false;
    }
    return reading->is_whole;
}

void pt_reading_free(pt_reading *reading)
{
    free(reading->pieces);
    *reading = (pt_reading){0};
}
