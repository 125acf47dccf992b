/* The runs of moves in one record, among which its main line is chosen. For page.c and its parts.
 */
#ifndef PT_FORMAT_PRINTED_CANDIDATES_H
#define PT_FORMAT_PRINTED_CANDIDATES_H

#include "format/printed/main_line.h"

enum {
    PT_CANDIDATE_LOOKAHEAD = 200
};

/* How much a run looks like a part of the main line. */
typedef enum pt_candidate_rank {
    PT_CANDIDATE_IN_PROSE,
    PT_CANDIDATE_LIKELY,
    PT_CANDIDATE_ROW
} pt_candidate_rank;

typedef struct pt_line_candidate {
    pt_sequence sequence;
    pt_candidate_rank rank;
    size_t chain_last; /* the last of the runs that go on from it with no text between */
} pt_line_candidate;

typedef struct pt_line_chooser {
    pt_main_line *line;
    const char *end;
    pt_line_candidate *all;
    size_t count, capacity;
    bool in_rows;   /* the game is set as a table */
    bool is_sorted; /* and so the runs are not in the order of the text */
    size_t next;    /* the run after the last that was taken */
    uint32_t due;
} pt_line_chooser;

/* Lists the runs of TEXT, in the order of play where columns have another. Free C->all. */
void pt_list_candidates(pt_line_chooser *c, pt_text text);

/* A lone move may be Black's with no number, or with none of the dots that should say so. */
static inline bool pt_sequence_starts_at(const pt_sequence *run, uint32_t ply)
{
    bool may_be_blacks = run->plies == 1 && (run->first == PT_NO_PLY || run->first + 1 == ply);
    return run->plies && (run->first == ply || (ply % 2 && may_be_blacks));
}

/* Whether the run at INDEX is more than the sequel of a note's moves. */
static inline bool pt_candidate_stands_alone(const pt_line_chooser *c, size_t index)
{
    return c->all[index].rank > PT_CANDIDATE_IN_PROSE &&
           (!index || c->all[index - 1].chain_last != c->all[index].chain_last);
}

static inline const pt_sequence *pt_last_chosen(const pt_line_chooser *c)
{
    return &c->all[c->next - 1].sequence;
}

static inline pt_text pt_text_after_sequence(const pt_line_chooser *c, const pt_sequence *run)
{
    return pt_text_between(pt_sequence_end(run), c->end);
}

#endif
