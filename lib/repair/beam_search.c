#include "repair/beam_search.h"

#include <limits.h>
#include <stdlib.h>

#include "base/assert.h"
#include "base/buffer.h"
#include "base/hash.h"
#include "notation/printed_move.h"
#include "repair/edit_distance.h"
#include "rules/moves.h"
#include "rules/zobrist.h"

enum {
    LONGEST_ARC = 31, /* in glyphs */
    STAGES = 3,       /* for each offset; an arc that consumes no text leads to the next stage */
    QUEUES = (LONGEST_ARC + 1) * STAGES,
    WIDEST = 4000,
    TABLE_SIZE = 8192,
    COST_RING = 2048,
    GLYPH_WORK = 15,   /* the first estimate of the work for one state at one glyph */
    FIRST_AREA = 2000, /* the weight of that estimate, in states times glyphs */
    SPELLING_WORK = 8, /* aligning one spelling takes as long as trying this many moves */
    BURST_WINDOW = 48, /* the beam widens if, within this many glyphs, */
    BURST_COST = 300,  /* the best path has gained this much cost */
    BURST_WIDENING = 6,
    HOPELESS_RATE = 25, /* give up above a cost of HOPELESS_START plus this for each glyph */
    HOPELESS_START = 1500,

    /* The prior on moves. Its maximum is below PT_COST_DOUBT, so it alone never removes a doubt. */
    QUIET_PRIOR = 6,
    PRIOR_PER_PAWN = 3,
    MAX_PRIOR = 15
};

/* The arcs that end at one offset and stage. */
typedef struct queue {
    pt_arc *arcs;
    size_t count, capacity;
    int least;
} queue;

struct pt_beam_search {
    uint64_t work_limit;
    pt_aligner *aligner;
    pt_lattice lattice;
    queue queues[QUEUES];
    queue sorted;
    uint32_t waiting[COST_RING]; /* a histogram of the costs of all queued arcs */
    uint32_t table[TABLE_SIZE]; /* a transposition table; states of earlier stages count as empty */

    const pt_beam_options *options;
    const pt_edit_costs *costs;
    size_t offset, stage;
    uint64_t work, allowance;
    uint64_t area; /* the sum of the beam's widths at each glyph so far */
    size_t width;
    int least;                 /* the cost of the best path so far */
    int earlier[BURST_WINDOW]; /* LEAST at the previous offsets, as a ring buffer */
    bool failed;

    /* Facts about the text at OFFSET. */
    size_t word_size, doubled_size;
    unsigned number;
    bool in_note;
};

pt_beam_search *pt_beam_search_new(uint64_t work)
{
    pt_beam_search *search = calloc(1, sizeof *search);
    if (!search || !(search->aligner = pt_aligner_new())) {
        free(search);
        return NULL;
    }
    search->work_limit = work;
    return search;
}

void pt_beam_search_free(pt_beam_search *search)
{
    if (!search)
        return;
    for (size_t i = 0; i < QUEUES; i++)
        free(search->queues[i].arcs);
    free(search->sorted.arcs);
    free(search->lattice.states);
    free(search->lattice.arcs);
    free(search->aligner);
    free(search);
}

/* Returns the queue for an arc that consumes SIZE glyphs. */
static queue *queue_for(pt_beam_search *s, size_t size)
{
    PT_ASSERT(size <= LONGEST_ARC);
    return &s->queues[((s->offset + size) * STAGES + (size ? 0 : s->stage + 1)) % QUEUES];
}

static bool has_chance(const pt_beam_search *s, const queue *q, int cost)
{
    return !q->count || cost <= q->least + s->options->margin;
}

static void offer(pt_beam_search *s, queue *q, pt_arc arc)
{
    if (!has_chance(s, q, arc.cost))
        return;
    if (!PT_RESERVE(q->arcs, q->capacity, q->count + 1)) {
        s->failed = true;
        return;
    }
    q->least = q->count ? PT_MIN(q->least, arc.cost) : arc.cost;
    q->arcs[q->count++] = arc;
    s->waiting[arc.cost % COST_RING]++;
}

static void look_at_text(pt_beam_search *s)
{
    const pt_glyphs *glyphs = s->options->glyphs;
    size_t end = 0;
    pt_aligner_seek(s->aligner, s->offset);
    s->word_size = 1;
    while (s->word_size < LONGEST_ARC && !pt_glyphs_word_starts(glyphs, s->offset + s->word_size))
        s->word_size++;
    s->doubled_size = pt_glyphs_doubled(glyphs, s->offset, LONGEST_ARC);
    s->number = pt_glyphs_number(glyphs, s->offset, &end);
    s->in_note = glyphs->items[s->offset].in_note;
}

/* Offers an arc that plays no move. It consumes SIZE glyphs, and adds SHIFT to the slot. */
static void offer_skip(pt_beam_search *s, uint32_t from, pt_arc_kind kind, size_t size, int shift,
                       int cost)
{
    cost += s->lattice.states[from].cost;
    offer(s, queue_for(s, size),
          (pt_arc){.from = from, .cost = cost, .kind = (uint8_t)kind, .shift = (int8_t)shift});
}

static void offer_skips(pt_beam_search *s, uint32_t from)
{
    const pt_lattice_state *state = &s->lattice.states[from];
    if (s->in_note)
        offer_skip(s, from, PT_ARC_NOTE, s->word_size, 0, PT_COST_NOTE_PASSED);
    else
        offer_skip(s, from, PT_ARC_STRAY, s->word_size, 0,
                   PT_COST_STRAY_WORD + PT_COST_STRAY_GLYPH * (int)s->word_size);
    if (s->doubled_size)
        offer_skip(s, from, PT_ARC_DOUBLED, s->doubled_size, 0, PT_COST_DOUBLED);
    bool is_free = from == 0 && s->options->is_fragment;
    /* A move that is written twice may fill one more slot of the scoresheet, and a pair two
     * more. */
    if (s->stage == 0 && from > 0 && s->lattice.arcs[state->arc].kind == PT_ARC_DOUBLED) {
        offer_skip(s, from, PT_ARC_SHIFT, 0, 1, 0);
        offer_skip(s, from, PT_ARC_SHIFT, 0, 2, 0);
    }
    if (!s->number || s->in_note)
        return;
    if (s->stage == 0 && s->number != state->slot / 2U)
        offer_skip(s, from, PT_ARC_RENUMBER, 0, 0, is_free ? 0 : s->costs->renumbered);
    /* A player who leaves out a move often continues in the wrong column. A printed book does
     * not. */
    int shift = 2 * (int)s->number - state->slot;
    if (s->stage + 1 < STAGES && from > 0 && abs(shift) == 1 && !s->options->style->is_scan)
        offer_skip(s, from, PT_ARC_SHIFT, 0, shift, PT_COST_SHIFTED);
}

/* Returns the cost of a missing move here, or 0 if none is allowed. */
static int missing_cost(const pt_beam_search *s, const pt_lattice_state *state)
{
    if (s->stage == 0)
        return pt_glyphs_word_starts(s->options->glyphs, s->offset) ? PT_COST_MISSING : 0;
    bool follows_missing = s->lattice.arcs[state->arc].kind == PT_ARC_MISSING;
    return s->stage == 1 && follows_missing && s->number > state->slot / 2U ? PT_COST_MISSING_REPLY
                                                                            : 0;
}

static const int piece_values[PT_ROLES] = {0, 1, 3, 3, 5, 9, 20};

/* Returns the material that the mover can lose on the target square, after one exchange. */
static int risk(const pt_position *pos, pt_move move)
{
    pt_square to = pt_move_to(move);
    pt_bitboard occupied = pt_occupied(pos) & ~pt_bit(pt_move_from(move));
    pt_bitboard enemies = pt_attackers(pos, to, pt_opponent(pos->turn), occupied);
    if (!enemies)
        return 0;
    int stake = piece_values[pt_role_at(pos, pt_move_from(move))];
    if (!(pt_attackers(pos, to, pos->turn, occupied) & occupied))
        return stake;
    pt_role least = PT_PAWN;
    while (least < PT_KING && !(enemies & pos->by_role[least]))
        least++;
    return PT_MAX(stake - piece_values[least], 0);
}

/* A prior on moves, which chooses between guesses that fit the text equally well. It is 0 if MOVE
 * wins material, and MAX_PRIOR if it gives away a piece. */
static int prior_cost(const pt_position *pos, pt_move move)
{
    pt_role promotion = pt_move_promotion(move);
    if (promotion)
        return promotion == PT_QUEEN ? 0 : MAX_PRIOR;
    if (pt_move_kind(move) != PT_MOVE_NORMAL)
        return 0;
    int cost =
        QUIET_PRIOR - PRIOR_PER_PAWN * (piece_values[pt_captured(pos, move)] - risk(pos, move));
    return PT_MAX(0, PT_MIN(cost, MAX_PRIOR));
}

/* In descriptive notation two moves can match exactly. Returns 1 for a move that gives away a
 * piece, so that the other wins. */
static int tie_break(const pt_beam_search *s, const pt_lattice_state *state, pt_move move)
{
    bool may_tie = s->options->style->form == PT_FORM_DESCRIPTIVE;
    return may_tie ? prior_cost(&state->pos, move) / MAX_PRIOR : 0;
}

static void offer_move(pt_beam_search *s, uint32_t from, pt_move move, int missing)
{
    const pt_lattice_state *state = &s->lattice.states[from];
    pt_move_facts facts = pt_move_facts_of(&state->pos, move, state->kingside);
    uint64_t compared = 0;
    const pt_alignment *alignments = pt_align_move(s->aligner, facts, state->slot, &compared);
    s->work += 1 + SPELLING_WORK * compared;
    int prior = -1;
    for (size_t i = 0; i <= PT_ALIGNMENTS; i++) {
        pt_alignment alignment =
            i < PT_ALIGNMENTS ? alignments[i] : (pt_alignment){.cost = (int16_t)missing};
        queue *q = queue_for(s, alignment.size);
        int cost = state->cost + alignment.cost + (s->in_note ? PT_COST_NOTE_READ : 0);
        if ((!alignment.size && (i < PT_ALIGNMENTS || !missing)) || !has_chance(s, q, cost) ||
            (move == PT_NULL_MOVE && !alignment.is_exact))
            continue;
        /* The prior applies only to guesses. A move that is clearly written may be a blunder. */
        if (!alignment.is_exact && prior < 0)
            prior = prior_cost(&state->pos, move);
        offer(s, q,
              (pt_arc){.from = from,
                       .cost = cost + (alignment.is_exact ? tie_break(s, state, move) : prior),
                       .move = move,
                       .kind = alignment.size ? PT_ARC_MOVE : PT_ARC_MISSING,
                       .number_size = alignment.number_size,
                       .is_exact = alignment.is_exact});
    }
}

static void expand(pt_beam_search *s, uint32_t from, int ceiling)
{
    const pt_lattice_state *state = &s->lattice.states[from];
    pt_move_list list;
    pt_legal_moves(&state->pos, &list);
    int missing = missing_cost(s, state);
    if (state->cost + missing > ceiling)
        missing = 0;
    for (size_t i = 0; i < list.count; i++)
        offer_move(s, from, list.moves[i], missing);
    if (s->options->style->has_null_moves && pt_is_legal(&state->pos, PT_NULL_MOVE))
        offer_move(s, from, PT_NULL_MOVE, 0);
    offer_skips(s, from);
    s->work += SPELLING_WORK;
}

static void follow(const pt_beam_search *s, const pt_arc *arc, pt_lattice_state *state)
{
    *state = s->lattice.states[arc->from];
    if (pt_arc_plays(arc->kind)) {
        state->slot++;
        state->ply++;
        if (s->options->style->form == PT_FORM_DESCRIPTIVE)
            state->kingside = pt_kingside_pieces_after(state->kingside, arc->move);
        state->key ^= pt_placement_change(&state->pos, arc->move);
        pt_play(&state->pos, arc->move);
    } else if (arc->kind == PT_ARC_RENUMBER) {
        state->slot = (uint16_t)(2 * s->number + state->pos.turn);
    } else if (arc->kind == PT_ARC_SHIFT) {
        state->slot = (uint16_t)(state->slot + arc->shift);
    }
    state->offset = (uint16_t)s->offset;
    state->cost = arc->cost;
    state->arc = (uint32_t)s->lattice.arc_count;
}

static bool are_same(const pt_lattice_state *a, const pt_lattice_state *b)
{
    return a->key == b->key && a->ply == b->ply && a->slot == b->slot &&
           a->kingside == b->kingside && a->pos.castling == b->pos.castling &&
           pt_en_passant_square(&a->pos) == pt_en_passant_square(&b->pos);
}

/* Adds ARC to the lattice. If it transposes into a state of this stage, which starts at index
 * FIRST, it joins that state. Otherwise it needs a new state, and HAS_ROOM. */
static void admit(pt_beam_search *s, pt_arc arc, size_t first, bool has_room)
{
    pt_lattice *lattice = &s->lattice;
    if (!PT_RESERVE(lattice->states, lattice->state_capacity, lattice->state_count + 1) ||
        !PT_RESERVE(lattice->arcs, lattice->arc_capacity, lattice->arc_count + 1)) {
        s->failed = true;
        return;
    }
    pt_lattice_state *state = &lattice->states[lattice->state_count];
    follow(s, &arc, state);
    size_t slot = pt_mix(state->key + state->ply) % TABLE_SIZE;
    while (s->table[slot] >= first && !are_same(&lattice->states[s->table[slot]], state))
        slot = (slot + 1) % TABLE_SIZE;
    if (s->table[slot] < first) {
        if (!has_room)
            return;
        s->table[slot] = (uint32_t)lattice->state_count++;
    }
    arc.to = s->table[slot];
    if (arc.cost <= lattice->states[arc.to].cost + s->costs->doubt_if_changed)
        lattice->arcs[lattice->arc_count++] = arc;
}

/* Returns the widest beam that the remaining work allows, at the rate of work seen so far. */
static size_t beam_width(const pt_beam_search *s)
{
    if (s->work >= s->allowance)
        return 1;
    uint64_t glyphs = s->options->glyphs->count - s->offset + PT_ALIGN_WINDOW;
    uint64_t area =
        (s->allowance - s->work) * (s->area + FIRST_AREA) / (s->work + GLYPH_WORK * FIRST_AREA);
    return (size_t)PT_MIN(area / glyphs + 1, (uint64_t)WIDEST);
}

static int least_waiting(const pt_beam_search *s)
{
    int least = INT_MAX;
    for (size_t i = 0; i < QUEUES; i++)
        if (s->queues[i].count)
            least = PT_MIN(least, s->queues[i].least);
    return least;
}

/* Moves the arcs of Q that are among the WIDTH cheapest of all queues into s->sorted, with a
 * counting sort. Arcs that end later in the text compete too, since they explain more of it. */
static void select_arcs(pt_beam_search *s, queue *q, int least, size_t width)
{
    size_t starts[COST_RING / 4 + 2] = {0};
    int span = 0;
    for (size_t seen = s->waiting[least % COST_RING];
         seen < width && span < PT_MIN(s->options->margin, COST_RING / 4);)
        seen += s->waiting[(least + ++span) % COST_RING];
    for (size_t i = 0; i < q->count; i++) {
        s->waiting[q->arcs[i].cost % COST_RING]--;
        if (q->arcs[i].cost <= least + span)
            starts[q->arcs[i].cost - least + 1]++;
    }
    for (int i = 0; i <= span; i++)
        starts[i + 1] += starts[i];
    s->failed |= !PT_RESERVE(s->sorted.arcs, s->sorted.capacity, starts[span + 1]);
    s->sorted.count = s->failed ? 0 : starts[span + 1];
    for (size_t i = 0; i < q->count && !s->failed; i++)
        if (q->arcs[i].cost <= least + span)
            s->sorted.arcs[starts[q->arcs[i].cost - least]++] = q->arcs[i];
    q->count = 0;
}

/* Turns the current queue into states, and expands them. Returns false when the search is over. */
static bool take_stage(pt_beam_search *s)
{
    queue *q = &s->queues[(s->offset * STAGES + s->stage) % QUEUES];
    if (!q->count)
        return true;
    pt_lattice *lattice = &s->lattice;
    bool is_end = s->offset == s->options->glyphs->count;
    /* Most guesses at a missing move fail at once, so their stage gets half the width. */
    size_t width = is_end ? WIDEST : s->stage == 1 ? (s->width + 1) / 2 : s->width;
    size_t first = lattice->state_count;
    int least = least_waiting(s);
    s->least = least;
    /* In badly damaged text many paths cost the same, and only later text can choose among them. */
    if (least - s->earlier[(s->offset + 1) % BURST_WINDOW] > BURST_COST)
        width = PT_MIN(width * BURST_WIDENING, (size_t)WIDEST);
    select_arcs(s, q, least, width);
    if (!s->sorted.count)
        return true;
    if (!is_end && s->stage == 0)
        look_at_text(s);
    for (size_t i = 0; i < s->sorted.count; i++)
        admit(s, s->sorted.arcs[i], first, lattice->state_count - first < width);
    lattice->first_final = first;
    if (is_end || least > HOPELESS_START + HOPELESS_RATE * (int)s->offset)
        return false;
    for (size_t i = first; i < lattice->state_count; i++)
        expand(s, (uint32_t)i, least + s->options->margin);
    return true;
}

static bool begin(pt_beam_search *s, const pt_beam_options *options)
{
    pt_lattice *lattice = &s->lattice;
    s->options = options;
    s->allowance = s->work_limit * options->share / 100;
    s->offset = s->stage = s->work = s->area = 0;
    s->width = beam_width(s);
    s->failed = !PT_RESERVE(lattice->states, lattice->state_capacity, 1);
    if (s->failed)
        return false;
    s->least = 0;
    memset(s->earlier, 0, sizeof s->earlier);
    memset(s->waiting, 0, sizeof s->waiting);
    memset(s->table, 0, sizeof s->table);
    for (size_t i = 0; i < QUEUES; i++)
        s->queues[i].count = 0;
    const pt_bitboard kings_side = UINT64_C(0xe0e0e0e0e0e0e0e0);
    const pt_position *start = options->start;
    pt_bitboard pieces = pt_occupied(start) & ~start->by_role[PT_PAWN];
    lattice->states[0] = (pt_lattice_state){
        .pos = *start,
        .kingside = options->style->form == PT_FORM_DESCRIPTIVE ? pieces & kings_side : 0,
        .key = pt_placement_key(start),
        .slot = (uint16_t)(2 * start->move_number + start->turn),
    };
    lattice->state_count = 1;
    lattice->arc_count = lattice->first_final = 0;
    if (!options->glyphs->count)
        return false;
    look_at_text(s);
    expand(s, 0, options->margin);
    return true;
}

pt_beam_result pt_beam_search_run(pt_beam_search *search, const pt_beam_options *options)
{
    PT_ASSERT(options->glyphs->count <= PT_MAX_GLYPHS);
    search->costs = pt_aligner_start(search->aligner, options->glyphs, options->style);
    bool goes_on = begin(search, options);
    while (goes_on && !search->failed) {
        search->stage = (search->stage + 1) % STAGES;
        if (search->stage == 0) {
            search->offset++;
            search->earlier[search->offset % BURST_WINDOW] = search->least;
            search->area += search->width;
            search->width = beam_width(search);
        }
        goes_on = search->offset <= options->glyphs->count && take_stage(search);
    }
    return (pt_beam_result){search->failed ? NULL : &search->lattice, search->costs};
}
