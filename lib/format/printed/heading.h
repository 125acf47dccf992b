/* Parses the heading of a printed game, which is the text above its moves: the title, the players
 * and the year, or the piece list of a problem. Also finds where a heading starts. */
#ifndef PT_FORMAT_PRINTED_HEADING_H
#define PT_FORMAT_PRINTED_HEADING_H

#include "format/printed/players.h"

typedef struct pt_heading {
    pt_text title;
    pt_players players;
    pt_text pieces; /* the piece list of a problem, or empty */
    unsigned year;  /* or 0 */
} pt_heading;

void pt_heading_read(pt_text text, pt_heading *heading);

/* Whether LINE starts like "GAME IV", "Partie Nr. 7" or "No. 17". */
bool pt_is_title_line(pt_text line);

/* The first piece list that starts a line or a sentence of TEXT; empty if there is none. */
pt_text pt_find_piece_list(pt_text text);

/* Returns where the next game's heading starts in TEXT, the lines between the moves of two
 * games. */
const char *pt_heading_start(pt_text text);

#endif
