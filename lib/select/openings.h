/* The table of opening names. Openings are looked up by position, so transpositions are
 * recognized. */
#ifndef PT_SELECT_OPENINGS_H
#define PT_SELECT_OPENINGS_H

#include "format/reader.h"

typedef struct pt_opening {
    pt_text eco;  /* "B90"; a user's table may leave it empty */
    pt_text name; /* "Sicilian Defense: Najdorf Variation" */
} pt_opening;

/* All zeros is the built-in table, not yet loaded. Once it is loaded it is read-only, so threads
 * may share it. */
typedef struct pt_openings {
    pt_strings paths;     /* files to use instead: Lichess's TSV, or PGN */
    const char *encoding; /* of those, or NULL */
    bool is_used;         /* pt_openings_load was called, so --openings has an effect */
    struct pt_opening_index *index;
} pt_openings;

/* Loads the table, unless that has been done. An error names the file and the line. */
pt_status pt_openings_load(pt_openings *openings, pt_error *error);

void pt_openings_free(pt_openings *openings);

/* The opening that has exactly this position, or NULL. */
const pt_opening *pt_opening_at(const pt_openings *openings, const pt_position *pos);

/* The opening of the last named position in GAME's main line, or NULL. If READER is NULL, the moves
 * must have been read. Otherwise this reads only the moves that can still reach a named
 * position. */
const pt_opening *pt_opening_of(const pt_openings *openings, const pt_game *game,
                                pt_reader *reader);

#endif
