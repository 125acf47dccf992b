/* The verbs that give the result of a game, such as "resigns", from data/move_words.tsv. */
#ifndef PT_NOTATION_RESULT_VERBS_H
#define PT_NOTATION_RESULT_VERBS_H

#include <stdbool.h>

typedef enum pt_result_words_kind {
    PT_SAYS_NOTHING,
    PT_SAYS_SCORE,
    PT_SAYS_DRAW,
    PT_SAYS_WINS,
    PT_SAYS_LOSES
} pt_result_words_kind;

typedef struct pt_result_verb {
    pt_result_words_kind kind;
    bool is_final;         /* it ends a game by itself, while "wins" may be in a note */
    const char *words;     /* a list for pt_word_in_list */
    const char *followers; /* the words that may come next in the clause; NULL for any */
} pt_result_verb;

/* The first row is for resigning. The last has NULL words. */
extern const pt_result_verb pt_result_verbs[];

#endif
