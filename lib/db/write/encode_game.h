/* What the index takes from a game. */
#ifndef PT_DB_WRITE_ENCODE_GAME_H
#define PT_DB_WRITE_ENCODE_GAME_H

#include "db/game_row.h"

enum {
    PT_FINGERPRINT_BITS = 40
};

typedef struct pt_encoded_game {
    pt_row row;
    uint64_t fingerprint; /* never 0; the same for games that are the same */
    bool is_anonymous;    /* it has no player, site or round, so an equal game may be another one */
    uint64_t signature;
    pt_text keys; /* the pt_key of each main-line position, as le64 */
} pt_encoded_game;

/* Scratch space for pt_db_encode. All zeros is ready for use, and a thread has its own. */
typedef struct pt_db_encoder {
    pt_buffer moves, tags, annotations;
} pt_db_encoder;

/* Appends GAME, which was read whole, as pt_db_writer_add takes it. This is most of the work of
 * adding, and any thread can do it. If memory runs out, OUT says so. The view "games" knows an
 * irregular result only as pt_game_set_result spells it. */
void pt_db_encode(pt_db_encoder *encoder, const pt_game *game, pt_buffer *out);
void pt_db_encoder_free(pt_db_encoder *encoder);

/* Takes what pt_db_encode or pt_db_encode_stored has appended. */
void pt_encoded_game_read(pt_cursor *bytes, pt_encoded_game *encoded);

/* Appends the digest of GAME, which was read from ROW. Its own row has only the numbers. */
void pt_db_encode_stored(pt_buffer *out, const pt_game *game, const pt_row *row);

/* Sets the numbers of ROW, but for the id. */
void pt_row_set_numbers(pt_row *row, const pt_game *game);

/* Sets the numbers of a stored ROW that its tags may give differently by now: the year, since the
 * date can be changed with SQL, and a missing rating, since a later release reads more spellings.
 * Returns whether any has changed. */
bool pt_row_refresh_numbers(pt_row *row, const pt_game *game);

/* Whether two rows hold the same game. The two GAMES are scratch space. */
bool pt_rows_are_same_game(const pt_row *a, const pt_row *b, pt_game games[2]);

#endif
