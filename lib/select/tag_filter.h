/* The selection options that look at a game's tags. */
#ifndef PT_SELECT_TAG_FILTER_H
#define PT_SELECT_TAG_FILTER_H

#include "select/name_match.h"
#include "select/selection.h"

/* One value of one option. */
typedef struct pt_tag_test {
    pt_criterion criterion;
    pt_text text;                /* a name or a part of a tag, folded */
    pt_name_prefilter prefilter; /* for that name */
    unsigned low, high;          /* a date, a result, a code or a rating lies between these */
} pt_tag_test;

/* All zeros passes every game. */
typedef struct pt_tag_filter {
    pt_tag_test *tests;
    size_t count, capacity;
    unsigned criteria; /* a bit for each that has a test */
    pt_arena arena;
} pt_tag_filter;

#define PT_CRITERION_BIT(criterion) (1U << (criterion))
#define PT_BOTH_SIDES 3U

/* CRITERION is one from PT_BY_PLAYER to PT_BY_MAX_ELO. */
pt_status pt_tag_filter_add(pt_tag_filter *filter, pt_criterion criterion, pt_text value,
                            pt_error *error);
void pt_tag_filter_free(pt_tag_filter *filter);

/* Whether GAME passes, but for an opening that only its moves can tell. *SIDES gets a bit for each
 * colour that the selected player has, and none if no player is asked for. *VIEWS has a bit for
 * each colour that the player of --white may have, and keeps those that fit. SCRATCH is empty, and
 * is left so. */
bool pt_tag_filter_passes(const pt_tag_filter *filter, const pt_game *game, unsigned *views,
                          pt_buffer *scratch, unsigned *sides);

/* Whether it asks for an opening, and GAME has no code in its tags. */
bool pt_tag_filter_needs_opening(const pt_tag_filter *filter, const pt_game *game);
bool pt_tag_filter_accepts_eco(const pt_tag_filter *filter, pt_text code);

#endif
