/* Parses a position that a user gives as an argument, such as the value of --position. */
#ifndef PT_FORMAT_LINES_POSITION_ARGUMENT_H
#define PT_FORMAT_LINES_POSITION_ARGUMENT_H

#include "format/reader.h"

/* Reads TEXT: a FEN, an EPD, a piece list, or moves from the start in any notation. GAME gets the
 * start and the moves, and the position meant is the one after them. Fails with PT_ERR_SYNTAX,
 * PT_ERR_AMBIGUOUS or PT_ERR_ILLEGAL. After PT_ERR_ILLEGAL, GAME has the moves before the illegal
 * one. OPTIONS may be NULL. */
pt_status pt_position_parse(pt_text text, const pt_read_options *options, pt_game *game,
                            pt_error *error);

/* Plays the moves of TEXT on from the end of GAME, which pt_position_parse has made. It fails
 * in the same ways. */
pt_status pt_position_play(pt_text text, const pt_read_options *options, pt_game *game,
                           pt_error *error);

/* All zeros is an empty list. The caller frees ITEMS. */
typedef struct pt_position_list {
    pt_position *items;
    size_t count, capacity;
} pt_position_list;

/* False if memory ran out. */
bool pt_position_list_add(pt_position_list *list, const pt_position *pos);

/* Appends to LIST every position that TEXT can mean in a search. Moves and a complete FEN mean one.
 * Where a FEN or a piece list leaves out the side to move, the castling rights or the en passant
 * square, there is a position for each possible value. It fails as pt_position_parse does. */
pt_status pt_position_candidates(pt_text text, const pt_read_options *options,
                                 pt_position_list *list, pt_error *error);

#endif
