/* What stands above a printed game: its title, its players, or a problem's pieces. */
#ifndef PT_FORMAT_PRINTED_HEADING_H
#define PT_FORMAT_PRINTED_HEADING_H

#include "format/printed/players.h"

typedef struct pt_heading {
    pt_text title;
    pt_players players;
    pt_text pieces; /* the lists of a problem */
    unsigned year;  /* or 0 */
} pt_heading;

void pt_heading_read(pt_text text, pt_heading *heading);

/* Whether LINE starts like "GAME IV", "Partie Nr. 7" or "No. 17". */
bool pt_is_title_line(pt_text line);

/* The first piece list that starts a line or a sentence of TEXT; empty if there is none. */
pt_text pt_find_piece_list(pt_text text);

/* Where the next game's heading starts in TEXT, the lines between two games' moves. */
const char *pt_heading_start(pt_text text);

#endif
