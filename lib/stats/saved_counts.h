/* Writes and reads saved runs: the files of --save and --merge, which hold the groups of a partial
 * count as text. partie-stats(1) describes the format. */
#ifndef PT_STATS_SAVED_COUNTS_H
#define PT_STATS_SAVED_COUNTS_H

#include "io/sink.h"
#include "io/source.h"
#include "stats/aggregates.h"
#include "stats/group_sums.h"

/* The parts of a query as text. Saved runs can be merged only if all parts are equal. */
typedef enum pt_query_part {
    PT_QUERY_REPORT,
    PT_QUERY_BY,
    PT_QUERY_SELECTION,
    PT_QUERY_AGGREGATES, /* a list of expressions for each pt_aggregate_kind */
    PT_QUERY_PARTS = PT_QUERY_AGGREGATES + PT_AGGREGATE_KINDS
} pt_query_part;

/* All zeros is a query of which no part is known yet. */
typedef struct pt_query_text {
    pt_buffer parts[PT_QUERY_PARTS];
    bool is_known[PT_QUERY_PARTS];
    bool lacks_sides; /* some run has a --player, but does not say which colour that player had */
} pt_query_text;

/* Whether the selection has a --player. */
bool pt_query_text_has_player(const pt_query_text *query_text);

void pt_query_text_free(pt_query_text *query_text);

pt_status pt_saved_counts_write(const pt_query_text *query_text, pt_group_sums *groups,
                                pt_sink *sink, pt_error *error);

/* Adds the one or more saved runs in SOURCE to *GROUPS. If *GROUPS is NULL, it is created for the
 * first run's report, with MEMORY bytes. The runs must agree with the known parts of QUERY_TEXT,
 * and fill in its unknown parts. After a failure, *GROUPS can only be freed. */
pt_status pt_saved_counts_read(pt_source *source, pt_query_text *query_text, size_t memory,
                               pt_group_sums **groups, pt_error *error);

#endif
