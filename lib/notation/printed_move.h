/* One move as books print it: "S b 6 – c 4 :", "Thurm a1 nimmt d1", "K. Kt. to B's 3d. (ch.)".
 * It is read with no position and no language at hand, so that moves can be found in a page. */
#ifndef PT_NOTATION_PRINTED_MOVE_H
#define PT_NOTATION_PRINTED_MOVE_H

#include "notation/move_spec.h"

typedef enum pt_printed_notation {
    PT_PRINTED_ALGEBRAIC = 1,
    PT_PRINTED_DESCRIPTIVE = 2,
    PT_PRINTED_NUMERIC = 4,
    PT_PRINTED_ANY = 7,
    PT_PRINTED_WRAPS = 8 /* no kind: in running text the end of a line is a mere space */
} pt_printed_notation;

typedef enum pt_wing {
    PT_EITHER_WING,
    PT_QUEENSIDE_WING,
    PT_KINGSIDE_WING
} pt_wing;

typedef struct pt_printed_move {
    pt_text text;
    pt_printed_notation kind;
    pt_move_spec spec;                /* a descriptive one has its squares as White sees them */
    pt_text piece, victim, promotion; /* algebraic: the letters, which the clue lacks */
    pt_wing wing, victim_wing;        /* where a knight, bishop or rook began */
    unsigned steps;                   /* of a pawn, or 0 */
    bool castles;                     /* on the clue's side, if it has one */
    bool is_quiet, interposes, en_passant, double_check;
    bool is_open; /* "beliebig", "K zieht": it is not meant to name one move */
} pt_printed_move;

/* Takes the longest move of one of KINDS from the front of *TEXT, which is UTF-8. A gap between
 * columns or lines ends the move if it can end there. On failure *TEXT stays as it was. */
bool pt_printed_move_take(pt_text *text, unsigned kinds, pt_printed_move *phrase);

/* The men that began on the king's wing, as far as POS alone can tell. */
pt_bitboard pt_kingside_pieces(const pt_position *pos);

/* Where KINGS_MEN stand after MOVE. */
pt_bitboard pt_kingside_pieces_after(pt_bitboard kings_men, pt_move move);

/* A cost is what a reading must excuse: a check that is not marked, a false sign, a piece named by
 * where it stands and not by where it began. */
typedef struct pt_move_matches {
    pt_move_list list;
    uint8_t costs[PT_MAX_MOVES];
} pt_move_matches;

/* The clue of PHRASE for the side to move. False if LANGUAGE lacks one of its letters. */
bool pt_printed_move_spec(const pt_printed_move *phrase, const pt_language *language, pt_color turn,
                          pt_move_spec *clue);

/* Lists the legal moves that fit PHRASE. */
void pt_printed_move_match(const pt_printed_move *phrase, const pt_language *language,
                           const pt_position *pos, pt_bitboard kings_men, pt_move_matches *fits);

/* Appends why no move fits, as a clause for a message. */
void pt_printed_move_explain(const pt_printed_move *phrase, const pt_language *language,
                             const pt_position *pos, pt_buffer *out);

#endif
