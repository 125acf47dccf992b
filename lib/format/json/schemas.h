/* The kinds of JSON object that are games, and what their readers share. */
#ifndef PT_FORMAT_JSON_SCHEMAS_H
#define PT_FORMAT_JSON_SCHEMAS_H

#include "format/json/document.h"

/* The game that a reader has open. */
typedef struct pt_json_game {
    pt_reader *reader;
    const pt_json_value *root;
    pt_batch *embedded; /* holds a string of the game while the PGN reader reads it */
} pt_json_game;

/* The functions do what those of pt_format do. */
typedef struct pt_json_schema {
    bool (*fits)(const pt_json_value *root);
    void (*read_tags)(const pt_json_game *json);
    void (*read_moves)(const pt_json_game *json, pt_needs needs);
} pt_json_schema;

/* What partie writes; any object with PGN in its member "pgn"; and the games of the two sites that
 * have no such member. */
extern const pt_json_schema pt_json_own, pt_json_with_pgn, pt_json_lichess, pt_json_chess_com;

/* Reads the string MOVES as PGN movetext, as pt_movetext_read does. */
bool pt_json_read_movetext(const pt_json_game *json, const pt_json_value *moves, pt_needs needs);

/* Adds Lichess's clock times and analysis to the game, whose main line has been read. */
void pt_json_add_lichess_notes(const pt_json_game *json, pt_needs needs);

/* Whether a tag with this NAME, written as PGN, is read again with the same name. The PGN reader
 * accepts some names that the standard does not, and partie writes them to JSON. */
bool pt_json_can_be_tag_name(const pt_json_game *json, pt_text name);

/* Sets a tag, unless VALUE is empty. */
static inline void pt_json_set_tag(const pt_json_game *json, const char *name, pt_text value)
{
    if (value.size)
        pt_game_set_tag(&json->reader->game, pt_text_of(name), value);
}

/* Sets a tag to the number VALUE, unless that is NULL. POSITIVE_SIGN is "" or "+". */
void pt_json_set_number_tag(const pt_json_game *json, const char *name, const pt_json_value *value,
                            const char *positive_sign);

/* Gives the date and the time of day in UTC, in the forms of PGN. VALUE is a time since 1970, with
 * PER_SECOND units in a second. Both texts are empty if VALUE is NULL or the year is impossible. */
typedef struct pt_json_moment {
    pt_text date, time;
} pt_json_moment;
pt_json_moment pt_json_read_moment(const pt_json_game *json, const pt_json_value *value,
                                   int64_t per_second);

#endif
