#include "repair/edit_distance.h"

#include <stdlib.h>

#include "base/buffer.h"
#include "base/hash.h"

enum {
    SPLIT = 10,        /* a space within a move */
    SPLIT_LINE = 60,   /* a line break within a move */
    FUSED = 30,        /* no space after a move */
    ECHO = 20,         /* OCR has read one character as two */
    NO_NUMBER = 35,    /* no number before White's move, in a text that has numbers */
    WRONG_NUMBER = 45, /* a wrong number, however many of its digits differ */
    BLACKS_NUMBER = 5,
    SPARE_GLYPHS = 2, /* extra glyphs that a move may cover without a penalty */
    SWALLOWED = 25,   /* the penalty for each glyph beyond those */
    GLYPH_WORTH = 14, /* the credit for each glyph, to compare alignments of different sizes */

    /* A cell holds cost * UNIT, plus the index of the glyph at which the move starts. */
    UNIT = 32,
    NEVER = 10000 * UNIT,
    CACHE_SIZE = 4096
};

/* One row of the dynamic programming matrix. Cell N is the best way to consume N glyphs. */
typedef struct row {
    int cells[PT_ALIGN_WINDOW + 1];
} row;

typedef struct cache_entry {
    uint64_t facts, visit;
    unsigned slot;
    pt_alignment alignments[PT_ALIGNMENTS];
} cache_entry;

typedef struct number_row {
    uint64_t visit;
    unsigned slot;
    row row;
} number_row;

struct pt_aligner {
    const pt_glyphs *glyphs;
    const pt_text_style *style;
    pt_edit_costs costs[2]; /* for typed text, and for a scan */
    const pt_edit_costs *cost;

    /* The window of glyphs at OFFSET, with their costs multiplied by UNIT. */
    uint64_t visit; /* changes with each seek, which invalidates the caches */
    size_t offset, size;
    uint8_t shapes[PT_ALIGN_WINDOW];
    int added[PT_ALIGN_WINDOW];
    int split[PT_ALIGN_WINDOW];

    number_row number_rows[8];
    cache_entry cache[CACHE_SIZE];
};

pt_aligner *pt_aligner_new(void)
{
    pt_aligner *aligner = calloc(1, sizeof *aligner);
    if (aligner) {
        pt_edit_costs_init(&aligner->costs[false], false);
        pt_edit_costs_init(&aligner->costs[true], true);
    }
    return aligner;
}

const pt_edit_costs *pt_aligner_start(pt_aligner *aligner, const pt_glyphs *glyphs,
                                      const pt_text_style *style)
{
    aligner->glyphs = glyphs;
    aligner->style = style;
    aligner->cost = &aligner->costs[style->is_scan];
    return aligner->cost;
}

static int added_cost(const pt_aligner *m, size_t at)
{
    const pt_glyph *glyphs = m->glyphs->items;
    uint8_t shape = glyphs[at].shape;
    int cost = m->cost->insertion[shape];
    size_t end = 0;
    if (pt_glyphs_number(m->glyphs, at, &end))
        return cost + SWALLOWED;
    bool echoes = (at > 0 && !pt_glyphs_word_starts(m->glyphs, at) &&
                   pt_shapes_alike(m->cost, shape, glyphs[at - 1].shape)) ||
                  (!pt_glyphs_word_starts(m->glyphs, at + 1) &&
                   pt_shapes_alike(m->cost, shape, glyphs[at + 1].shape));
    return echoes ? PT_MIN(cost, ECHO) : cost;
}

/* Returns the cost of the gap before glyph AT, if it is inside a move. Some books space all
 * characters, as in "S b 6", so a gap next to a one-glyph word is free. So is the gap after a word
 * such as "nimmt", which the lexer has joined to the square before it. */
static int split_cost(const pt_aligner *m, size_t at)
{
    pt_gap gap = m->glyphs->items[at].gap;
    if (gap != PT_GAP_NARROW)
        return gap == PT_GAP_LINE ? SPLIT_LINE : 0;
    const pt_glyph *before = &m->glyphs->items[at - (at > 0)];
    bool is_spaced =
        m->style->form == PT_FORM_DESCRIPTIVE || (before->shape == 'x' && before->text.size > 1) ||
        pt_glyphs_word_starts(m->glyphs, at - 1) || pt_glyphs_word_starts(m->glyphs, at + 1);
    return is_spaced ? 0 : SPLIT;
}

void pt_aligner_seek(pt_aligner *aligner, size_t offset)
{
    aligner->visit++;
    aligner->offset = offset;
    aligner->size = PT_MIN(aligner->glyphs->count - offset, (size_t)PT_ALIGN_WINDOW);
    for (size_t i = 0; i < aligner->size; i++) {
        aligner->shapes[i] = aligner->glyphs->items[offset + i].shape;
        aligner->added[i] = UNIT * added_cost(aligner, offset + i);
        aligner->split[i] = UNIT * split_cost(aligner, offset + i);
    }
}

/* Returns CELL after it consumes the glyph AT. A gap before the move's first glyph is free. */
static int take(const pt_aligner *m, int cell, size_t at)
{
    return cell + ((size_t)(cell & (UNIT - 1)) == at ? 0 : m->split[at]);
}

static void allow_added(const pt_aligner *m, row *r)
{
    for (size_t i = 0; i < m->size; i++)
        r->cells[i + 1] = PT_MIN(r->cells[i + 1], take(m, r->cells[i], i) + m->added[i]);
}

/* Computes the next row of the matrix, for SYMBOL. An optional symbol can be absent at no cost, but
 * costs extra if it is misread. */
static void next_row(const pt_aligner *m, row *r, uint8_t symbol, bool is_optional)
{
    const uint8_t *substitution = m->cost->substitution[symbol];
    int lost = is_optional ? 0 : UNIT * m->cost->deletion[symbol];
    int diagonal = r->cells[0];
    int left = r->cells[0] += lost;
    for (size_t i = 0; i < m->size; i++) {
        int misread = UNIT * substitution[m->shapes[i]];
        int read =
            take(m, diagonal, i) + (is_optional && misread ? misread + UNIT * ECHO : misread);
        int added = take(m, left, i) + m->added[i];
        diagonal = r->cells[i + 1];
        left = r->cells[i + 1] = PT_MIN(PT_MIN(read, added), diagonal + lost);
    }
}

/* Computes the first row by aligning the move number. Cell N is the cost of starting the move at
 * glyph N. */
static void read_number(const pt_aligner *m, row *r, unsigned slot)
{
    bool is_right = slot % 2;
    char digits[20];
    for (size_t i = 0; i <= PT_ALIGN_WINDOW; i++)
        r->cells[i] = i ? NEVER : 0;
    allow_added(m, r);
    for (const char *end = pt_write_unsigned(digits, slot / 2), *c = digits; c < end; c++)
        next_row(m, r, (uint8_t)*c, false);
    next_row(m, r, '.', false);

    size_t end = 0;
    if (pt_glyphs_number(m->glyphs, m->offset, &end))
        r->cells[end - m->offset] = PT_MIN(r->cells[end - m->offset], UNIT * WRONG_NUMBER);
    for (size_t i = 1; i <= m->size; i++)
        r->cells[i] += (int)i + (is_right ? UNIT * BLACKS_NUMBER : 0);
    r->cells[0] = !is_right && m->style->has_numbers ? UNIT * NO_NUMBER : 0;
}

static const row *first_row(pt_aligner *m, unsigned slot)
{
    number_row *known = &m->number_rows[slot % PT_COUNT(m->number_rows)];
    if (known->visit != m->visit || known->slot != slot) {
        known->visit = m->visit;
        known->slot = slot;
        read_number(m, &known->row, slot);
    }
    return &known->row;
}

/* Updates BEST, which is indexed by size, from the last row R. START is the row of the move
 * number. */
static void keep_best_alignments(const pt_aligner *m, const row *start, const row *r,
                                 const pt_spelling *spelling, int extra, pt_alignment *best)
{
    for (size_t size = 1; size <= m->size; size++) {
        size_t number_size = (size_t)(r->cells[size] % UNIT);
        int number = start->cells[number_size] / UNIT;
        int damage = r->cells[size] / UNIT - number;
        int cost = damage + spelling->cost + extra;
        cost = number + (cost > PT_COST_BURST ? (cost + PT_COST_BURST) / 2 : cost);
        /* The discount for a burst of errors must not make it cheap to swallow the next move. */
        if (size > number_size + spelling->count + SPARE_GLYPHS)
            cost += SWALLOWED * (int)(size - number_size - spelling->count - SPARE_GLYPHS);
        if (number_size < size && (!best[size].size || cost < best[size].cost))
            best[size] = (pt_alignment){(int16_t)cost, (uint8_t)size, (uint8_t)number_size,
                                        !damage && !spelling->is_wrong};
    }
}

static int worth(pt_alignment alignment)
{
    return alignment.size ? GLYPH_WORTH * alignment.size - alignment.cost : -NEVER;
}

static void choose_ends(const pt_aligner *m, const pt_alignment *by_size, pt_alignment *alignments)
{
    memset(alignments, 0, PT_ALIGNMENTS * sizeof *alignments);
    for (size_t size = 1; size <= m->size; size++) {
        pt_alignment alignment = by_size[size];
        if (!pt_glyphs_word_starts(m->glyphs, m->offset + size))
            alignment.cost = (int16_t)(alignment.cost + FUSED);
        for (size_t i = 0; i < PT_ALIGNMENTS; i++) {
            if (worth(alignment) > worth(alignments[i])) {
                pt_alignment displaced = alignments[i];
                alignments[i] = alignment;
                alignment = displaced;
            }
        }
    }
}

static size_t compare(pt_aligner *m, pt_move_facts facts, unsigned slot, pt_alignment *alignments)
{
    pt_spelling spellings[PT_MAX_SPELLINGS];
    size_t count = pt_spellings_of(facts, m->style, m->cost, spellings);
    const row *start = first_row(m, slot);
    row padded = *start;
    allow_added(m, &padded);
    pt_alignment by_size[PT_ALIGN_WINDOW + 1] = {0};
    for (const pt_spelling *s = spellings; s < spellings + count; s++) {
        row r = padded;
        for (size_t i = 0; i < s->count; i++)
            next_row(m, &r, s->symbols[i], (s->optional >> i) & 1);
        keep_best_alignments(m, start, &r, s, facts.check_sign ? m->cost->unmarked : 0, by_size);
        if (facts.check_sign) {
            next_row(m, &r, facts.check_sign, false);
            keep_best_alignments(m, start, &r, s, 0, by_size);
        }
    }
    choose_ends(m, by_size, alignments);
    return count;
}

const pt_alignment *pt_align_move(pt_aligner *aligner, pt_move_facts facts, unsigned slot,
                                  uint64_t *work)
{
    uint64_t key = facts.move | (uint64_t)facts.role << 16 | (uint64_t)facts.victim << 24 |
                   (uint64_t)facts.twin << 32 | (uint64_t)facts.check_sign << 40 |
                   (uint64_t)facts.color << 48 | (uint64_t)facts.wings << 56;
    cache_entry *known = &aligner->cache[pt_mix(key + slot * PT_GOLDEN) % CACHE_SIZE];
    if (known->visit != aligner->visit || known->facts != key || known->slot != slot) {
        *known = (cache_entry){.facts = key, .visit = aligner->visit, .slot = slot};
        *work += compare(aligner, facts, slot, known->alignments);
    }
    return known->alignments;
}
