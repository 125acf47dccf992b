/* Parses the words that end a printed game and give its result: "1-0", "Schwarz giebt auf.",
 * "Drawn.", "and White wins". It uses word lists, and gives no result when it is in doubt. */
#ifndef PT_FORMAT_PRINTED_RESULT_WORDS_H
#define PT_FORMAT_PRINTED_RESULT_WORDS_H

#include "format/printed/lexer.h"
#include "notation/result_verbs.h"

typedef struct pt_result_words {
    pt_result_words_kind kind;
    pt_printed_score score;
    bool names_side;
    pt_color side;
    pt_text text;    /* includes a move number before the words */
    pt_text subject; /* a name, perhaps a player's, given in place of a side */
    bool is_final;   /* the sentence says only how the game ended */
    bool is_certain; /* final, and unlike "Playing for a draw." it cannot be a note */
} pt_result_words;

/* Parses the sentence at the start of TEXT, which follows a move. Returns false if it does not end
 * the game, or if the result is not clear. */
bool pt_result_words_parse(pt_text text, pt_result_words *ending);

/* Whether LINE is a sentence about the end of a game, even if it gives no clear result. */
bool pt_mentions_game_end(pt_text line);

/* Returns the result. If the words name no side, the side whose TURN it is has lost. */
pt_result pt_result_of_words(const pt_result_words *ending, pt_color turn);

#endif
