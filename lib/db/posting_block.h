/* Encodes and decodes a block of posting lists, the unit in which the position index is stored. A
 * posting list holds the games that have one short key (see pt_short_key). A block has several
 * lists, in the order of their keys. Keys and games are delta-coded with Rice codes; partie-db(5)
 * gives the layout.
 *
 * A game is stored as its offset from the first id of the segment, so it is less than the segment's
 * SPAN. */
#ifndef PT_DB_POSTING_BLOCK_H
#define PT_DB_POSTING_BLOCK_H

#include "db/bit_stream.h"

enum {
    PT_BLOCK_SIZE = 2024 /* two such rows fill a 4 KiB page of SQLite */
};

/* Appends finished blocks to OUT. Each is framed by its last key (le64) and its size (le32), which
 * come before its bytes. Set the first four members, and zero the rest. */
typedef struct pt_block_writer {
    pt_buffer *out;
    uint32_t span;
    unsigned game_width; /* pt_bit_width(span) */
    unsigned key_shift;  /* the Rice parameter for the gaps between keys */

    bool is_open;
    size_t start; /* of the open block in OUT */
    uint64_t key;
    pt_bit_writer bits;
} pt_block_writer;

/* The general case of pt_block_add. */
void pt_block_add_slow(pt_block_writer *writer, uint64_t key, const uint32_t *games, size_t count);

/* Adds the posting list of KEY: COUNT GAMES in rising order. Keys must be added in rising order. */
PT_HOT_INLINE void pt_block_add(pt_block_writer *writer, uint64_t key, const uint32_t *games,
                                size_t count)
{
    /* This is the fast path. Nearly every key has one game, and fits the space that was reserved
     * for the open block, so its whole entry is written with one store. */
    pt_buffer *out = writer->out;
    PT_ASSERT(count > 0 && games[count - 1] < writer->span &&
              (!writer->is_open || key > writer->key));
    uint64_t gap = key - writer->key - 1;
    uint64_t zeros = gap >> writer->key_shift;
    uint64_t size = zeros + writer->key_shift + 2 + writer->game_width;
    if (PT_UNLIKELY(count > 1 || !writer->is_open || size > PT_MAX_BITS_PER_CALL ||
                    out->size - writer->start >= PT_BLOCK_SIZE || out->failed)) {
        pt_block_add_slow(writer, key, games, count);
        return;
    }
    pt_bit_writer bits = {out->data + out->size, writer->bits.pending, writer->bits.count};
    uint64_t game = (uint64_t)games[0] << 1 | 1;
    uint64_t rest = game << writer->key_shift | (gap - (zeros << writer->key_shift));
    pt_put_bits(&bits, (rest << 1 | 1) << zeros, (unsigned)size);
    pt_buffer_commit(out, bits.to);
    writer->bits = bits;
    writer->key = key;
}

/* Ends the open block, if there is one. */
void pt_block_close(pt_block_writer *writer);

/* A cursor in a block. The bytes may be damaged; then the cursor sets FAILED and returns nothing
 * more. */
typedef struct pt_block_reader {
    uint64_t key;   /* the current key */
    uint32_t count; /* the number of its games */
    bool failed;

    pt_bit_reader bits;
    uint64_t last_key;
    uint32_t span, left, next_game;
    unsigned key_shift, game_shift;
} pt_block_reader;

/* Places the cursor on the first key of the block BYTES. Returns false if it is damaged. */
bool pt_block_open(pt_block_reader *block, pt_text bytes, uint64_t last_key, uint32_t span);

/* Moves forward to the first key that is at least KEY. Returns false if the block has none. */
bool pt_block_seek(pt_block_reader *block, uint64_t key);

/* Reads the next game of the current key. Returns false after the last. */
bool pt_block_next_game(pt_block_reader *block, uint32_t *game);

#endif
