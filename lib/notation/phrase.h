/* One move as books print it: "S b 6 – c 4 :", "Thurm a1 nimmt d1", "K. Kt. to B's 3d. (ch.)".
 * It is read with no position and no language at hand, so that moves can be found in a page. */
#ifndef PT_NOTATION_PHRASE_H
#define PT_NOTATION_PHRASE_H

#include "notation/clue.h"

typedef enum pt_phrase_kind {
    PT_PHRASE_ALGEBRAIC = 1,
    PT_PHRASE_DESCRIPTIVE = 2,
    PT_PHRASE_NUMERIC = 4,
    PT_PHRASE_ANY = 7,
    PT_PHRASE_WRAPS = 8 /* no kind: in running text the end of a line is a mere space */
} pt_phrase_kind;

typedef enum pt_wing {
    PT_EITHER_WING,
    PT_QUEENS_WING,
    PT_KINGS_WING
} pt_wing;

typedef struct pt_phrase {
    pt_text text;
    pt_phrase_kind kind;
    pt_clue clue;                     /* a descriptive one has its squares as White sees them */
    pt_text piece, victim, promotion; /* algebraic: the letters, which the clue lacks */
    pt_wing wing, victim_wing;        /* where a knight, bishop or rook began */
    unsigned steps;                   /* of a pawn, or 0 */
    bool castles;                     /* on the clue's side, if it has one */
    bool is_quiet, interposes, en_passant, double_check;
    bool is_open; /* "beliebig", "K zieht": it is not meant to name one move */
} pt_phrase;

/* Takes the longest move of one of KINDS from the front of *TEXT, which is UTF-8. A gap between
 * columns or lines ends the move if it can end there. On failure *TEXT stays as it was. */
bool pt_phrase_take(pt_text *text, unsigned kinds, pt_phrase *phrase);

/* The men that began on the king's wing, as far as POS alone can tell. */
pt_bitboard pt_kings_men(const pt_position *pos);

/* Where KINGS_MEN stand after MOVE. */
pt_bitboard pt_kings_men_after(pt_bitboard kings_men, pt_move move);

/* A cost is what a reading must excuse: a check that is not marked, a false sign, a piece named by
 * where it stands and not by where it began. */
typedef struct pt_fits {
    pt_move_list list;
    uint8_t costs[PT_MAX_MOVES];
} pt_fits;

/* The clue of PHRASE for the side to move. False if LANGUAGE lacks one of its letters. */
bool pt_phrase_clue(const pt_phrase *phrase, const pt_language *language, pt_color turn,
                    pt_clue *clue);

/* Lists the legal moves that fit PHRASE. */
void pt_phrase_fits(const pt_phrase *phrase, const pt_language *language, const pt_position *pos,
                    pt_bitboard kings_men, pt_fits *fits);

/* Appends why no move fits, as a clause for a message. */
void pt_phrase_explain(const pt_phrase *phrase, const pt_language *language, const pt_position *pos,
                       pt_buffer *out);

#endif
