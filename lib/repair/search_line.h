/* One line of play: from its text to the best reading of it. */
#ifndef PT_REPAIR_SEARCH_LINE_H
#define PT_REPAIR_SEARCH_LINE_H

#include "repair/best_path.h"

/* All zeros is empty. It can be used for one text after another. */
typedef struct pt_damaged_line {
    pt_text text;
    pt_position start;
    pt_glyphs glyphs;
    pt_text_style style;
    pt_best_path path;
} pt_damaged_line;

/* Reads a game's main line. LANGUAGE NULL has it found. Text of more than PT_MAX_GLYPHS gets an
 * empty reading that is not whole. False if memory ran out. */
bool pt_search_main_line(pt_damaged_line *line, pt_beam_search *search, const pt_language *language,
                         bool is_fragment);

/* Reads a variation of a game that has HABITS. Mending it takes one of *ATTEMPTS; with none left,
 * only a sound one is read whole. */
bool pt_search_variation(pt_damaged_line *line, pt_beam_search *search, const pt_text_style *habits,
                         unsigned *attempts);

void pt_damaged_line_free(pt_damaged_line *line);

#endif
