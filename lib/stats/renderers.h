/* The functions that draw a report's tables for people: terminal.c has those for a terminal, and
 * html.c those for a web page. */
#ifndef PT_STATS_RENDERERS_H
#define PT_STATS_RENDERERS_H

#include "stats/printer.h"

/* For the reports where a plain table would be hard to read on a terminal. */
pt_table_renderer pt_terminal_summary, pt_terminal_squares, pt_terminal_match;

/* Each of these appends a part of an HTML page. */
pt_table_renderer pt_html_summary, pt_html_material, pt_html_phases, pt_html_squares,
    pt_html_crosstable, pt_html_match, pt_html_mistakes, pt_html_table;

/* For any table with the columns "games" and "score", and "white draws black" or "wins draws
 * losses". */
pt_table_renderer pt_html_colors, pt_html_sides;

/* Writes a whole page around BODY, which the HTML renderers have filled, and empties BODY. */
pt_status pt_html_write_page(const char *title, pt_text subject, pt_buffer *body, pt_sink *sink,
                             pt_error *error);

#endif
