/* Parses a line that names two players with a dash or a word for "against" between them. */
#ifndef PT_FORMAT_PRINTED_PLAYER_PAIR_H
#define PT_FORMAT_PRINTED_PLAYER_PAIR_H

#include "format/printed/lexer.h"

#define PT_MAX_PLAYERS_LINE 240 /* bytes; a longer line is prose */

typedef struct pt_player_pair {
    pt_text text;     /* from the first name to the ECO code and score; not the place */
    pt_text names[2]; /* includes brackets after the names, if both have them */
    pt_text eco;
    pt_printed_score score;
    bool runs_on; /* the line continues as a sentence */
} pt_player_pair;

/* Reads a LINE such as "Anderssen – Kieseritzky, London 1851", "Round 2: Smith v. Jones 1-0" or
 * "(3) Smith,J (2100) - Jones,B (2050) [C60]". */
bool pt_player_pair_parse(pt_text line, pt_player_pair *pair);

/* Takes "v.", "gegen" or the like. */
bool pt_take_versus(pt_text *text);

#endif
