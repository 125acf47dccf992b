/* What it costs to read one thing as another. A cost is roughly the improbability of a fault in
 * tenths of its natural logarithm: 23 more is ten times rarer. */
#ifndef PT_REPAIR_EDIT_COSTS_H
#define PT_REPAIR_EDIT_COSTS_H

#include <stdbool.h>
#include <stdint.h>

/* A shape is a character of Latin-1 or one of these. In a spelling, "-" is any dash, "x" any sign
 * of capture, "+" of check, "#" of mate, and "." whatever closes a move number. */
enum {
    PT_SHAPE_CASTLES = 1, /* a word for it */
    PT_SHAPE_CASTLING_O,  /* of O-O, in a spelling */
    PT_SHAPE_OTHER = 255,
    PT_SYMBOLS = 128 /* the shapes that a spelling can have are below this */
};

/* Faults of whole moves. */
enum {
    PT_COST_MISSING = 70,
    PT_COST_MISSING_REPLY = 30, /* where the numbers show that both sides' moves are lost */
    PT_COST_DOUBLED = 50,

    PT_COST_SHIFTED = 30,
    PT_COST_STRAY_WORD = 50,
    PT_COST_STRAY_GLYPH = 20,
    PT_COST_NOTE_PASSED = 3,  /* a word among prose is left as prose */
    PT_COST_NOTE_READ = 20,   /* or is read as a move */
    PT_COST_WRONG_PIECE = 35, /* the other knight or rook is named */
    PT_COST_AMBIGUOUS = 15,   /* neither is */

    /* Faults come in clusters, so past this much in one move each counts half. */
    PT_COST_BURST = 120,
    /* The text does not decide between readings that differ by no more than this. */
    PT_COST_DOUBT = 25
};

typedef struct pt_edit_costs {
    uint8_t substitution[PT_SYMBOLS][256]; /* by what was meant, and the shape that stands there */
    uint8_t deletion[PT_SYMBOLS];
    uint8_t insertion[256];
    int renumbered; /* the numbers jump, and go on from there */
    int unmarked;   /* a check or capture that is written without its sign */
    int tolerance;  /* the mean cost of a glyph, above which text is no record of these moves */
    /* Wider than PT_COST_DOUBT, for a move that is damaged anyway, perhaps as no table knows. */
    int doubt_if_changed;
} pt_edit_costs;

/* A scanner confuses what looks alike. A hand also slips to the next square, or counts from the
 * wrong side of the board. */
void pt_edit_costs_init(pt_edit_costs *costs, bool is_scan);

/* Whether a scanner may put out both A and B for one sign. */
bool pt_shapes_alike(const pt_edit_costs *costs, uint8_t a, uint8_t b);

#endif
