/* The conditions of a selection that an index of tags or ids can answer. With them a database reads
 * only the games that may be selected. They never rule out a game that pt_selection_matches would
 * accept. */
#ifndef PT_SELECT_INDEX_CONDITIONS_H
#define PT_SELECT_INDEX_CONDITIONS_H

#include "select/position_filter.h"
#include "select/selection.h"

/* What an index can tell of a game. Of several conditions, the least verdict counts. */
typedef enum pt_verdict {
    PT_REJECTED,
    PT_UNDECIDED,
    PT_ACCEPTED
} pt_verdict;

typedef struct pt_id_range {
    uint64_t first, last; /* both are included */
} pt_id_range;

/* Returns bounds for the id of a selected game, from expressions such as "id == 7". */
pt_id_range pt_selection_id_range(const pt_selection *selection);

/* Whether CRITERION, one from PT_BY_PLAYER to PT_BY_MAX_ELO, was given. */
bool pt_selection_has(const pt_selection *selection, pt_criterion criterion);

/* The options on names: --player, --white, --black and --event. */
#define PT_NAME_CRITERIA                                                                           \
    (1U << PT_BY_PLAYER | 1U << PT_BY_WHITE | 1U << PT_BY_BLACK | 1U << PT_BY_EVENT)

bool pt_selection_has_names(const pt_selection *selection);

/* Whether it has no other conditions than those, and no --either-color. Then
 * pt_selection_accepts_name and pt_selection_accepts_text decide which games are selected. */
bool pt_selection_is_by_names(const pt_selection *selection);

/* Returns the conditions of --material, --pattern and --pawns, which some position in the main line
 * of each selected game meets. Returns NULL if there are none, or if variations are searched. */
const pt_position_filter *pt_selection_board(const pt_selection *selection);

/* Whether the player of --white may have Black, and the other way round. */
bool pt_selection_swaps_players(const pt_selection *selection);

/* Whether NAME is a player that CRITERION, --player, --white or --black, asks for. AROUND is as for
 * pt_name_may_match. SCRATCH must be empty, and is left empty. */
bool pt_selection_accepts_name(const pt_selection *selection, pt_criterion criterion, pt_text name,
                               pt_text around, pt_buffer *scratch);

/* Whether a game may pass CRITERION if its tag has VALUE. The tag is Event for --event, and Date
 * for --since and --until. */
bool pt_selection_accepts_text(const pt_selection *selection, pt_criterion criterion, pt_text value,
                               pt_buffer *scratch);

/* Whether a game may pass CRITERION, --min-elo or --max-elo, if the lower of its two ratings is at
 * most LOWER and the higher one is at least HIGHER. */
bool pt_selection_accepts_ratings(const pt_selection *selection, pt_criterion criterion,
                                  unsigned lower, unsigned higher);

#endif
