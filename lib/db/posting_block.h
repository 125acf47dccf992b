/* Encodes and decodes a block of postings, the unit in which the position index is stored. A
 * posting is a short key (see pt_short_key) and a game that has it. The game is its offset from the
 * first id of the segment, so it is less than the segment's SPAN.
 *
 * A posting is taken as the one number key * SPAN + game. These numbers are sorted, and their gaps
 * are stored as Rice codes. A long list of games with one key has small gaps, so it switches to a
 * Rice parameter of its own. partie-db(5) gives the layout. */
#ifndef PT_DB_POSTING_BLOCK_H
#define PT_DB_POSTING_BLOCK_H

#include "db/bit_stream.h"

/* Appends finished blocks to OUT. Each is framed by its last key (le64) and its size (le32), which
 * come before its bytes. */
typedef struct pt_block_writer {
    pt_buffer *out;
    uint32_t span;
    unsigned shift; /* the Rice parameter */

    bool is_open;
    size_t start;      /* of the open block in OUT */
    const char *limit; /* from here on the open block is full */
    uint64_t first_key, key;
    uint32_t game;
    pt_bit_writer bits;
} pt_block_writer;

/* Returns a writer for about COUNT postings outside long lists, whose keys differ in KEY_BITS bits.
 */
pt_block_writer pt_block_writer_for(pt_buffer *out, uint32_t span, unsigned key_bits,
                                    uint64_t count);

/* Adds a posting. Postings must be added in rising order. One that equals the last is left out. */
void pt_block_add(pt_block_writer *writer, uint64_t key, uint32_t game);

/* Does the same faster for COUNT postings, whose keys are BASE plus KEYS. */
void pt_block_add_all(pt_block_writer *writer, uint64_t base, const uint32_t *keys,
                      const uint32_t *games, size_t count);

/* Adds all COUNT GAMES of KEY, in rising order, as a long list. */
void pt_block_add_list(pt_block_writer *writer, uint64_t key, const uint32_t *games, size_t count);

/* Ends the open block, if there is one. Until then, the caller must not use OUT. */
void pt_block_close(pt_block_writer *writer);

/* A cursor in a block. The bytes may be damaged; then the cursor sets FAILED and returns nothing
 * more. */
typedef struct pt_block_reader {
    uint64_t key; /* the current key */
    bool failed;

    pt_bit_reader bits;
    uint64_t first_key, last_key;
    uint64_t posting; /* the next one, counted from FIRST_KEY; UINT64_MAX after the last */
    uint32_t span;
    uint64_t list_left; /* the games of a long list that are not decoded yet */
    unsigned shift, list_shift;
} pt_block_reader;

/* Places the cursor on the first key of the block BYTES. Returns false if it is damaged. */
bool pt_block_open(pt_block_reader *block, pt_text bytes, uint64_t last_key, uint32_t span);

/* Moves forward to the first key that is at least KEY. Returns false if the block has none. */
bool pt_block_seek(pt_block_reader *block, uint64_t key);

/* Reads the next game of the current key. Returns false after the last. */
bool pt_block_next_game(pt_block_reader *block, uint32_t *game);

#endif
