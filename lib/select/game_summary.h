/* The summary of a game: the few numbers from its tags that filters and statistics mostly need. A
 * database stores them apart from the games (db/summaries.h), so that such questions read no game.
 */
#ifndef PT_SELECT_GAME_SUMMARY_H
#define PT_SELECT_GAME_SUMMARY_H

#include "game/date.h"

/* Databases store the columns in this order, and with these values. */
typedef enum pt_summary_column {
    PT_SUMMARY_WHITE_ELO, /* 0 if it is unknown */
    PT_SUMMARY_BLACK_ELO,
    PT_SUMMARY_DATE,   /* see pt_date_pack */
    PT_SUMMARY_RESULT, /* a pt_result, or one of the two values below */
    PT_SUMMARY_SPEED,  /* 0 for none, 1 plus an index into pt_speed_names, or PT_UNCLEAR_SPEED */
    PT_SUMMARY_COLUMNS
} pt_summary_column;

enum {
    PT_IRREGULAR_RESULT = 4,
    PT_NO_GAME = 5,
    PT_UNCLEAR_SPEED = 7 /* the tag TimeControl alone does not decide it */
};

typedef struct pt_game_summary {
    uint32_t values[PT_SUMMARY_COLUMNS];
} pt_game_summary;

/* As in a pt_game, an irregular result counts as unfinished. */
static inline pt_result pt_summary_result(const pt_game_summary *summary)
{
    uint32_t result = summary->values[PT_SUMMARY_RESULT];
    return result < PT_IRREGULAR_RESULT ? (pt_result)result : PT_UNFINISHED;
}

/* A later date gives a higher number. */
static inline uint32_t pt_date_pack(pt_date date)
{
    return date.year << 9 | date.month << 5 | date.day;
}

/* The month is valid even if PACKED is damaged. */
static inline pt_date pt_date_unpack(uint32_t packed)
{
    return (pt_date){packed >> 9, PT_MIN(packed >> 5 & 15, 12U), packed & 31};
}

/* The caller has already read the two ratings of GAME. */
pt_game_summary pt_game_summary_of(const pt_game *game, uint32_t white_elo, uint32_t black_elo);

#endif
