/* Comments that are gathered while a game is looked at, and then put into it all at once. */
#ifndef PT_SELECT_PENDING_COMMENTS_H
#define PT_SELECT_PENDING_COMMENTS_H

#include "select/columns.h"
#include "select/selection.h"

/* All zeros is empty. It can be used for one game after another. */
typedef struct pt_pending_comments {
    struct pt_pending_comment *items;
    size_t count, capacity;
    pt_buffer texts;
} pt_pending_comments;

/* Notes TEXT for the move of HIT in GAME, to follow the comments that it has. */
void pt_pending_comments_add(pt_pending_comments *pending, const pt_game *game, pt_hit hit,
                             pt_text text);

/* Notes the values of COLUMNS, parted by commas, for the main-line plies FIRST to LAST of the
 * evaluator's GAME. A ply where all are missing gets nothing. */
void pt_pending_comments_add_values(pt_pending_comments *pending, const pt_game *game,
                                    const pt_columns *columns, pt_evaluator *evaluator,
                                    size_t first, size_t last);

/* Puts them into GAME, which fails if memory has run out, and empties PENDING. */
void pt_pending_comments_apply(pt_pending_comments *pending, pt_game *game);

void pt_pending_comments_free(pt_pending_comments *pending);

#endif
