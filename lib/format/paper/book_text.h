/* Turns tags and comments into the text that a reader of a book or a worksheet sees. */
#ifndef PT_FORMAT_PAPER_BOOK_TEXT_H
#define PT_FORMAT_PAPER_BOOK_TEXT_H

#include "game/game.h"

/* Appends PART, unless it is a placeholder such as "?". If OUT has text, SEPARATOR comes first. */
void pt_add_known_part(pt_buffer *out, const char *separator, pt_text part);

/* Appends where and when GAME was played, as parts separated by commas: "Casual, London, 1851". */
void pt_add_occasion(pt_buffer *out, const pt_game *game);

/* Returns COMMENT without commands such as [%clk 0:01:00], and without a request for a diagram. The
 * text may be stored in GAME's arena. */
pt_text pt_comment_prose(pt_game *game, pt_text comment);

/* Whether NOTE is a NAG or a comment by which an annotator asks for a diagram. */
bool pt_asks_for_diagram(const pt_annotation *note);

#endif
