/* The tie-breaks of a tournament, as FIDE's regulations C.07 define them. The numbers in the
 * comments are their articles. */
#ifndef PT_STATS_TIEBREAKS_H
#define PT_STATS_TIEBREAKS_H

#include "stats/standings.h"

/* Sets each entrant's tie-breaks but the direct encounter, which depends on who else is tied.
 * The system, the ranking, and the entrants' encounters and points must be known. */
void pt_compute_tiebreaks(pt_standings *standings, const pt_tournament_rules *rules);

#endif
