/* Reports as a self-contained page of HTML. */
#ifndef PT_STATS_PAGE_H
#define PT_STATS_PAGE_H

#include "stats/printer.h"

pt_view pt_page_of_summary, pt_page_of_balances, pt_page_of_phases, pt_page_of_squares,
    pt_page_of_crosstable, pt_page_of_match;

/* For any table with the columns "games" and "score", and "white draws black" or "wins draws
 * losses". */
pt_view pt_page_of_colors, pt_page_of_sides;

/* Writes the page around BODY, which those views have made, and empties that. */
pt_status pt_stats_page_write(const char *title, pt_text subject, pt_buffer *body, pt_sink *sink,
                              pt_error *error);

#endif
