/* Computes all that the database stores for a game: its row, the keys of its variations, its
 * material signature, its summary, and a fingerprint for finding duplicates. */
#ifndef PT_DB_WRITE_ENCODE_GAME_H
#define PT_DB_WRITE_ENCODE_GAME_H

#include "base/cpu.h"
#include "db/connection.h"
#include "db/write/insert_queue.h"
#include "select/game_summary.h"

typedef struct pt_encoded_game {
    pt_row row;
    pt_text_hashes hashes;
    uint64_t fingerprint; /* a hash of the game that duplicates share; never 0 */
    bool is_anonymous;    /* it names no player, site or round */
    uint64_t signature;
    pt_game_summary summary;
    pt_text moves;          /* the main line, from pt_moves_as_bytes */
    pt_text variation_keys; /* the keys of the positions in its variations; see db/variations.h */
} pt_encoded_game;

/* Scratch space for pt_db_encode. Each thread has its own, zeroed before its first use. */
typedef struct pt_db_encoder {
    pt_buffer moves, tags, annotations;
    pt_cpu cpu; /* found at the first use */
} pt_db_encoder;

/* Appends GAME, which must be fully read, in the form that pt_db_writer_add takes. This is most of
 * the work of adding a game, and any thread can do it. If memory runs out, OUT is marked as failed.
 * Call pt_game_set_result first for an irregular result such as 0-0, because the view "games"
 * recognises only that spelling. */
void pt_db_encode(pt_db_encoder *encoder, const pt_game *game, pt_buffer *out);
void pt_db_encoder_free(pt_db_encoder *encoder);

/* Reads one game that pt_db_encode or pt_db_encode_stored has appended. */
void pt_encoded_game_read(pt_cursor *bytes, pt_encoded_game *encoded);

/* Like pt_db_encode, for a GAME that was loaded from ROW. The row is stored already, so the output
 * has only the columns that are indexed. */
void pt_db_encode_stored(pt_buffer *out, const pt_game *game, const pt_row *row);

/* Sets the numeric columns of ROW, except the id. */
void pt_row_set_numbers(pt_row *row, const pt_game *game);

/* Updates the numbers of a stored ROW that may no longer agree with its tags. These are the year,
 * because the date can be changed with SQL, and a missing rating, because an older release may not
 * have understood its spelling. Returns whether any has changed. */
bool pt_row_refresh_numbers(pt_row *row, const pt_game *game);

/* Whether two rows hold the same game. The two GAMES are scratch space. */
bool pt_rows_are_same_game(const pt_row *a, const pt_row *b, pt_game games[2]);

#endif
