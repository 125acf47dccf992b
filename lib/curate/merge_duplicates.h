/* Merges the annotations and tags of duplicates into the game that uniq keeps. */
#ifndef PT_CURATE_MERGE_DUPLICATES_H
#define PT_CURATE_MERGE_DUPLICATES_H

#include "format/reader.h"

/* Start with zeros and set the first three members. It can then merge one game after another. */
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

/* Starts with the game to keep. PGN is that one game, in UTF-8. */
void pt_duplicate_merger_start(pt_duplicate_merger *merger, pt_text pgn);

/* Merges a duplicate. It has the same start, and the same main line or a prefix of it. */
void pt_duplicate_merger_add(pt_duplicate_merger *merger, pt_text pgn);

/* Sets *PGN to the merged game in export format. If nothing was added, *PGN is unchanged. */
pt_status pt_duplicate_merger_text(pt_duplicate_merger *merger, pt_text *pgn, pt_error *error);

void pt_duplicate_merger_free(pt_duplicate_merger *merger);

#endif
