/* A block of the position index: short keys in order, each with the games that have it. Games are
 * counted from the first id of their segment, and are less than its SPAN. */
#ifndef PT_DB_POSTING_BLOCK_H
#define PT_DB_POSTING_BLOCK_H

#include "db/bit_stream.h"

enum {
    PT_BLOCK_SIZE = 2024 /* such rows fill a page of 4 KiB, or any larger one */
};

/* Makes blocks, and appends each to OUT as its last key (le64), its size (le32) and its bytes. */
typedef struct pt_block_writer {
    pt_buffer *out;
    uint32_t span;
    unsigned game_width; /* pt_bit_width the span */
    unsigned key_shift;  /* the Rice parameter for the gaps between keys */

    bool is_open;
    size_t start; /* of the open block in OUT */
    uint64_t key;
    pt_bit_writer bits;
} pt_block_writer;

void pt_block_add_slow(pt_block_writer *writer, uint64_t key, const uint32_t *games, size_t count);

/* Adds KEY, which is above the last, with its COUNT GAMES, which rise. */
PT_HOT_INLINE void pt_block_add(pt_block_writer *writer, uint64_t key, const uint32_t *games,
                                size_t count)
{
    /* Nearly every key has one game, and goes into a block whose room is reserved. */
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

/* Reads bytes that cannot be trusted. At damage it sets FAILED and yields no more. */
typedef struct pt_block_reader {
    uint64_t key;   /* the present one */
    uint32_t count; /* of its games */
    bool failed;

    pt_bit_reader bits;
    uint64_t last_key;
    uint32_t span, left, next_game;
    unsigned key_shift, game_shift;
} pt_block_reader;

/* Goes to the first key of BYTES. */
bool pt_block_open(pt_block_reader *block, pt_text bytes, uint64_t last_key, uint32_t span);

/* Goes on to the first key that is KEY or more. False if the block has none. */
bool pt_block_seek(pt_block_reader *block, uint64_t key);

/* Takes the next game of the present key. */
bool pt_block_next_game(pt_block_reader *block, uint32_t *game);

#endif
