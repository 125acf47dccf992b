/* Plays the moves of a page, and finds their notation and language by doing so. */
#ifndef PT_FORMAT_PRINTED_SOLVE_H
#define PT_FORMAT_PRINTED_SOLVE_H

#include "format/printed/page.h"
#include "game/game.h"

typedef struct pt_puzzle {
    const pt_entry *entries;
    size_t plies;
    pt_position start;
    const pt_language *language; /* NULL: it is to be found */
    bool is_foreign;             /* the text around the moves is not English */
} pt_puzzle;

typedef struct pt_solution {
    pt_move *moves; /* those before any fault */
    size_t plies;
    pt_position last;
    bool failed; /* memory ran out */
} pt_solution;

/* Faults and doubts are reported on GAME, unless that is NULL. Free SOLUTION->moves. */
void pt_solve(const pt_puzzle *puzzle, pt_game *game, pt_solution *solution);

/* Whether TEXT has the script of LANGUAGE. Without it, "Kf3" is a slip and no Russian. */
bool pt_has_script_of(const pt_language *language, pt_text text);

/* One foreign letter may be a slip of the pen in an English game. So many are not. */
#define PT_LETTERS_THAT_CONVINCE 2

/* Ends the message on a move that a language would read, with that language's code. */
#define PT_LANGUAGE_HINT "; --lang %s would read the moves"

#endif
