/* A beam search for the legal line of play that is closest to a text. It advances glyph by glyph
 * and keeps the cheapest interpretations so far, so that later moves can decide earlier ones.
 * Interpretations that transpose into the same position share a state of the lattice. */
#ifndef PT_REPAIR_BEAM_SEARCH_H
#define PT_REPAIR_BEAM_SEARCH_H

#include "repair/lattice.h"
#include "repair/style.h"

typedef struct pt_beam_options {
    const pt_glyphs *glyphs; /* at most PT_MAX_GLYPHS */
    const pt_text_style *style;
    const pt_position *start;
    bool is_fragment; /* the first move number may differ from that of START */
    int margin;       /* a path that costs this much more than the best is pruned */

    /* The percentage of the work limit that this search may use. Work is counted and not timed, so
     * the result is the same on any machine. The beam narrows to stay within it, down to one
     * state. */
    unsigned share;
} pt_beam_options;

typedef struct pt_beam_search pt_beam_search;

/* WORK is the work limit, in moves tried. Returns NULL if memory ran out. */
pt_beam_search *pt_beam_search_new(uint64_t work);
void pt_beam_search_free(pt_beam_search *search);

typedef struct pt_beam_result {
    pt_lattice *lattice;        /* valid until the next run; NULL if memory ran out */
    const pt_edit_costs *costs; /* the costs that the search used */
} pt_beam_result;

/* Runs a search. It stops before the end of a text that is clearly not a game. */
pt_beam_result pt_beam_search_run(pt_beam_search *search, const pt_beam_options *options);

#endif
