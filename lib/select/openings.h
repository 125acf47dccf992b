/* The names of openings, found by position so that transpositions count. */
#ifndef PT_SELECT_OPENINGS_H
#define PT_SELECT_OPENINGS_H

#include "format/reader.h"

typedef struct pt_opening {
    pt_text eco;  /* "B90"; a user's table may leave it empty */
    pt_text name; /* "Sicilian Defense: Najdorf Variation" */
} pt_opening;

/* All zeros is the compiled-in table, not yet loaded. Once loaded, any thread may ask it. */
typedef struct pt_openings {
    pt_strings paths;     /* other tables: Lichess's TSV, or PGN such as pgn-extract's eco.pgn */
    const char *encoding; /* of those, or NULL */
    bool is_used;         /* something has asked for the table */
    struct pt_opening_index *index;
} pt_openings;

/* Loads the table, unless that has been done. An error names the file and the line. */
pt_status pt_openings_load(pt_openings *openings, pt_error *error);

/* Loads the tables of PATHS, if there are any, so that their faults show even if nothing uses them.
 */
pt_status pt_openings_load_files(pt_openings *openings, pt_error *error);

void pt_openings_free(pt_openings *openings);

/* The name of just this position, or NULL. */
const pt_opening *pt_opening_at(const pt_openings *openings, const pt_position *pos);

/* The last position of GAME's main line that has a name, or NULL. READER is NULL if the moves
 * have been read. Otherwise it reads only as many as can matter, as pt_reader_need_while does. */
const pt_opening *pt_opening_of(const pt_openings *openings, const pt_game *game,
                                pt_reader *reader);

#endif
