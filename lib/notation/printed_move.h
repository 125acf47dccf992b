/* Parses one move as books print it: "S b 6 – c 4 :", "Thurm a1 nimmt d1", "K. Kt. to B's 3d.
 * (ch.)". Parsing needs no position and no language, so it can be used to find the moves in a page.
 * Matching the result with the legal moves of a position is a second step. */
#ifndef PT_NOTATION_PRINTED_MOVE_H
#define PT_NOTATION_PRINTED_MOVE_H

#include "notation/printed_grammar.h"

/* Consumes the longest move in one of the notations KINDS from the front of *TEXT, which is UTF-8.
 * A gap between columns or lines ends the move if it is complete there. On failure *TEXT is
 * unchanged. */
bool pt_printed_move_take(pt_text *text, unsigned kinds, pt_printed_move *printed);

/* Guesses from POS alone which knights, bishops and rooks started on the kingside. Descriptive
 * notation calls them the king's (KR, KKt, KB) wherever they move. */
pt_bitboard pt_kingside_pieces(const pt_position *pos);

/* Returns the squares of those pieces, now on KINGSIDE, after MOVE. */
pt_bitboard pt_kingside_pieces_after(pt_bitboard kingside, pt_move move);

/* The legal moves that match a printed move. A cost counts the inaccuracies that the match assumes:
 * an unmarked check, a false sign, or a piece named by where it stands and not where it started. */
typedef struct pt_move_matches {
    pt_move_list list;
    uint8_t costs[PT_MAX_MOVES];
} pt_move_matches;

/* Makes the move spec of PRINTED for the side TURN. Returns false if LANGUAGE lacks one of its
 * letters. */
bool pt_printed_move_spec(const pt_printed_move *printed, const pt_language *language,
                          pt_color turn, pt_move_spec *spec);

/* Lists the legal moves that match PRINTED. */
void pt_printed_move_match(const pt_printed_move *printed, const pt_language *language,
                           const pt_position *pos, pt_bitboard kingside, pt_move_matches *matches);

/* Appends why no move matches, as a clause for a message. */
void pt_printed_move_explain(const pt_printed_move *printed, const pt_language *language,
                             const pt_position *pos, pt_buffer *out);

#endif
