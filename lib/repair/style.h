/* How a record is written, as far as its glyphs show before any move is tried. */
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

/* Reads TEXT into GLYPHS as LANGUAGE has it, and finds its habits. */
pt_text_style pt_text_style_detect(pt_glyphs *glyphs, pt_text text, const pt_language *language);

/* Lists up to ROOM languages whose piece letters explain TEXT best, each with other letters, and
 * English first if it is among them. There is at least one. GLYPHS is scratch space. */
size_t pt_likely_languages(pt_glyphs *glyphs, pt_text text, const pt_language **found, size_t room);

#endif
