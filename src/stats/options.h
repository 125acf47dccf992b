/* The options of partie-stats. */
#ifndef CLI_STATS_OPTIONS_H
#define CLI_STATS_OPTIONS_H

#include "common/selection.h"
#include "stats/saved_counts.h"
#include "stats/stats.h"

typedef struct stats_settings {
    unsigned report; /* an index of pt_stats_report_names */
    cli_strings by, aggregates[PT_AGGREGATE_KINDS];
    const char *save;
    bool merge;
    unsigned format; /* an index of stats_formats */
    cli_strings order;
    pt_stats_display display;
} stats_settings;

/* The table formats, and last "html". */
extern const char *const stats_formats[];

/* The option tables. The settings of their groups must be a stats_settings. */
extern const cli_option stats_options[], stats_crosstable_options[], stats_match_options[],
    stats_rating_options[];

/* The first of --by and the aggregates' options that was given, or NULL. */
const char *stats_grouping_option(const stats_settings *chosen);

/* Exits if an option was given that REPORT has no use for. */
void stats_check_options(const pt_stats_report *report);

/* Warns of the options that have no effect with --save, or with --merge. */
void stats_warn_unused(const stats_settings *chosen);

/* Appends WORDS with SEPARATOR between them. */
void stats_join(pt_buffer *out, cli_strings words, const char *separator);

/* Fills QUERY_TEXT from the options. With --merge, the parts that were not given stay unknown, to
 * be taken from the saved runs. */
void stats_describe(const stats_settings *chosen, const cli_selection *selection,
                    pt_query_text *query_text);

#endif
