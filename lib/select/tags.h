/* Numbers that the tags of a game hold. */
#ifndef PT_SELECT_TAGS_H
#define PT_SELECT_TAGS_H

#include "game/game.h"
#include "game/remarks.h"

/* Reads a rating as people write it: "1820", "1820 (FIDE)", "1820?", "DWZ 1820" or "1,820". Returns
 * 0 if TEXT has none. */
unsigned pt_rating_parse(pt_text text);

/* From WhiteElo or BlackElo; 0 if there is none. */
unsigned pt_game_rating(const pt_game *game, pt_color color);

/* "White" or "Black", the tag that names the player. */
static inline const char *pt_player_tag(pt_color color)
{
    return color == PT_WHITE ? "White" : "Black";
}

/* In seconds. Of several periods, the first. */
typedef struct pt_time_control {
    double base, increment;
    unsigned moves; /* that the period lasts, or 0 for the rest of the game */
} pt_time_control;

/* Reads the value of a TimeControl tag: "180+2", "40/7200:3600", "*60". False if it has none. */
bool pt_time_control_parse(pt_text text, pt_time_control *control);

/* The seconds spent on a move with the remarks NOW. EARLIER are those of the mover's move before,
 * or NULL at the first. CONTROL may be NULL. False if that cannot be told. */
bool pt_time_spent(const pt_remarks *now, const pt_remarks *earlier, const pt_time_control *control,
                   double *spent);

/* From "ultrabullet" to "correspondence", and then NULL. */
extern const char *const pt_speed_names[];

/* One of those, as Lichess classes time controls; NULL if it is unknown. */
const char *pt_game_speed(const pt_game *game);

#endif
