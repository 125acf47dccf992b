/* Replays stored games, and keeps the Zobrist hash of the position up to date. */
#ifndef PT_DB_WRITE_KEYED_REPLAY_H
#define PT_DB_WRITE_KEYED_REPLAY_H

#include "db/row_moves.h"
#include "rules/zobrist.h"

/* Zero it before its first game. */
typedef struct pt_keyed_replay {
    pt_replay line;
    uint64_t placement;       /* the pt_placement_key of the position */
    uint64_t chess_placement; /* that of the start of chess, which most games have; 0 at first */
} pt_keyed_replay;

/* Returns false if ROW is damaged. */
PT_HOT_INLINE bool pt_keyed_replay_start(pt_keyed_replay *replay, const pt_row *row)
{
    if (!pt_replay_start(&replay->line, row))
        return false;
    bool is_usual = !row->texts[PT_ROW_START].size && row->numbers[PT_ROW_VARIANT] == PT_CHESS;
    replay->placement = is_usual && replay->chess_placement ? replay->chess_placement
                                                            : pt_placement_key(&replay->line.pos);
    if (is_usual)
        replay->chess_placement = replay->placement;
    return true;
}

PT_HOT_INLINE uint64_t pt_keyed_replay_key(const pt_keyed_replay *replay)
{
    return pt_key_from(replay->placement, &replay->line.pos);
}

/* Plays the next move, and returns it. Returns PT_NO_MOVE as pt_replay_next does. */
PT_HOT_INLINE pt_move pt_keyed_replay_play(pt_keyed_replay *replay)
{
    pt_move move = pt_replay_next(&replay->line);
    if (move != PT_NO_MOVE) {
        replay->placement ^= pt_placement_change(&replay->line.pos, move);
        pt_play(&replay->line.pos, move);
    }
    return move;
}

#endif
