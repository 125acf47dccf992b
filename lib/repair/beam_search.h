/* The search for the legal line that is closest to a text. It goes through the text glyph by
 * glyph, keeping the cheapest readings so far, so that later moves can decide earlier ones. */
#ifndef PT_REPAIR_BEAM_SEARCH_H
#define PT_REPAIR_BEAM_SEARCH_H

#include "repair/lattice.h"
#include "repair/style.h"

typedef struct pt_beam_options {
    const pt_glyphs *glyphs; /* at most PT_MAX_GLYPHS */
    const pt_text_style *style;
    const pt_position *start;
    bool is_fragment; /* its first number need not be that of START */
    int margin;       /* how far behind the best a reading may fall */

    /* The percentage of the work that it may spend. That is counted and not timed, so the answer is
     * the same on any machine. The beam narrows to make it last, down to a single reading. */
    unsigned share;
} pt_beam_options;

typedef struct pt_beam_search pt_beam_search;

/* WORK is what a whole share comes to, in moves tried. NULL if memory ran out. */
pt_beam_search *pt_beam_search_new(uint64_t work);
void pt_beam_search_free(pt_beam_search *search);

typedef struct pt_beam_result {
    pt_lattice *lattice;        /* valid until the next run; NULL if memory ran out */
    const pt_edit_costs *costs; /* that were used */
} pt_beam_result;

/* It gives up before the end of a text that is plainly no game. */
pt_beam_result pt_beam_search_run(pt_beam_search *search, const pt_beam_options *plan);

#endif
