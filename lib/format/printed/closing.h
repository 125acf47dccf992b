/* The words that end a printed game: "Schwarz giebt auf.", "Drawn.", "and White wins". */
#ifndef PT_FORMAT_PRINTED_CLOSING_H
#define PT_FORMAT_PRINTED_CLOSING_H

#include "base/text.h"
#include "rules/ending.h"

typedef enum pt_closing_kind {
    PT_CLOSING_NONE,
    PT_CLOSING_SCORE,
    PT_CLOSING_DRAW,
    PT_CLOSING_WINS,
    PT_CLOSING_LOSES
} pt_closing_kind;

typedef struct pt_closing {
    pt_closing_kind kind;
    pt_result score;
    const char *irregular; /* "0-1/2" or "1/2-0" if the score is that, or NULL */
    bool names_side;
    pt_color side;
    pt_text text;    /* with the number of the move that it replaces */
    pt_text subject; /* a name in place of the side, which may be a player's */
    bool is_final;   /* it says no more than how the game ended */
    bool is_firm;    /* and no note could say it, as one could "Playing for a draw." */
} pt_closing;

/* Reads the sentence that TEXT, which follows a move, starts with. False if it closes no game, or
 * if it is not clear how. */
bool pt_closing_read(pt_text text, pt_closing *closing);

/* Whether LINE is a sentence on how a game ended, clear or not. */
bool pt_speaks_of_ending(pt_text line);

/* Where no side is named, the one whose TURN it is has lost. */
pt_result pt_closing_result(const pt_closing *closing, pt_color turn);

#endif
