/* The pieces of a page: cards, charts in SVG and tables. Their markup is in data/stats.html. */
#ifndef PT_STATS_HTML_CHARTS_H
#define PT_STATS_HTML_CHARTS_H

#include "stats/memory_table.h"

/* The value of a slot. Text is escaped. */
typedef struct pt_template_value {
    const char *slot;
    pt_cell value;
} pt_template_value;

/* Appends the template's PART. SLOT_VALUES are at most eight, and end with a NULL slot. */
void pt_chart_part(pt_buffer *out, const char *part, const pt_template_value *slot_values);

#define PT_CHART_PART(out, part, ...)                                                              \
    pt_chart_part(out, part, (const pt_template_value[]){__VA_ARGS__, {0}})

/* The template's first part, with the styles in it. */
void pt_chart_begin_page(pt_buffer *out, const char *title, pt_text subject);

/* STYLE is the card's classes. */
void pt_chart_begin_card(pt_buffer *out, const char *style, pt_text title);
void pt_chart_end_card(pt_buffer *out);

/* A figure on a tile, unless it is missing. ERROR may be missing. */
void pt_chart_tile(pt_buffer *out, const char *label, pt_cell value, const char *unit,
                   pt_cell error);

/* Each of these draws the column NAME of a sheet's first rows, labelled by their keys. */
void pt_chart_bars(pt_buffer *out, const pt_memory_table *table, const char *name);
void pt_chart_columns(pt_buffer *out, const pt_memory_table *table, const char *name,
                      size_t letters);

/* One bar, in the proportions of COUNTS. STYLES are the classes of its three parts. */
void pt_chart_stack(pt_buffer *out, const double *counts, const char *const *styles);

/* For each of the first rows, a bar for the column GAMES and a stack of the three columns NAMES,
 * which have these STYLES. */
void pt_chart_outcomes(pt_buffer *out, const pt_memory_table *table, const char *games,
                       const char *const *names, const char *const *styles);

/* Each row's "score" between its "low" and "high". */
void pt_chart_intervals(pt_buffer *out, const pt_memory_table *table);

/* The column NAME of a sheet whose keys are squares. */
void pt_chart_heat_map(pt_buffer *out, const pt_memory_table *table, const char *name);

void pt_chart_table(pt_buffer *out, const pt_memory_table *table);

#endif
