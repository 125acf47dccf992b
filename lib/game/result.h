/* Results as text. */
#ifndef PT_GAME_RESULT_H
#define PT_GAME_RESULT_H

#include "game/game.h"

/* "*", "1-0", "1/2-1/2" or "0-1". */
extern const pt_text pt_result_texts[4];

static inline const char *pt_result_text(pt_result result)
{
    return pt_result_texts[result].data;
}

/* Takes a result in any of its spellings (1:0, 1/2, ½–½, 0.5 - 0.5) from the front of *TEXT, which
 * may be in UTF-8 or Windows-1252. */
bool pt_result_take(pt_text *text, pt_result *result);

/* Reads TEXT as the result of a game that was not played: +/-, -:+ and the like. Where both
 * forfeit (0-0, -/-), the result is PT_UNFINISHED, as PGN has no other for it. */
bool pt_forfeit_parse(pt_text text, pt_result *result);

/* Reads TEXT, which is a result or a forfeit and nothing else. */
bool pt_result_parse(pt_text text, pt_result *result);

/* Whether the Result tag is spelled as a forfeit. */
bool pt_game_is_forfeit(const pt_game *game);

#endif
