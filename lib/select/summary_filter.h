/* Judges games by their summaries (game_summary.h), for the conditions of a selection on ratings,
 * the date, the result and the speed. These are options such as --since, and operands of an
 * expression's outermost "and" such as "elo >= 2000".
 *
 * Each such condition depends on one number, its key. For a new value of a key, the filter makes a
 * game with such tags, runs the selection's own tests on it, and caches the verdict. */
#ifndef PT_SELECT_SUMMARY_FILTER_H
#define PT_SELECT_SUMMARY_FILTER_H

#include "select/game_summary.h"
#include "select/index_conditions.h"

typedef struct pt_summary_filter pt_summary_filter;

/* SELECTION must outlive the filter. Returns NULL if memory ran out. */
pt_summary_filter *pt_summary_filter_new(const pt_selection *selection);

/* FILTER may be NULL. */
void pt_summary_filter_free(pt_summary_filter *filter);

/* Whether the selection has no such condition. */
bool pt_summary_filter_is_empty(const pt_summary_filter *filter);

/* Whether a game is selected if it passes FILTER, pt_selection_board and the options --player,
 * --white, --black and --event. */
bool pt_summary_filter_has_the_rest(const pt_summary_filter *filter);

/* An id without a game is rejected. */
pt_verdict pt_summary_filter_judge(pt_summary_filter *filter, const pt_game_summary *summary);

/* A quick test. If it is true, the filter rejects every game with these ratings. */
bool pt_summary_filter_rejects_ratings(const pt_summary_filter *filter, uint32_t white,
                                       uint32_t black);

/* Whether it rejects every game with this DATE, which is from pt_date_pack. */
bool pt_summary_filter_rejects_date(pt_summary_filter *filter, uint32_t date);

#endif
