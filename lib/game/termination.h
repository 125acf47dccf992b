/* What the words of a record say about the end of its game: the Termination tag, and the comment
 * after the last move. One table of phrases serves the field "ending" and the crosstable. */
#ifndef PT_GAME_TERMINATION_H
#define PT_GAME_TERMINATION_H

#include "game/game.h"

typedef enum pt_termination {
    PT_TERMINATION_UNKNOWN,
    PT_TERMINATION_RESIGNATION,
    PT_TERMINATION_AGREEMENT,
    PT_TERMINATION_TIME,
    PT_TERMINATION_UNPLAYED, /* a player did not come */
    PT_TERMINATION_FORFEIT,  /* a player left the game, or broke a rule */
    PT_TERMINATION_ADJUDICATION,
    PT_TERMINATION_REPETITION,
    PT_TERMINATION_FIFTY_MOVES,
    PT_TERMINATION_INSUFFICIENT
} pt_termination;

/* What the tags say, or else the closing comment, if the game's comments have been read. */
pt_termination pt_game_termination(const pt_game *game);

/* False if reading GAME's comments cannot change that. It looks only at the tags and at the end of
 * the text, which spares most games the reading. */
bool pt_termination_needs_comments(const pt_game *game);

/* Whether the tags show a result that was given without play: a Result such as +/-, or a
 * Termination such as "forfeit", "default" or "no show". */
bool pt_game_is_unplayed(const pt_game *game);

#endif
