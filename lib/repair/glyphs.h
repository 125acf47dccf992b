/* The lexer of repair. It turns damaged text into an array of glyphs, which the search aligns with
 * moves. A glyph is one character, or a word that stands for one, such as "takes". Text that is
 * clearly not a move (comments, prose, NAGs, parentheses, results) goes into a separate list. */
#ifndef PT_REPAIR_GLYPHS_H
#define PT_REPAIR_GLYPHS_H

#include "notation/words.h"
#include "repair/edit_costs.h"

enum {
    PT_MAX_GLYPHS = 8000 /* in one line of play: about 600 moves in coordinate notation */
};

typedef struct pt_glyph {
    pt_text text;
    uint8_t shape;
    pt_gap gap;   /* before it: NONE, NARROW, or LINE, which also follows non-move text */
    bool in_note; /* it is in a word among prose */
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

/* A zeroed struct is empty. It can be reused. */
typedef struct pt_glyphs {
    pt_glyph *items;
    size_t count, capacity;
    pt_non_move *non_moves;
    size_t non_move_count, non_move_capacity;
    bool failed; /* memory ran out */
} pt_glyphs;

/* Tokenizes TEXT, which the glyphs point into. Stops when there are more than PT_MAX_GLYPHS. */
void pt_glyphs_read(pt_glyphs *glyphs, pt_text text, const pt_language *language, bool descriptive);
void pt_glyphs_free(pt_glyphs *glyphs);

/* Returns the shape of the letter or figurine for ROLE. */
uint8_t pt_role_shape(const pt_language *language, pt_role role);

/* Whether SHAPE is the letter of a piece other than the pawn. */
bool pt_is_piece_shape(const pt_language *language, uint8_t shape);

/* Whether a word starts at INDEX, or INDEX is past the last glyph. */
static inline bool pt_glyphs_word_starts(const pt_glyphs *glyphs, size_t index)
{
    return index >= glyphs->count || glyphs->items[index].gap != PT_GAP_NONE;
}

/* Returns the text of the glyphs from FIRST up to END. END must be greater than FIRST. */
static inline pt_text pt_glyphs_text(const pt_glyphs *glyphs, size_t first, size_t end)
{
    pt_text last = glyphs->items[end - 1].text;
    return pt_text_between(glyphs->items[first].text.data, last.data + last.size);
}

/* If the word at INDEX starts with an undamaged move number, returns it, and sets *END to the index
 * after its dot. Otherwise returns 0. */
unsigned pt_glyphs_number(const pt_glyphs *glyphs, size_t index, size_t *end);

/* If the words at INDEX repeat those just before it, ignoring move numbers, returns their size in
 * glyphs, up to MOST. Otherwise returns 0. */
size_t pt_glyphs_doubled(const pt_glyphs *glyphs, size_t index, size_t most);

#endif
