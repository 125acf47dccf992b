/* Decodes a block of posting lists of the database formats 1 and 2, which a reader uses as they
 * are. Such a block has, for each key, the gap to it, the number of its games, and the games. */
#ifndef PT_DB_POSTING_BLOCK_V2_H
#define PT_DB_POSTING_BLOCK_V2_H

#include "db/bit_stream.h"

/* It works like pt_block_reader. */
typedef struct pt_v2_block_reader {
    uint64_t key;
    bool failed;

    pt_bit_reader bits;
    uint64_t last_key;
    uint32_t span, count, left, next_game;
    unsigned key_shift, game_shift;
} pt_v2_block_reader;

bool pt_v2_block_open(pt_v2_block_reader *block, pt_text bytes, uint64_t last_key, uint32_t span);
bool pt_v2_block_seek(pt_v2_block_reader *block, uint64_t key);
bool pt_v2_block_next_game(pt_v2_block_reader *block, uint32_t *game);

#endif
