/* Flash cards for learning a repertoire. A card asks for one own move, EDGE. */
#ifndef PT_REPERTOIRE_CARDS_H
#define PT_REPERTOIRE_CARDS_H

#include "repertoire/graph.h"

/* These append the two sides of the card as plain text. The answer also names the other own moves
 * of the position, since they are right too. */
void pt_card_add_question(pt_buffer *out, const pt_repertoire_edge *edge);
void pt_card_add_answer(pt_buffer *out, const pt_repertoire_edge *edge);

/* The same as HTML. The front has a diagram, and the back has the comment on the move. */
void pt_card_add_html_front(pt_buffer *out, const pt_repertoire_edge *edge);
void pt_card_add_html_back(pt_buffer *out, const pt_repertoire_edge *edge);

/* Makes GAME a puzzle that starts from the position. Its solution is the move, and the other own
 * moves are variations. */
void pt_card_make_game(pt_game *game, const pt_repertoire_edge *edge);

#endif
