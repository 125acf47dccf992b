/* Reads and writes the result of a game.
 *
 * PGN has four results, and pt_result has the same four. An arbiter can also give three irregular
 * ones: 0-0, 0-1/2 and 1/2-0. A game with one of those has PT_UNFINISHED as its pt_result, and the
 * irregular result in its Result tag. */
#ifndef PT_GAME_RESULT_H
#define PT_GAME_RESULT_H

#include "game/game.h"

/* "*", "1-0", "1/2-1/2" or "0-1". */
extern const pt_text pt_result_texts[4];

static inline const char *pt_result_text(pt_result result)
{
    return pt_result_texts[result].data;
}

/* Takes a result in any of its spellings (1:0, 1/2, ½–½, 0.5 - 0.5) from the front of *TEXT.
 * 0-1/2 and 1/2-0 give PT_UNFINISHED. 0-0 is not taken, because it also means castling. */
bool pt_result_take(pt_text *text, pt_result *result);

/* Reads TEXT as the result of a game that was not played, such as "+/-", "1F-0F" or
 * "1-0 (forfeit)". If both players forfeit ("0-0", "-/-"), the result is PT_UNFINISHED, because PGN
 * has no other value for that. */
bool pt_forfeit_parse(pt_text text, pt_result *result);

/* Reads all of TEXT as a result or a forfeit. A remark in brackets may follow: "1-0 (time)". */
bool pt_result_parse(pt_text text, pt_result *result);

/* Whether the Result tag is spelled as a forfeit. */
bool pt_game_is_forfeit(const pt_game *game);

/* "0-0", "0-1/2" or "1/2-0" if TEXT is a spelling of that result, and otherwise NULL. */
const char *pt_irregular_result(pt_text text);

/* If GAME's Result tag is unreadable or has a remark, replacing it would lose text. This returns
 * the tag OriginalResult that keeps the text. Its value is empty if no such tag is needed. */
pt_tag pt_game_original_result(const pt_game *game);

/* pt_irregular_result() for the Result tag of GAME. */
const char *pt_game_irregular_result(const pt_game *game);

/* The result as a player would write it: one of PGN's four, or an irregular one. */
const char *pt_game_result_text(const pt_game *game);

/* Whether GAME has any result but "*". */
bool pt_game_is_finished(const pt_game *game);

/* What each colour scored, in half points. False, leaving them as they were, if GAME is
 * unfinished. */
bool pt_game_half_points(const pt_game *game, unsigned half_points[2]);

/* Sets GAME's result and its Result tag from TEXT, and adds pt_game_original_result() if needed.
 * Returns false, and changes nothing, if TEXT is not a result. */
bool pt_game_set_result(pt_game *game, pt_text text);

#endif
