/* What the index takes from a game. */
#ifndef PT_DB_WRITE_DIGEST_H
#define PT_DB_WRITE_DIGEST_H

#include "db/row.h"

enum {
    PT_PRINT_BITS = 40
};

typedef struct pt_digest {
    pt_row row;
    uint64_t print;    /* never 0; the same for games that are the same */
    bool is_anonymous; /* it has no player, site or round, so an equal game may be another one */
    uint64_t outline;
    pt_text keys; /* the pt_key of each main-line position, as le64 */
} pt_digest;

/* Scratch space for pt_db_encode. All zeros is ready for use, and a thread has its own. */
typedef struct pt_db_encoder {
    pt_buffer moves, tags, notes;
} pt_db_encoder;

/* Appends GAME, which was read whole, as pt_db_writer_add takes it. This is most of the work of
 * adding, and any thread can do it. If memory runs out, OUT says so. The view "games" knows an
 * irregular result only as pt_game_set_result spells it. */
void pt_db_encode(pt_db_encoder *encoder, const pt_game *game, pt_buffer *out);
void pt_db_encoder_free(pt_db_encoder *encoder);

/* Takes what pt_db_encode or pt_digest_add_stored has appended. */
void pt_digest_take(pt_cursor *bytes, pt_digest *digest);

/* Appends the digest of GAME, which was read from ROW. Its own row has only the numbers. */
void pt_digest_add_stored(pt_buffer *out, const pt_game *game, const pt_row *row);

/* Sets the numbers of ROW, but for the id. */
void pt_row_count(pt_row *row, const pt_game *game);

/* Sets the numbers of a stored ROW that its tags may give differently by now: the year, since the
 * date can be changed with SQL, and a missing rating, since a later release reads more spellings.
 * Returns whether any has changed. */
bool pt_row_recount(pt_row *row, const pt_game *game);

/* Whether two rows hold the same game. The two GAMES are scratch space. */
bool pt_rows_are_same_game(const pt_row *a, const pt_row *b, pt_game games[2]);

#endif
