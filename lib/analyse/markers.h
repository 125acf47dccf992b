/* The markers by which a later run knows what an earlier one wrote, so that it replaces only that.
 * They are commands in comments, which chess programs keep but mostly do not show:
 *
 *     3... Nf6 $4 {[%eval #1] [%by partie blunder]} (3... g6 {[%eval -0.4] [%by partie line 2]}
 *     4. Qf3)
 *
 * A marker owns the [%eval] just before it. It also owns the NAG of the judgement that it names, or
 * the variation of that many plies which it starts. */
#ifndef PT_ANALYSE_MARKERS_H
#define PT_ANALYSE_MARKERS_H

#include "game/game.h"
#include "game/move_quality.h"

/* The NAG for ?!, ? or ??, or else 0. */
unsigned pt_judgement_nag(pt_judgement judgement);

/* These append the marker of a move, and that of a variation. */
void pt_add_move_marker(pt_buffer *out, pt_judgement judgement);
void pt_add_line_marker(pt_buffer *out, size_t plies);

/* Removes the first marker and its evaluation from COMMENT, which may become empty. Another program
 * may have joined it to the user's text. Returns the NAG that the marker owns, or 0. */
unsigned pt_remove_marker(pt_game *game, pt_annotation *comment);

/* Whether the annotation at INDEX starts a variation of ours to which the user has added nothing.
 */
bool pt_is_marked_line(const pt_game *game, size_t index);

#endif
