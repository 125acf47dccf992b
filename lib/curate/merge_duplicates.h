/* The copy of a game that stays takes over what only the other copies had. */
#ifndef PT_CURATE_MERGE_DUPLICATES_H
#define PT_CURATE_MERGE_DUPLICATES_H

#include "format/reader.h"

/* All zeros, with the first three members set, is ready for one game after another. */
typedef struct pt_duplicate_merger {
    bool merges_annotations;
    bool merges_tags;
    const pt_language *language; /* of the texts, or NULL */

    pt_game game;
    bool is_valid, has_changed;
    pt_read_options options;
    pt_batch batch;
    pt_reader reader;
    pt_walk walk;
    pt_buffer annotations, out;
} pt_duplicate_merger;

/* PGN is one game in UTF-8. */
void pt_duplicate_merger_start(pt_duplicate_merger *merger, pt_text pgn);

/* PGN is another copy: it has the same start, and the same main line or a beginning of it. */
void pt_duplicate_merger_add(pt_duplicate_merger *merger, pt_text pgn);

/* Sets *PGN to the game in export format, unless it gained nothing. */
pt_status pt_duplicate_merger_text(pt_duplicate_merger *merger, pt_text *pgn, pt_error *error);

void pt_duplicate_merger_free(pt_duplicate_merger *merger);

#endif
