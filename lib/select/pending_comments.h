/* Collects new comments for a game, as for --mark and --comment, and inserts them all in one pass.
 * Inserting them one at a time would move the annotations while a search is still reading them. */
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

/* Adds TEXT as a comment on the move of HIT in GAME. It will follow the comments that the move
 * already has. */
void pt_pending_comments_add(pt_pending_comments *pending, const pt_game *game, pt_hit hit,
                             pt_text text);

/* For each main-line ply from FIRST to LAST, adds a comment with the values of COLUMNS, separated
 * by commas. GAME must be the evaluator's game. A ply where all values are missing gets no
 * comment. */
void pt_pending_comments_add_values(pt_pending_comments *pending, const pt_game *game,
                                    const pt_columns *columns, pt_evaluator *evaluator,
                                    size_t first, size_t last);

/* Inserts the comments into GAME and empties PENDING. Sets game->failed if memory ran out. */
void pt_pending_comments_apply(pt_pending_comments *pending, pt_game *game);

void pt_pending_comments_free(pt_pending_comments *pending);

#endif
