/* Finds out why a game ended from the words in its record: the tags Termination and Result, and the
 * comment after the last move. The field "ending" and the crosstable share this code. */
#ifndef PT_GAME_TERMINATION_H
#define PT_GAME_TERMINATION_H

#include "game/game.h"

typedef enum pt_termination {
    PT_TERMINATION_UNKNOWN,
    PT_TERMINATION_RESIGNATION,
    PT_TERMINATION_TIME,
    PT_TERMINATION_UNPLAYED, /* a player did not come */
    PT_TERMINATION_FORFEIT,  /* a player left the game, or broke a rule */
    PT_TERMINATION_ADJUDICATION,
    PT_TERMINATION_AGREEMENT, /* this one and those after it can only end a drawn game */
    PT_TERMINATION_REPETITION,
    PT_TERMINATION_FIFTY_MOVES,
    PT_TERMINATION_INSUFFICIENT
} pt_termination;

/* Returns what the tags say. If they say nothing, and the game's comments have been read, returns
 * what the comment after the last move says. */
pt_termination pt_game_termination(const pt_game *game);

/* Whether the comments must be read before pt_game_termination() is called. It looks only at the
 * tags and at the end of the game's text, so that most games need not be parsed. */
bool pt_termination_needs_comments(const pt_game *game);

#endif
