/* The selection options that look only at a game's tags, from --player to --max-elo. */
#ifndef PT_SELECT_TAG_FILTER_H
#define PT_SELECT_TAG_FILTER_H

#include "select/selection.h"
#include "select/wanted_name.h"

/* One value of one option. */
typedef struct pt_tag_test {
    pt_criterion criterion;
    pt_text text;         /* a normalized name, or folded text to look for */
    pt_wanted_name *name; /* of --player, --white or --black; else NULL */
    unsigned low, high;   /* inclusive bounds on a date, result, ECO code or rating */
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

/* Whether GAME passes all tests. A game with no ECO tag passes --eco here; see
 * pt_tag_filter_needs_opening.
 *
 * *SIDES gets a bit for each colour that the selected player has, or 0 if no player is selected.
 * *VIEWS has a bit for each colour that the player of --white may have, and the bits that do not
 * fit this game are cleared. SCRATCH must be empty, and is left empty. */
bool pt_tag_filter_passes(const pt_tag_filter *filter, const pt_game *game, unsigned *views,
                          pt_buffer *scratch, unsigned *sides);

/* Whether FILTER has --eco but GAME has no ECO tag. The caller must then find the code from the
 * moves, and test it with pt_tag_filter_accepts_eco. */
bool pt_tag_filter_needs_opening(const pt_tag_filter *filter, const pt_game *game);
bool pt_tag_filter_accepts_eco(const pt_tag_filter *filter, pt_text code);

#endif
