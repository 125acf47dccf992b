/* Repairs one line of play, a main line or a variation: detects its style and language, runs the
 * beam search, and extracts the best path. */
#ifndef PT_REPAIR_SEARCH_LINE_H
#define PT_REPAIR_SEARCH_LINE_H

#include "repair/best_path.h"

/* A zeroed struct is empty. The caller sets TEXT and START before each search. */
typedef struct pt_damaged_line {
    pt_text text;
    pt_position start;
    pt_glyphs glyphs;
    pt_text_style style;
    pt_best_path path;
} pt_damaged_line;

/* Searches a main line. A NULL LANGUAGE is detected. IS_FRAGMENT allows any first move number. Text
 * with more than PT_MAX_GLYPHS gets an empty path that is not whole. Returns false if memory ran
 * out. */
bool pt_search_main_line(pt_damaged_line *line, pt_beam_search *search, const pt_language *language,
                         bool is_fragment);

/* Searches a variation of a game that has STYLE. A damaged variation uses up one of *ATTEMPTS. If
 * none is left, its path is not whole. Returns false if memory ran out. */
bool pt_search_variation(pt_damaged_line *line, pt_beam_search *search, const pt_text_style *style,
                         unsigned *attempts);

void pt_damaged_line_free(pt_damaged_line *line);

#endif
