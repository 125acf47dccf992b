/* The words that end a printed game: "Schwarz giebt auf.", "Drawn.", "and White wins". */
#ifndef PT_FORMAT_PRINTED_RESULT_WORDS_H
#define PT_FORMAT_PRINTED_RESULT_WORDS_H

#include "base/text.h"
#include "rules/ending.h"

typedef enum pt_result_words_kind {
    PT_SAYS_NOTHING,
    PT_SAYS_SCORE,
    PT_SAYS_DRAW,
    PT_SAYS_WINS,
    PT_SAYS_LOSES
} pt_result_words_kind;

typedef struct pt_result_words {
    pt_result_words_kind kind;
    pt_result score;
    const char *irregular; /* "0-1/2" or "1/2-0" if the score is that, or NULL */
    bool names_side;
    pt_color side;
    pt_text text;    /* with the number of the move that it replaces */
    pt_text subject; /* a name in place of the side, which may be a player's */
    bool is_final;   /* it says no more than how the game ended */
    bool is_certain; /* and no note could say it, as one could "Playing for a draw." */
} pt_result_words;

/* Reads the sentence that TEXT, which follows a move, starts with. False if it closes no game, or
 * if it is not clear how. */
bool pt_result_words_parse(pt_text text, pt_result_words *closing);

/* Whether LINE is a sentence on how a game ended, clear or not. */
bool pt_mentions_game_end(pt_text line);

/* Where no side is named, the one whose TURN it is has lost. */
pt_result pt_result_of_words(const pt_result_words *closing, pt_color turn);

#endif
