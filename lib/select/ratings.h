/* Reads the players' ratings from the tags of a game. */
#ifndef PT_SELECT_RATINGS_H
#define PT_SELECT_RATINGS_H

#include "game/game.h"

/* Reads a rating as people write it: "1820", "1820 (FIDE)", "1820?", "DWZ 1820" or "1,820". Returns
 * 0 if TEXT has none. */
unsigned pt_rating_parse(pt_text text);

/* The rating in WhiteElo or BlackElo, or 0 if there is none. */
unsigned pt_game_rating(const pt_game *game, pt_color color);

/* "White" or "Black", the tag that names the player. */
static inline const char *pt_player_tag(pt_color color)
{
    return color == PT_WHITE ? "White" : "Black";
}

#endif
