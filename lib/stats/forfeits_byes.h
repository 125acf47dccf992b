/* Classifies a record as an arbiter would: as a played game, a forfeit or a bye, and with which
 * result. */
#ifndef PT_STATS_FORFEITS_BYES_H
#define PT_STATS_FORFEITS_BYES_H

#include "format/reader.h"

typedef enum pt_record_kind {
    PT_PLAYED_GAME,
    PT_FORFEIT, /* two players were paired, but did not play */
    PT_BYE,     /* one player had no opponent */
    PT_RECORD_KINDS
} pt_record_kind;

/* White's outcome, as outcomes.h numbers them. */
size_t pt_outcome_of(const pt_game *game);

/* Whether NAME stands for no opponent, like "BYE", "spielfrei" or "Half-point bye". */
bool pt_name_is_bye(pt_text name);

/* Reads the moves only if the record looks like a forfeit or a bye. READER may then find that the
 * game is broken. */
pt_record_kind pt_record_kind_of(const pt_game *game, pt_reader *reader);

#endif
