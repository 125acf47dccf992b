/* The search for the legal line that is closest to a text. It goes through the text glyph by
 * glyph, keeping the cheapest readings so far, so that later moves can decide earlier ones. */
#ifndef PT_REPAIR_SEARCH_H
#define PT_REPAIR_SEARCH_H

#include "repair/habits.h"
#include "repair/lattice.h"

typedef struct pt_search_plan {
    const pt_glyphs *glyphs; /* at most PT_MAX_GLYPHS */
    const pt_habits *habits;
    const pt_position *start;
    bool is_fragment; /* its first number need not be that of START */
    int slack;        /* how far behind the best a reading may fall */

    /* The percentage of the work that it may spend. That is counted and not timed, so the answer is
     * the same on any machine. The beam narrows to make it last, down to a single reading. */
    unsigned share;
} pt_search_plan;

typedef struct pt_search pt_search;

/* WORK is what a whole share comes to, in moves tried. NULL if memory ran out. */
pt_search *pt_search_new(uint64_t work);
void pt_search_free(pt_search *search);

typedef struct pt_search_result {
    pt_lattice *lattice;   /* valid until the next run; NULL if memory ran out */
    const pt_costs *costs; /* that were used */
} pt_search_result;

/* It gives up before the end of a text that is plainly no game. */
pt_search_result pt_search_run(pt_search *search, const pt_search_plan *plan);

#endif
