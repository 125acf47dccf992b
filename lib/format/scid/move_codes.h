/* How Scid stores a move. The high four bits of its byte are the place of the piece in its side's
 * piece list. The low four bits are a code, whose meaning depends on the role of that piece. */
#ifndef PT_FORMAT_SCID_MOVE_CODES_H
#define PT_FORMAT_SCID_MOVE_CODES_H

#include "base/buffer.h"
#include "rules/position.h"

/* The king is always first in the list. It has only eight steps, so its other bytes are free. */
enum {
    PT_SCID_NULL_MOVE = 0,
    PT_SCID_CASTLE_LONG = 9,
    PT_SCID_CASTLE_SHORT,
    PT_SCID_NAG,     /* the next byte is its number */
    PT_SCID_COMMENT, /* the text comes after the end of the moves */
    PT_SCID_VARIATION_START,
    PT_SCID_VARIATION_END,
    PT_SCID_GAME_END
};

static inline bool pt_scid_is_marker(unsigned byte)
{
    return byte >= PT_SCID_NAG && byte <= PT_SCID_GAME_END;
}

enum {
    PT_SCID_MAX_PIECES = 16,
    PT_SCID_CODES = 16
};

typedef struct pt_scid_pieces {
    uint8_t squares[2][PT_SCID_MAX_PIECES]; /* by colour */
    uint8_t counts[2];
    uint8_t places[64]; /* by square; meaningless for an empty one */
} pt_scid_pieces;

/* A position together with its piece lists. */
typedef struct pt_scid_board {
    pt_position pos;
    pt_scid_pieces pieces;
} pt_scid_board;

/* The lists have another order if START is stored as a FEN. Returns false if a side has no king, or
 * too many pieces. */
bool pt_scid_board_start(pt_scid_board *board, const pt_position *start, bool has_fen);

/* What a code means: the target square is OFFSET + PER_FILE * file + PER_RANK * rank, with the file
 * and the rank of the origin. */
typedef struct pt_scid_step {
    int8_t offset, per_file, per_rank;
    uint8_t promotion;
} pt_scid_step;

/* By role. The row PT_NO_ROLE is for Black's pawns. */
extern const pt_scid_step pt_scid_steps[PT_ROLES][PT_SCID_CODES]
    __attribute__((visibility("hidden")));

PT_HOT_INLINE const pt_scid_step *pt_scid_steps_of(pt_color color, pt_role role)
{
    return pt_scid_steps[role - (color & (role == PT_PAWN))];
}

/* The result is 64 or more if the step leaves the board. It may also wrap round an edge. */
PT_HOT_INLINE pt_square pt_scid_target(const pt_scid_step *step, pt_square from)
{
    return (pt_square)(step->offset + step->per_file * (int)pt_file_of(from) +
                       step->per_rank * (int)pt_rank_of(from));
}

/* A queen has the codes of a rook. For a diagonal move, her code leads to her own square, and a
 * second byte has this number plus the target. */
enum {
    PT_SCID_SECOND_BYTE = 64
};

PT_HOT_INLINE void pt_scid_put_piece(pt_scid_pieces *pieces, pt_color color, unsigned place,
                                     pt_square square)
{
    pieces->squares[color][place] = (uint8_t)square;
    pieces->places[square] = (uint8_t)place;
}

/* Removes the piece of COLOR on SQUARE, and gives its place to the last of the list. */
PT_HOT_INLINE void pt_scid_take_piece(pt_scid_pieces *pieces, pt_color color, pt_square square)
{
    unsigned last = --pieces->counts[color] & (PT_SCID_MAX_PIECES - 1U);
    pt_scid_put_piece(pieces, color, pieces->places[square], pieces->squares[color][last]);
}

/* Plays MOVE, which is legal. */
void pt_scid_play(pt_scid_board *board, pt_move move);

/* Takes one move from *BYTES, which is not empty and does not start with a marker. Returns
 * PT_NO_MOVE if that is no legal move. */
pt_move pt_scid_take_move(const pt_scid_board *board, pt_text *bytes);

/* Appends MOVE, which is legal in chess. */
void pt_scid_write_move(pt_buffer *out, const pt_scid_board *board, pt_move move);

#endif
