/* The lines that name the players of a printed game. */
#ifndef PT_FORMAT_PRINTED_PLAYERS_H
#define PT_FORMAT_PRINTED_PLAYERS_H

#include "base/text.h"
#include "rules/ending.h"

enum {
    PT_MAX_PLAYER_SPANS = 4
};

/* All zeros names nobody. */
typedef struct pt_players {
    pt_text names[2], ratings[2];
    pt_text eco;
    pt_result score;
    const char *irregular;              /* as in pt_pairing */
    pt_text spans[PT_MAX_PLAYER_SPANS]; /* the text that all this stands for, in its order */
    size_t span_count;
    bool has_labels;  /* words for the sides */
    bool is_foreign;  /* they are not English */
    bool black_first; /* among them */
} pt_players;

/* Reads the players from HEADING. Words for the sides outrank a pairing. */
void pt_players_read(pt_text heading, pt_players *players);

/* Whether LINE has "White:" or the like, or is the head of two columns. */
bool pt_has_side_labels(pt_text line);

/* Whether it has such words, and says no more than who the player BLACK is. */
bool pt_is_column_header(pt_text line, pt_text black);

/* Whether LINE is like "Anderssen – Kieseritzky, London 1851" or "Round 2: Smith v. Jones 1-0". */
bool pt_is_player_pair_line(pt_text line);

/* The name that LINE gives to White, by a label or in a pairing; empty if it gives none. There is
 * one such line in a heading, so these count the games that a text announces. */
pt_text pt_white_named_in(pt_text line);

/* Whether WORD is one of the words of NAME. */
bool pt_name_has_word(pt_text name, pt_text word);

#endif
