/* Reports as a person reads them on a terminal, where a plain table would not do. */
#ifndef PT_STATS_TERMINAL_H
#define PT_STATS_TERMINAL_H

#include "stats/printer.h"

pt_table_renderer pt_terminal_summary, pt_terminal_squares, pt_terminal_match;

#endif
