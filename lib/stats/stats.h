/* Statistics from end to end: a question, the step that counts games for it, and the answer. */
#ifndef PT_STATS_STATS_H
#define PT_STATS_STATS_H

#include "pipeline/pipeline.h"
#include "stats/report.h"

/* Of the memory for a run, each of these takes one part: the threads' counters, the tally, the rows
 * that are being sorted, and what is held to be ranked or drawn. */
enum {
    PT_STATS_MEMORY_PARTS = 4
};

typedef struct pt_counting {
    const pt_stats_query *query;
    pt_group_sums *groups;
    size_t thread_memory; /* past which a thread hands its counts to the tally */
} pt_counting;

/* The step that adds the selected games to the tally. COUNTING is borrowed. */
pt_step pt_counting_step(pt_counting *counting);

/* Whether DISPLAY suits QUERY, so that a user need not wait for the counting to learn it.
 */
pt_status pt_stats_check(const pt_stats_query *query, const pt_stats_display *display,
                         pt_error *error);

/* Writes the report. NOTE gets what the user should be told beside it, or an empty message. */
pt_status pt_stats_print(const pt_stats_query *query, const pt_stats_display *display,
                         pt_group_sums *groups, pt_sink *sink, pt_error *note, pt_error *error);

#endif
