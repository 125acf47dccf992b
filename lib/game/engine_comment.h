/* Parses the comments in which match programs and analysis programs report an engine's search:
 *
 *     +0.31/18 0.2s                            cutechess, fastchess, XBoard, Fritz
 *     +0.31 18/24 1200 345678                  OpenBench
 *     (e2-e4 e7-e5) +0.31/18 12                Arena
 *     d=26, mt=8000, tl=1790000, wv=0.31,      TCEC
 *     Stockfish 6: 18:+0.31                    Scid
 */
#ifndef PT_GAME_ENGINE_COMMENT_H
#define PT_GAME_ENGINE_COMMENT_H

#include "game/comment_commands.h"

/* Adds what COMMENT says to DATA, if it has one of those forms. */
void pt_engine_comment_parse(pt_text comment, pt_move_data *data);

#endif
