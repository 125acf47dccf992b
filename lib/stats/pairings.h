/* The data behind the crosstables: who played whom, where, when, and with what result. This module
 * stores each game as a group of group_sums.h, and reads the groups back one Event tag at a
 * time. */
#ifndef PT_STATS_PAIRINGS_H
#define PT_STATS_PAIRINGS_H

#include "game/date.h"
#include "stats/report.h"

enum {
    PT_PAIRING_WIDTH = 5,
    PT_PAIRING_WIDTH_FORMAT_1 = 11 /* in saved runs of format 1 */
};

/* In place of a player: the other side of a bye, or an opponent whose name is not known. */
#define PT_NO_PLAYER UINT32_MAX

/* The games that agree in everything except the ratings. That is usually just one game. */
typedef struct pt_pairing {
    pt_date date;
    uint32_t round;      /* 0 if it is unknown */
    uint32_t players[2]; /* for each colour, an index of the event's PLAYERS */
    uint32_t town;       /* 1 + an index of the event's TOWNS; 0 if it is unknown */
    uint32_t host; /* set by pt_find_editions: TOWN if that holds its own tournament, or else 0 */
    pt_date first_day; /* scratch for pt_find_editions: when its edition began */
    uint8_t outcome;   /* White's */
    uint8_t kind;      /* a pt_record_kind */
    uint64_t games;
    uint64_t ratings[2], rating_sums[2];
} pt_pairing;

/* A number that sorts dates, with an unknown part first. */
static inline uint32_t pt_date_key(pt_date date)
{
    return date.year << 16 | date.month << 8 | date.day;
}

/* The bytes of VALUE as a key of a pt_map. */
#define PT_KEY_OF(value) ((pt_text){(const char *)&(value), sizeof(value)})

/* All games with one Event tag. */
typedef struct pt_event {
    pt_buffer name;
    pt_map players, towns; /* sets of names */
    pt_pairing *pairings;  /* by date, an unknown part first, and then by round */
    size_t count, capacity;
} pt_event;

/* Set CONTEXT; the other members start as zeros. */
typedef struct pt_event_reader {
    const pt_report_context *context;
    pt_event event;
    uint64_t nameless; /* games that were skipped because neither player is known */
    bool has_next;
    pt_group next;
} pt_event_reader;

/* These two are the COUNT and the UPGRADE of a pt_stats_report. */
void pt_count_pairing(pt_stats_worker *worker);
pt_status pt_upgrade_pairing(pt_group old, pt_group_sums *groups, pt_error *error);

/* Starts at the first event, also after an earlier reading. */
void pt_event_reader_start(pt_event_reader *reader);

/* Fills reader->event with the next event that has players. Returns false at the end and after a
 * failure, which is recorded in the groups or the rows of the context. */
bool pt_event_reader_next(pt_event_reader *reader);

/* Whether the event and MORE bytes of other data fit in --memory. If not, this records an error in
 * the rows of the context. */
bool pt_event_reader_can_hold(const pt_event_reader *reader, size_t more);

void pt_event_reader_free(pt_event_reader *reader);

#endif
