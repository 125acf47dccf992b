/* How well a move, with its number, fits the text at some place: a weighted edit distance whose
 * far end is open, so that where one move stops and the next begins is left to the search. */
#ifndef PT_REPAIR_EDIT_DISTANCE_H
#define PT_REPAIR_EDIT_DISTANCE_H

#include "repair/spellings.h"

enum {
    PT_ALIGN_WINDOW = 18, /* the most glyphs that a move and its number can take */
    PT_ALIGNMENTS = 3
};

typedef struct pt_alignment {
    int16_t cost;
    uint8_t size;        /* in glyphs; 0: there is no such fit */
    uint8_t number_size; /* how many of them are the number */
    bool is_exact;       /* the rest spell the move rightly */
} pt_alignment;

typedef struct pt_aligner pt_aligner;

/* NULL if memory ran out. */
pt_aligner *pt_aligner_new(void);
void pt_aligner_free(pt_aligner *matcher);

/* Starts on a text. GLYPHS and HABITS are borrowed. Returns the costs that suit it. */
const pt_edit_costs *pt_aligner_start(pt_aligner *matcher, const pt_glyphs *glyphs,
                                      const pt_text_style *habits);

/* Goes to the glyph at OFFSET. */
void pt_aligner_seek(pt_aligner *matcher, size_t offset);

/* The PT_ALIGNMENTS best fits of a move in SLOT, which is twice its number, and 1 more in the
 * right column. They are valid until the next call.
 * Adds the number of spellings that it had to compare to *WORK. */
const pt_alignment *pt_align_move(pt_aligner *matcher, pt_move_facts facts, unsigned slot,
                                  uint64_t *work);

#endif
