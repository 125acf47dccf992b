/* Decides whether the towns in which one event name was used held separate tournaments, like the
 * semi-finals of a championship, or were the venues of one, like those of a league. */
#ifndef PT_STATS_TOWNS_H
#define PT_STATS_TOWNS_H

#include "stats/pairings.h"

/* Sets the HOST of each of EVENT's pairings. Returns false if memory ran out. */
bool pt_find_host_towns(pt_event *event);

#endif
