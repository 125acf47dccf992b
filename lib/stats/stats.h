/* The entry points of partie-stats: a pipeline step that counts games for a query, and a function
 * that prints the report from those counts. */
#ifndef PT_STATS_STATS_H
#define PT_STATS_STATS_H

#include "pipeline/pipeline.h"
#include "stats/report.h"

/* --memory is divided equally among the threads' local sums, the shared groups, the rows that are
 * being sorted, and the data that is held for ranking or drawing. */
enum {
    PT_STATS_MEMORY_PARTS = 4
};

typedef struct pt_counting {
    const pt_stats_query *query;
    pt_group_sums *groups;
    size_t thread_memory; /* a thread flushes its sums when they exceed this */
} pt_counting;

/* Returns the pipeline step that adds the selected games to the groups. COUNTING is borrowed. */
pt_step pt_counting_step(pt_counting *counting);

/* Checks that DISPLAY fits QUERY, for example that -k names a real column. It runs the report on no
 * games, so that the user gets the error before a long count. */
pt_status pt_stats_check(const pt_stats_query *query, const pt_stats_display *display,
                         pt_error *error);

/* Writes the report to SINK. NOTE gets a message that the user should see with it, or an empty
 * one. */
pt_status pt_stats_print(const pt_stats_query *query, const pt_stats_display *display,
                         pt_group_sums *groups, pt_sink *sink, pt_error *note, pt_error *error);

#endif
