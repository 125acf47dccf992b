#include "db/posting_block_v2.h"

static bool reject_block(pt_v2_block_reader *block)
{
    block->failed = true;
    block->left = 0;
    return false;
}

/* Reads the length of the current key's posting list. */
PT_HOT_INLINE bool start_games(pt_v2_block_reader *block)
{
    uint64_t count = pt_get_gamma(&block->bits);
    if (count > block->span || block->key > block->last_key || pt_bits_overran(&block->bits))
        return reject_block(block);
    block->count = block->left = (uint32_t)count;

    /* A single game is a plain number of this width. Several are Rice codes. */
    block->game_shift = count == 1 ? pt_bit_width(block->span) : pt_log2(block->span / count);
    block->next_game = 0;
    return true;
}

bool pt_v2_block_open(pt_v2_block_reader *block, pt_text bytes, uint64_t last_key, uint32_t span)
{
    *block = (pt_v2_block_reader){.bits = {bytes, 0}, .last_key = last_key, .span = span};
    block->key = pt_get_bits(&block->bits, 40);
    block->key_shift = (unsigned)pt_get_bits(&block->bits, 8);
    return block->key_shift <= PT_MAX_RICE_SHIFT ? start_games(block) : reject_block(block);
}

PT_HOT_INLINE bool read_game(pt_v2_block_reader *block, uint32_t *game)
{
    if (block->left == 0)
        return false;
    uint64_t gap = block->count == 1 ? pt_get_bits(&block->bits, block->game_shift)
                                     : pt_get_rice(&block->bits, block->game_shift);
    if (gap >= block->span - block->next_game || pt_bits_overran(&block->bits))
        return reject_block(block);
    *game = block->next_game + (uint32_t)gap;
    block->next_game = *game + 1;
    block->left--;
    return true;
}

bool pt_v2_block_next_game(pt_v2_block_reader *block, uint32_t *game)
{
    return read_game(block, game);
}

bool pt_v2_block_seek(pt_v2_block_reader *block, uint64_t key)
{
    if (key > block->last_key)
        return false;
    while (block->key < key && !block->failed) {
        for (uint32_t game = 0; read_game(block, &game);)
            continue;
        uint64_t gap = pt_get_rice(&block->bits, block->key_shift);
        if (block->failed || gap >= block->last_key - block->key)
            return reject_block(block);
        block->key += gap + 1;
        start_games(block);
    }
    return !block->failed;
}
