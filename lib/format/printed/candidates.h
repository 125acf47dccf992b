/* The runs of moves in one record, among which its main line is chosen. For page.c and its parts.
 */
#ifndef PT_FORMAT_PRINTED_CANDIDATES_H
#define PT_FORMAT_PRINTED_CANDIDATES_H

#include "format/printed/page.h"

enum {
    PT_RUN_LOOKAHEAD = 200
};

/* How much a run looks like a part of the main line. */
typedef enum pt_run_standing {
    PT_RUN_MENTIONED,
    PT_RUN_LIKELY,
    PT_RUN_SET_OFF
} pt_run_standing;

typedef struct pt_run_candidate {
    pt_move_run run;
    pt_run_standing standing;
    size_t chain_last; /* the last of the runs that go on from it with no text between */
} pt_run_candidate;

typedef struct pt_run_chooser {
    pt_page *page;
    const char *end;
    pt_run_candidate *all;
    size_t count, capacity;
    bool in_rows;   /* the game is set as a table */
    bool is_sorted; /* and so the runs are not in the order of the text */
    size_t next;    /* the run after the last that was taken */
    uint32_t due;
} pt_run_chooser;

/* Lists the runs of TEXT, in the order of play where columns have another. Free C->all. */
void pt_list_candidates(pt_run_chooser *c, pt_text text);

/* A lone move may be Black's with no number, or with none of the dots that should say so. */
static inline bool pt_move_run_offers(const pt_move_run *run, uint32_t ply)
{
    bool may_be_blacks = run->plies == 1 && (run->first == PT_NO_PLY || run->first + 1 == ply);
    return run->plies && (run->first == ply || (ply % 2 && may_be_blacks));
}

/* Whether the run at INDEX is more than the sequel of a note's moves. */
static inline bool pt_candidate_stands_alone(const pt_run_chooser *c, size_t index)
{
    return c->all[index].standing > PT_RUN_MENTIONED &&
           (!index || c->all[index - 1].chain_last != c->all[index].chain_last);
}

static inline const pt_move_run *pt_last_chosen(const pt_run_chooser *c)
{
    return &c->all[c->next - 1].run;
}

static inline pt_text pt_text_after_run(const pt_run_chooser *c, const pt_move_run *run)
{
    return pt_text_between(pt_move_run_end(run), c->end);
}

#endif
