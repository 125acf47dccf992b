/* Finds the players in the heading of a printed game. They are named either with side labels
 * ("White: Lasker", or columns headed "White" and "Black") or as a pair ("Lasker – Teichmann"). */
#ifndef PT_FORMAT_PRINTED_PLAYERS_H
#define PT_FORMAT_PRINTED_PLAYERS_H

#include "format/printed/lexer.h"

enum {
    PT_MAX_PLAYER_SPANS = 4
};

/* A zeroed struct means that no players were found. */
typedef struct pt_players {
    pt_text names[2], ratings[2];
    pt_text eco;
    pt_printed_score score;
    pt_text spans[PT_MAX_PLAYER_SPANS]; /* the text that was parsed, in order */
    size_t span_count;
    bool has_labels;  /* the heading has side labels */
    bool is_foreign;  /* the labels are not English */
    bool black_first; /* Black's label comes before White's */
} pt_players;

/* Finds the players in HEADING. Names with side labels are preferred to a pair. */
void pt_players_read(pt_text heading, pt_players *players);

/* Whether LINE has a label such as "White:", or is the header of two columns. */
bool pt_has_side_labels(pt_text line);

/* Whether LINE has only side labels, and perhaps the name BLACK. */
bool pt_is_column_header(pt_text line, pt_text black);

/* Whether LINE is like "Anderssen – Kieseritzky, London 1851" or "Round 2: Smith v. Jones 1-0". */
bool pt_is_player_pair_line(pt_text line);

/* Returns the name that LINE gives to White, with a label or in a pair, or an empty text. A heading
 * has one such line, so counting them gives the number of games in a text. */
pt_text pt_white_named_in(pt_text line);

/* Whether WORD is one of the words of NAME. */
bool pt_name_has_word(pt_text name, pt_text word);

#endif
