/* The building blocks of the HTML page: cards, SVG charts and tables. Their markup is in the
 * template data/pages/stats.html, whose named parts have slots for values. */
#ifndef PT_STATS_HTML_CHARTS_H
#define PT_STATS_HTML_CHARTS_H

#include "stats/memory_table.h"

/* The value of a slot. Text is escaped. */
typedef struct pt_template_value {
    const char *slot;
    pt_cell value;
} pt_template_value;

/* Appends the template's PART with its slots filled in. SLOT_VALUES has at most eight items, and
 * then one whose slot is NULL. */
void pt_chart_part(pt_buffer *out, const char *part, const pt_template_value *slot_values);

#define PT_CHART_PART(out, part, ...)                                                              \
    pt_chart_part(out, part, (const pt_template_value[]){__VA_ARGS__, {0}})

/* Appends the start of the page, including the style sheet. */
void pt_chart_begin_page(pt_buffer *out, const char *title, pt_text subject);

/* A card is a box with a title. STYLE holds its CSS classes. */
void pt_chart_begin_card(pt_buffer *out, const char *style, pt_text title);
void pt_chart_end_card(pt_buffer *out);

/* Appends a tile, which shows one large number, unless VALUE is missing. ERROR may be missing. */
void pt_chart_tile(pt_buffer *out, const char *label, pt_cell value, const char *unit,
                   pt_cell error);

/* These draw column NAME of the first rows of TABLE, as horizontal bars or as vertical columns. The
 * keys of the rows are the labels, and UNIT is the title of the other axis. */
void pt_chart_bars(pt_buffer *out, const pt_memory_table *table, const char *name,
                   const char *unit);
void pt_chart_columns(pt_buffer *out, const pt_memory_table *table, const char *name,
                      const char *unit);

/* Draws one stacked bar in the proportions of three COUNTS. STYLES are the CSS classes of its
 * parts. */
void pt_chart_stack(pt_buffer *out, const double *counts, const char *const *styles);

/* For each of the first rows, draws a bar for the column GAMES, and a stacked bar for the three
 * columns NAMES, which get the CSS classes STYLES. */
void pt_chart_outcomes(pt_buffer *out, const pt_memory_table *table, const char *games,
                       const char *const *names, const char *const *styles);

/* Draws each row's score with its confidence interval, from the columns "low" and "high". */
void pt_chart_intervals(pt_buffer *out, const pt_memory_table *table);

/* Draws column NAME as a heat map on a board. The keys of TABLE must be squares. */
void pt_chart_heat_map(pt_buffer *out, const pt_memory_table *table, const char *name);

/* Writes TABLE without its empty columns; see html_table.c. */
void pt_chart_table(pt_buffer *out, const pt_memory_table *table);

#endif
