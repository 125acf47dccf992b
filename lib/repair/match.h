/* How well a move, with its number, fits the text at some place: a weighted edit distance whose
 * far end is open, so that where one move stops and the next begins is left to the search. */
#ifndef PT_REPAIR_MATCH_H
#define PT_REPAIR_MATCH_H

#include "repair/spellings.h"

enum {
    PT_MATCH_REACH = 18, /* the most glyphs that a move and its number can take */
    PT_MATCH_ENDS = 3
};

typedef struct pt_fit {
    int16_t cost;
    uint8_t size;  /* in glyphs; 0: there is no such fit */
    uint8_t lead;  /* how many of them are the number */
    bool is_exact; /* the rest spell the move rightly */
} pt_fit;

typedef struct pt_matcher pt_matcher;

/* NULL if memory ran out. */
pt_matcher *pt_matcher_new(void);
void pt_matcher_free(pt_matcher *matcher);

/* Starts on a text. GLYPHS and HABITS are borrowed. Returns the costs that suit it. */
const pt_costs *pt_matcher_start(pt_matcher *matcher, const pt_glyphs *glyphs,
                                 const pt_habits *habits);

/* Goes to the glyph at OFFSET. */
void pt_matcher_seek(pt_matcher *matcher, size_t offset);

/* The PT_MATCH_ENDS best fits of a move in SLOT, which is twice its number, and 1 more in the
 * right column. They are valid until the next call.
 * Adds the number of spellings that it had to compare to *WORK. */
const pt_fit *pt_match(pt_matcher *matcher, pt_move_facts facts, unsigned slot, uint64_t *work);

#endif
