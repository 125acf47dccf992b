/* Detects the style of a damaged record from glyph statistics, before any move is tried: its
 * notation, its likely languages, and whether it is a scan or typed text. */
#ifndef PT_REPAIR_STYLE_H
#define PT_REPAIR_STYLE_H

#include "repair/glyphs.h"

typedef enum pt_move_form {
    PT_FORM_SHORT, /* Nf3 */
    PT_FORM_LONG,  /* Ng1-f3 */
    PT_FORM_DESCRIPTIVE
} pt_move_form;

typedef struct pt_text_style {
    const pt_language *language;
    pt_move_form form;
    bool is_scan;
    bool has_numbers, has_letters, has_dashes;
    bool has_null_moves;
} pt_text_style;

/* Tokenizes TEXT into GLYPHS with the piece letters of LANGUAGE, and returns its style. */
pt_text_style pt_text_style_detect(pt_glyphs *glyphs, pt_text text, const pt_language *language);

/* Lists in FOUND up to ROOM languages whose piece letters are most frequent in TEXT, and returns
 * their number, which is at least 1. No two have the same letters, and English is first if it is
 * among them. GLYPHS is scratch space. */
size_t pt_likely_languages(pt_glyphs *glyphs, pt_text text, const pt_language **found, size_t room);

#endif
