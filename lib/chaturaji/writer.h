/* Writes moves of chaturaji, and whole records of random games. */
#ifndef PT_CHATURAJI_WRITER_H
#define PT_CHATURAJI_WRITER_H

#include "base/buffer.h"
#include "chaturaji/rules.h"

/* Appends MOVE of POS as g2–f2, as g2xf3, or as a dash for a lost throw. */
void pt_chaturaji_write_move(pt_buffer *out, const pt_chaturaji_position *pos,
                             pt_chaturaji_move move, bool ascii);

/* Appends the armies with the highest score, as in "Red" or "Red and Black". */
void pt_chaturaji_write_leaders(pt_buffer *out, const pt_chaturaji_position *pos);

typedef struct pt_chaturaji_random_game {
    uint64_t seed;
    uint64_t rounds; /* the players stop after so many */
    unsigned dice;
    bool ascii;
} pt_chaturaji_random_game;

/* Appends the record of a game in which each throw and each legal move is equally likely. */
void pt_chaturaji_write_random(pt_buffer *out, const pt_chaturaji_random_game *game);

#endif
