/* Aligns a move and its number with the text at an offset, by weighted edit distance
 * (Wagner-Fischer). The alignment is semi-global: its end in the text is free, so that the search
 * can decide where one move ends and the next begins. */
#ifndef PT_REPAIR_EDIT_DISTANCE_H
#define PT_REPAIR_EDIT_DISTANCE_H

#include "repair/spellings.h"

enum {
    PT_ALIGN_WINDOW = 18, /* the most glyphs that a move and its number can cover */
    PT_ALIGNMENTS = 3
};

typedef struct pt_alignment {
    int16_t cost;
    uint8_t size;        /* in glyphs; 0 means that there is no alignment */
    uint8_t number_size; /* how many of them are the number */
    bool is_exact;       /* the move itself has no error */
} pt_alignment;

typedef struct pt_aligner pt_aligner;

/* Returns NULL if memory ran out. Release the aligner with free(). */
pt_aligner *pt_aligner_new(void);

/* Starts on a text. GLYPHS and STYLE are borrowed. Returns the costs for that style. */
const pt_edit_costs *pt_aligner_start(pt_aligner *aligner, const pt_glyphs *glyphs,
                                      const pt_text_style *style);

/* Moves the window to the glyph at OFFSET. */
void pt_aligner_seek(pt_aligner *aligner, size_t offset);

/* Returns the PT_ALIGNMENTS best alignments of a move, each with a different end. They are valid
 * until the next call. SLOT is 2 * the move number, plus 1 in the right column. Adds the number of
 * spellings that were compared to *WORK. */
const pt_alignment *pt_align_move(pt_aligner *aligner, pt_move_facts facts, unsigned slot,
                                  uint64_t *work);

#endif
