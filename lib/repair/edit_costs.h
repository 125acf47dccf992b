/* The error model of repair: the weights of the edit distance, including a confusion matrix for
 * OCR. A cost is about -10 * ln(probability), so an error that costs 23 more is ten times rarer. */
#ifndef PT_REPAIR_EDIT_COSTS_H
#define PT_REPAIR_EDIT_COSTS_H

#include <stdbool.h>
#include <stdint.h>

/* A shape is the one-byte code of a glyph: a Latin-1 character, or one of these values. In the
 * spelling of a move, "-" means any dash, "x" any capture sign, "+" any check sign, "#" any mate
 * sign, and "." any character that ends a move number. */
enum {
    PT_SHAPE_CASTLES = 1, /* a word such as "Castles" */
    PT_SHAPE_CASTLING_O,  /* an O of "O-O" in a spelling; it matches 0, O and o */
    PT_SHAPE_OTHER = 255,
    PT_SYMBOLS = 128 /* every shape in a spelling is below this */
};

/* The costs of errors in whole moves and words. */
enum {
    PT_COST_MISSING = 70,
    PT_COST_MISSING_REPLY = 30, /* a second missing move, if the numbers show the gap */
    PT_COST_DOUBLED = 50,

    PT_COST_SHIFTED = 30,
    PT_COST_STRAY_WORD = 50,
    PT_COST_STRAY_GLYPH = 20,
    PT_COST_NOTE_PASSED = 3,  /* a word in a note stays a comment */
    PT_COST_NOTE_READ = 20,   /* a word in a note is read as a move */
    PT_COST_WRONG_PIECE = 35, /* the other knight or rook is named */
    PT_COST_AMBIGUOUS = 15,   /* the move does not say which of the two moves */

    /* Errors come in bursts, as under an ink stain, so a move's cost above this counts half. */
    PT_COST_BURST = 120,
    /* A move is in doubt if another path costs at most this much more. */
    PT_COST_DOUBT = 25
};

typedef struct pt_edit_costs {
    /* Indexed by the correct shape, then the one in the text. */
    uint8_t substitution[PT_SYMBOLS][256];
    uint8_t deletion[PT_SYMBOLS];
    uint8_t insertion[256];
    int renumbered; /* the move numbers jump, and continue from there */
    int unmarked;   /* a check or capture that is written without its sign */
    int tolerance;  /* the highest average cost of a glyph that is still accepted */
    /* Replaces PT_COST_DOUBT for a move that was changed. It is larger, because the damage may be
     * of a kind that the confusion matrix does not know. */
    int doubt_if_changed;
} pt_edit_costs;

/* Sets the costs for a scan or for typed text. OCR confuses characters that look alike. A person
 * also writes the next file or rank, or counts from the wrong side of the board. */
void pt_edit_costs_init(pt_edit_costs *costs, bool is_scan);

/* Whether OCR often confuses A and B. */
bool pt_shapes_alike(const pt_edit_costs *costs, uint8_t a, uint8_t b);

#endif
