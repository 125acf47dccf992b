/* Dates, of which any part may be unknown. */
#ifndef PT_GAME_DATE_H
#define PT_GAME_DATE_H

#include "game/game.h"

/* 0 where a part is unknown. */
typedef struct pt_date {
    unsigned year, month, day;
} pt_date;

/* Reads as much of TEXT as is certain: 2021.03.??, 2021-3-9, 20210309, 9.3.2021, or just the year
 * of 03/09/2021 or "March 2021". False if the date cannot be; *DATE then has the parts that can. */
bool pt_date_parse(pt_text text, pt_date *date);

/* From the Date tag, or from UTCDate if that has no year. */
pt_date pt_game_date(const pt_game *game);

#endif
