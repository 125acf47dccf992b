/* Suggests the right name for a mistyped one ("did you mean"), by Damerau-Levenshtein distance. */
#ifndef PT_BASE_SUGGEST_H
#define PT_BASE_SUGGEST_H

#include "base/text.h"

/* Set TYPED alone, offer each name to pt_suggest(), then read BEST. */
typedef struct pt_suggestion {
    pt_text typed;
    const char *best; /* NULL while no name is close enough to be worth saying */
    size_t cost;
} pt_suggestion;

/* Makes NAME the best if it is close to what was typed, or begins with it, and no name offered
 * before was as close. NAME is borrowed. */
void pt_suggest(pt_suggestion *suggestion, const char *name);

enum {
    PT_EDIT_MAX_SIZE = 64
};

/* The fewest bytes to insert, delete, replace or swap with a neighbour to turn A into B, ignoring
 * ASCII case. SIZE_MAX if either is longer than PT_EDIT_MAX_SIZE. */
size_t pt_edit_distance(pt_text a, pt_text b);

#endif
