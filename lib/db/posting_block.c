#include "db/posting_block.h"

enum {
    FRAME_SIZE = 12,
    BLOCK_HEADER_SIZE = 6, /* five bytes for the first key, and one for key_shift */
    MAX_SHIFT = 40
};

/* Returns the Rice parameter for a list of COUNT games. For a single game, which is stored as a
 * plain number, it returns that number's width. */
static unsigned game_shift_for(uint32_t span, uint64_t count)
{
    return count == 1 ? pt_bit_width(span) : pt_log2(span / count);
}

void pt_block_close(pt_block_writer *writer)
{
    if (!writer->is_open)
        return;
    pt_buffer *out = writer->out;
    out->size += writer->bits.count > 0;
    pt_store_le64(out->data + writer->start, writer->key);
    pt_store_le32(out->data + writer->start + 8,
                  (uint32_t)(out->size - writer->start - FRAME_SIZE));
    writer->is_open = false;
}

void pt_block_add_slow(pt_block_writer *writer, uint64_t key, const uint32_t *games, size_t count)
{
    pt_buffer *out = writer->out;
    unsigned shift = game_shift_for(writer->span, count);
    uint64_t gap = key - writer->key - 1;
    size_t max_bytes = count * (shift + 3) / 8 + 14;
    if (writer->is_open &&
        out->size - writer->start + max_bytes + (gap >> writer->key_shift) / 8 > PT_BLOCK_SIZE + 20)
        pt_block_close(writer);

    /* The compiler can keep a local copy in registers. It would reload writer->bits after each byte
     * that is stored, since a char pointer may alias it. */
    pt_bit_writer bits = writer->bits;
    if (!(bits.to = pt_buffer_reserve(out, PT_BLOCK_SIZE + 64 + max_bytes)))
        return;
    if (writer->is_open) {
        pt_put_rice(&bits, gap, writer->key_shift);
    } else {
        writer->is_open = true;
        writer->start = out->size;
        bits = (pt_bit_writer){.to = bits.to + FRAME_SIZE};
        pt_put_bits(&bits, key | (uint64_t)writer->key_shift << 40, 8 * BLOCK_HEADER_SIZE);
    }
    if (count == 1) {
        pt_put_bits(&bits, (uint64_t)games[0] << 1 | 1, shift + 1);
    } else {
        pt_put_gamma(&bits, count);
        for (size_t i = 0, next = 0; i < count; next = games[i++] + 1)
            pt_put_rice(&bits, games[i] - next, shift);
    }
    pt_buffer_commit(out, bits.to);
    writer->bits = bits;
    writer->key = key;
}

static bool fail(pt_block_reader *block)
{
    block->failed = true;
    block->left = 0;
    return false;
}

/* Reads the length of the current key's posting list. */
PT_HOT_INLINE bool start_games(pt_block_reader *block)
{
    uint64_t count = pt_get_gamma(&block->bits);
    if (count > block->span || block->key > block->last_key || pt_bits_overran(&block->bits))
        return fail(block);
    block->count = block->left = (uint32_t)count;
    block->game_shift = game_shift_for(block->span, count);
    block->next_game = 0;
    return true;
}

bool pt_block_open(pt_block_reader *block, pt_text bytes, uint64_t last_key, uint32_t span)
{
    *block = (pt_block_reader){.bits = {bytes, 0}, .last_key = last_key, .span = span};
    block->key = pt_get_bits(&block->bits, 40);
    block->key_shift = (unsigned)pt_get_bits(&block->bits, 8);
    return block->key_shift <= MAX_SHIFT ? start_games(block) : fail(block);
}

PT_HOT_INLINE bool read_game(pt_block_reader *block, uint32_t *game)
{
    if (block->left == 0)
        return false;
    uint64_t gap = block->count == 1 ? pt_get_bits(&block->bits, block->game_shift)
                                     : pt_get_rice(&block->bits, block->game_shift);
    if (gap >= block->span - block->next_game || pt_bits_overran(&block->bits))
        return fail(block);
    *game = block->next_game + (uint32_t)gap;
    block->next_game = *game + 1;
    block->left--;
    return true;
}

bool pt_block_next_game(pt_block_reader *block, uint32_t *game)
{
    return read_game(block, game);
}

bool pt_block_seek(pt_block_reader *block, uint64_t key)
{
    if (key > block->last_key)
        return false;
    while (block->key < key && !block->failed) {
        for (uint32_t game = 0; read_game(block, &game);)
            continue;
        uint64_t gap = pt_get_rice(&block->bits, block->key_shift);
        if (block->failed || gap >= block->last_key - block->key)
            return fail(block);
        block->key += gap + 1;
        start_games(block);
    }
    return !block->failed;
}
