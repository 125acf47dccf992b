/* The copy of a game that stays takes over what only the other copies had. */
#ifndef PT_CURATE_HEIR_H
#define PT_CURATE_HEIR_H

#include "format/reader.h"

/* All zeros, with the first three members set, is ready for one game after another. */
typedef struct pt_heir {
    bool takes_notes;
    bool takes_tags;
    const pt_language *language; /* of the texts, or NULL */

    pt_game game;
    bool is_sound, has_changed;
    pt_read_options options;
    pt_batch batch;
    pt_reader reader;
    pt_walk walk;
    pt_buffer notes, out;
} pt_heir;

/* PGN is one game in UTF-8. */
void pt_heir_start(pt_heir *heir, pt_text pgn);

/* PGN is another copy: it has the same start, and the same main line or a beginning of it. */
void pt_heir_inherit(pt_heir *heir, pt_text pgn);

/* Sets *PGN to the game in export format, unless it gained nothing. */
pt_status pt_heir_text(pt_heir *heir, pt_text *pgn, pt_error *error);

void pt_heir_free(pt_heir *heir);

#endif
