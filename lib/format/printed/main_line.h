/* Separates the main line of a printed game from the moves in its notes. It uses only the move
 * numbers and the layout; resolve.h plays the moves afterwards. */
#ifndef PT_FORMAT_PRINTED_MAIN_LINE_H
#define PT_FORMAT_PRINTED_MAIN_LINE_H

#include "format/printed/candidates.h"
#include "format/printed/result_words.h"

typedef struct pt_main_line {
    pt_numbered_move *entries; /* one for each ply, which is not always the order of the text */
    size_t plies, capacity;
    uint32_t first; /* the ply of the first move according to its number, from 0 */
    pt_result_words ending;
    pt_main_line_error error;
    pt_text error_place;
    bool failed; /* memory ran out */
} pt_main_line;

/* Finds the main line in TEXT, which starts with the game's first move or is empty. */
void pt_main_line_find(pt_text text, pt_main_line *line);
void pt_main_line_free(pt_main_line *line);

typedef struct pt_placed_move {
    pt_text text;
    size_t ply;
} pt_placed_move;

/* Returns the first PLIES moves sorted by their place in TEXT, followed by an empty move at the end
 * of TEXT. The caller frees the array. Returns NULL if memory ran out. */
pt_placed_move *pt_main_line_in_text_order(const pt_main_line *line, size_t plies, pt_text text);

#endif
