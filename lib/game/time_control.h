/* Parses time controls: PGN's "40/7200:1800+30", and what organisers and servers write instead,
 * such as "90 min + 30 sec", "G/60 d5" or "5|2". */
#ifndef PT_GAME_TIME_CONTROL_H
#define PT_GAME_TIME_CONTROL_H

#include "game/game.h"

enum {
    PT_MAX_PERIODS = 4
};

/* All times are in seconds. */
typedef struct pt_period {
    unsigned moves; /* how many moves it lasts, or 0 for the rest of the game */
    double time;    /* is added to the clock when the period starts */
    double increment;
    double delay; /* how long each move may take before the clock runs */
} pt_period;

typedef struct pt_time_control {
    pt_period periods[PT_MAX_PERIODS]; /* if the last has a number of moves, it repeats */
    size_t count;
    bool is_hourglass;
    /* The times have no unit, and are short enough to be minutes, as in "90+30". They are stored as
     * seconds, which is PGN's unit. */
    bool may_be_minutes;
} pt_time_control;

/* Returns false if TEXT is not a time control. */
bool pt_time_control_parse(pt_text text, pt_time_control *control);

/* Parses the tag WhiteTimeControl or BlackTimeControl, or else TimeControl. For a game that a chess
 * server has recorded, MAY_BE_MINUTES is false. game/clock_units.h decides it for other games. */
bool pt_time_control_of(const pt_game *game, pt_color color, pt_time_control *control);

/* Whether the players have time controls of their own. */
static inline bool pt_game_has_time_odds(const pt_game *game)
{
    return pt_game_tag(game, "WhiteTimeControl").size || pt_game_tag(game, "BlackTimeControl").size;
}

/* The period of a player's move NUMBER, counted from 1. *LAST gets the number of that period's last
 * move, or 0 if it has none. */
const pt_period *pt_time_control_period(const pt_time_control *control, uint64_t number,
                                        uint64_t *last);

/* The total time that a player gets for this number of MOVES, with increments and delays. */
double pt_time_control_total(const pt_time_control *control, uint64_t moves);

/* Whether GAME was played on Lichess, and not just shown there in a broadcast or a study. */
bool pt_game_is_from_lichess(const pt_game *game);

/* From "ultrabullet" to "correspondence", and then NULL. */
extern const char *const pt_speed_names[];

/* Returns one of those names. Like Lichess, it classifies by the total time for 40 moves. */
const char *pt_time_control_speed(const pt_time_control *control);

#endif
