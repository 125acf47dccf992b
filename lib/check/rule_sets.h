/* Judges a game by FIDE's laws or by the historic rules of the 19th century. They differ in draws,
 * in the touch-move rule and in the penalty for an illegal move. partie-rules(7) compares them. */
#ifndef PT_CHECK_RULE_SETS_H
#define PT_CHECK_RULE_SETS_H

#include "game/game.h"
#include "notation/move_write.h"

typedef enum pt_rule_set {
    PT_RULES_FIDE,
    PT_RULES_HISTORIC
} pt_rule_set;

/* The values of --rules, in the order of pt_rule_set, with NULL at the end. */
extern const char *const pt_rule_set_names[];

typedef struct pt_verdict {
    pt_ending ending;
    pt_result result; /* the result that the ending forces, or PT_UNFINISHED */
    size_t ply;       /* the number of plies played when the ending occurs */
} pt_verdict;

/* Judges the last position of GAME's main line. RULES matters only for chess and Chess960. HISTORY
 * is scratch space. Fails only if memory runs out. */
pt_status pt_last_verdict(const pt_game *game, pt_rule_set rules, pt_history *history,
                          pt_verdict *verdict);

/* Like pt_last_verdict, for the first position from FIRST_PLY on that ends a game of chess by the
 * historic rules. */
pt_status pt_historic_verdict(const pt_game *game, size_t first_ply, pt_history *history,
                              pt_verdict *verdict);

/* The word for --status: the name of ENDING, or "check" if the game goes on and POS is a check. */
const char *pt_status_word(const pt_position *pos, pt_ending ending);

/* Lists the moves that the touch-move rule allows after the piece on SQUARE was touched. The list
 * is empty if the touch has no effect. */
void pt_touch_moves(const pt_position *pos, pt_square square, pt_rule_set rules,
                    pt_move_list *list);

/* Appends the historic penalty for an illegal move in POS, as part of a message. It appends nothing
 * if the game is over, or is not chess or Chess960. STYLE may be NULL. */
void pt_add_penalty(pt_buffer *out, const pt_position *pos, const pt_style *style);

#endif
