/* Finds the separate tournaments among games that share one Event tag, such as a club's
 * championships of 2018 and 2019, or two opens in different towns. Each of them is called an
 * edition of the event. partie-stats(1) gives the rules. */
#ifndef PT_STATS_EDITIONS_H
#define PT_STATS_EDITIONS_H

#include "stats/pairings.h"

typedef struct pt_edition {
    pt_date first, last; /* zeros if no game has a date */
    size_t start, end;   /* its range in the event's pairings */
} pt_edition;

/* All zeros is empty. */
typedef struct pt_editions {
    pt_edition *items; /* the oldest first */
    size_t count, capacity;
} pt_editions;

/* Fills EDITIONS with those of EVENT, and reorders EVENT's pairings so that each edition is one
 * range. Returns false if memory ran out. */
bool pt_find_editions(pt_event *event, pt_editions *editions);

/* The first step of pt_find_editions: sets the HOST of each pairing. Returns false if memory ran
 * out. */
bool pt_find_host_towns(pt_event *event);

/* Appends a label that distinguishes edition INDEX from the others, such as " (2018)",
 * " (2018/2019)" or " (Biel, 2018-03-07)". Appends nothing if it is the only edition. */
void pt_label_edition(pt_buffer *out, const pt_event *event, const pt_editions *editions,
                      size_t index);

void pt_editions_free(pt_editions *editions);

#endif
