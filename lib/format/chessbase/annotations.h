/* Puts the moves and annotations of a ChessBase game into the order of PGN. */
#ifndef PT_FORMAT_CHESSBASE_ANNOTATIONS_H
#define PT_FORMAT_CHESSBASE_ANNOTATIONS_H

#include "format/chessbase/moves.h"

/* Gives the reader's game the main line and the variations of TREE. If NEEDS asks for comments, it
 * adds the annotations of RECORD too. */
void pt_cb_build_game(const pt_cb_record *record, pt_cb_tree tree, pt_reader *reader,
                      pt_needs needs);

#endif
