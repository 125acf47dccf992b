/* Damaged text as a row of glyphs, with all that is plainly no move set aside. */
#ifndef PT_REPAIR_GLYPHS_H
#define PT_REPAIR_GLYPHS_H

#include "notation/words.h"
#include "repair/edit_costs.h"

enum {
    PT_MAX_GLYPHS = 8000 /* of one line of play: some 600 moves in coordinate notation */
};

typedef struct pt_glyph {
    pt_text text;
    uint8_t shape;
    pt_gap gap;   /* before it: none, narrow, or that of a line, which an aside makes too */
    bool in_note; /* its word stands among prose */
} pt_glyph;

typedef enum pt_non_move_kind {
    PT_NON_MOVE_COMMENT,
    PT_NON_MOVE_PROSE,
    PT_NON_MOVE_NAG,
    PT_NON_MOVE_PARENTHESIS,
    PT_NON_MOVE_RESULT
} pt_non_move_kind;

typedef struct pt_non_move {
    pt_non_move_kind kind;
    pt_text text; /* with its parentheses, but without braces */
    unsigned nag;
} pt_non_move;

/* All zeros is empty. It can be used for one text after another. */
typedef struct pt_glyphs {
    pt_glyph *items;
    size_t count, capacity;
    pt_non_move *non_moves;
    size_t non_move_count, non_move_capacity;
    bool failed; /* memory ran out */
} pt_glyphs;

/* Reads TEXT, which is borrowed, and stops soon after PT_MAX_GLYPHS. */
void pt_glyphs_read(pt_glyphs *glyphs, pt_text text, const pt_language *language, bool descriptive);
void pt_glyphs_free(pt_glyphs *glyphs);

/* The shape of ROLE's letter, and of its figurine. */
uint8_t pt_role_shape(const pt_language *language, pt_role role);

/* Whether a word starts at INDEX, or that is the end. */
static inline bool pt_glyphs_word_starts(const pt_glyphs *glyphs, size_t index)
{
    return index >= glyphs->count || glyphs->items[index].gap != PT_GAP_NONE;
}

/* The text of the glyphs from FIRST up to END, which is greater. */
static inline pt_text pt_glyphs_text(const pt_glyphs *glyphs, size_t first, size_t end)
{
    pt_text last = glyphs->items[end - 1].text;
    return pt_text_between(glyphs->items[first].text.data, last.data + last.size);
}

/* The undamaged move number that starts a word at INDEX, or 0. *END gets the index past its dot. */
unsigned pt_glyphs_number(const pt_glyphs *glyphs, size_t index, size_t *end);

/* The size of the words at INDEX, at most MOST glyphs, that repeat those just before it, move
 * numbers aside; or 0. */
size_t pt_glyphs_doubled(const pt_glyphs *glyphs, size_t index, size_t most);

#endif
