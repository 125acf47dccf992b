#include "format/printed/candidates.h"

#include <stdlib.h>

#include "game/game.h"

enum {
    MAX_SEQUENCES = 4 * PT_MAX_PLIES
};

bool pt_starts_stacked_columns(const pt_sequence *first, const pt_sequence *second)
{
    return first->is_row && second->is_row && first->plies == 1 && second->plies == 1 &&
           first->first % 2 == 0 && second->first == first->first + 2;
}

static pt_candidate_rank rank_of(const pt_sequence *seq, bool in_rows)
{
    if (pt_sequence_fills_lines(seq))
        return seq->is_row ? PT_CANDIDATE_ROW : PT_CANDIDATE_LIKELY;
    return !in_rows && pt_sequence_is_sentence(seq) ? PT_CANDIDATE_LIKELY : PT_CANDIDATE_IN_PROSE;
}

static void collect(pt_line_chooser *c, pt_text text)
{
    pt_sequence_finder finder;
    pt_sequence_finder_start(&finder, text, c->cache);
    for (pt_sequence seq; pt_sequence_find(&finder, &seq);) {
        if (c->count == MAX_SEQUENCES) {
            c->error = PT_MAIN_LINE_TOO_LONG;
            c->error_place = seq.text;
            return;
        }
        if (!PT_RESERVE(c->all, c->capacity, c->count + 1)) {
            c->failed = true;
            return;
        }
        if (!c->count)
            c->in_rows = seq.is_row && seq.end >= PT_EDGE_LINE;
        c->all[c->count++] = (pt_line_candidate){seq, rank_of(&seq, c->in_rows), 0};
    }
}

/* Sets the ply of each move in stacked columns, where all of White's moves come before Black's. */
static void number_stacked_columns(pt_line_chooser *c)
{
    uint32_t due[2] = {c->all[0].sequence.first, c->all[0].sequence.first + 1};
    for (pt_line_candidate *each = c->all; each < c->all + c->count; each++) {
        pt_sequence *seq = &each->sequence;
        if (seq->plies != 1 || !seq->is_row || seq->end < PT_EDGE_LINE)
            continue;
        bool is_blacks = seq->first != due[PT_WHITE];
        bool is_blacks_turn = due[PT_BLACK] < due[PT_WHITE];
        bool has_blacks_number = seq->first == PT_NO_PLY || seq->first / 2 == due[PT_BLACK] / 2;
        if (is_blacks && !(is_blacks_turn && has_blacks_number))
            continue;
        each->rank = PT_CANDIDATE_ROW;
        seq->first = due[is_blacks];
        due[is_blacks] += 2;
    }
}

static int by_ply(const void *a, const void *b)
{
    const pt_sequence *first = &((const pt_line_candidate *)a)->sequence;
    const pt_sequence *second = &((const pt_line_candidate *)b)->sequence;
    if (first->first != second->first)
        return first->first < second->first ? -1 : 1;
    return (first->text.data > second->text.data) - (first->text.data < second->text.data);
}

static void put_in_order(pt_line_chooser *c)
{
    if (c->count > 1 && pt_starts_stacked_columns(&c->all[0].sequence, &c->all[1].sequence)) {
        number_stacked_columns(c);
        c->is_sorted = true;
    }
    for (const pt_line_candidate *each = c->all; each < c->all + c->count; each++)
        c->is_sorted |=
            each->sequence.is_beside && each->sequence.plies && each->rank == PT_CANDIDATE_ROW;
    if (c->is_sorted) {
        size_t kept = 1;
        for (size_t i = 1; i < c->count; i++) {
            c->all[i].sequence.is_joined = false;
            if (c->all[i].sequence.is_row && c->all[i].sequence.start >= PT_EDGE_LINE)
                c->all[kept++] = c->all[i];
        }
        c->count = kept;
        qsort(c->all + 1, c->count - 1, sizeof(pt_line_candidate), by_ply);
    }
}

/* Whether NEXT continues SEQ with no text between. */
static bool continues(const pt_sequence *seq, const pt_sequence *next)
{
    bool lacks_number = seq->first == PT_NO_PLY || next->first == PT_NO_PLY;
    bool is_in_step = next->first == seq->first + seq->plies;
    bool follows_lone_reply = seq->plies == 1 && next->first == seq->first + 2;
    return next->is_joined && next->plies && (lacks_number || is_in_step || follows_lone_reply);
}

void pt_list_candidates(pt_line_chooser *c, pt_text text)
{
    collect(c, text);
    if (c->failed || !c->count)
        return;
    put_in_order(c);
    for (size_t i = c->count; i-- > 0;) {
        bool is_chained =
            i + 1 < c->count && continues(&c->all[i].sequence, &c->all[i + 1].sequence);
        c->all[i].chain_last = is_chained ? c->all[i + 1].chain_last : i;
    }
}
