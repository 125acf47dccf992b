/* Where FIDE's laws and the historic rules differ. partie-rules(7) sets them side by side. */
#ifndef PT_CHECK_RULE_SETS_H
#define PT_CHECK_RULE_SETS_H

#include "game/game.h"
#include "notation/move_write.h"

typedef enum pt_rule_set {
    PT_RULES_FIDE,
    PT_RULES_HISTORIC
} pt_rule_set;

/* The words of --rules, in that order, with NULL at the end. */
extern const char *const pt_rule_set_names[];

typedef struct pt_verdict {
    pt_ending ending;
    pt_result result; /* that the ending forces; PT_UNFINISHED if play may go on */
    size_t ply;       /* after which it holds */
} pt_verdict;

/* How the main line of GAME stands at its end. Shatranj has its own ends under either rules.
 * HISTORY is scratch space. Fails only for want of memory. */
pt_status pt_last_verdict(const pt_game *game, pt_rule_set rules, pt_history *history,
                          pt_verdict *verdict);

/* As pt_last_verdict, for the first position that ends a game of chess by the historic rules. */
pt_status pt_historic_verdict(const pt_game *game, size_t first_ply, pt_history *history,
                              pt_verdict *verdict);

/* The name of ENDING, which holds in POS, or "check" for a game that goes on with one. */
const char *pt_status_word(const pt_position *pos, pt_ending ending);

/* The moves to which touching the piece on SQUARE binds the mover. None if it binds to nothing. */
void pt_touch_moves(const pt_position *pos, pt_square square, pt_rule_set rules,
                    pt_move_list *list);

/* Appends, as a clause for a message, what the historic rules demand after an impossible move in
 * POS; nothing if the game is over, or is shatranj. STYLE may be NULL. */
void pt_add_penalty(pt_buffer *out, const pt_position *pos, const pt_style *style);

#endif
