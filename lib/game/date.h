/* Parses the dates in tags. Any part of a date may be unknown, as in 1851.??.??. */
#ifndef PT_GAME_DATE_H
#define PT_GAME_DATE_H

#include "game/game.h"

/* A part is 0 if it is unknown. */
typedef struct pt_date {
    unsigned year, month, day;
} pt_date;

/* Parses as much of TEXT as is certain. It reads 2021.03.??, 2021-3-9, 20210309 and 9.3.2021, but
 * only the year of 03/09/2021 or "March 2021". Returns false if the date is impossible; *DATE then
 * has the parts that are possible. */
bool pt_date_parse(pt_text text, pt_date *date);

/* The date in the Date tag, or in UTCDate if Date has no year. */
pt_date pt_game_date(const pt_game *game);

#endif
