/* Reads (fen_read.c) and writes (fen_write.c) positions as FEN and EPD. */
#ifndef PT_NOTATION_FEN_H
#define PT_NOTATION_FEN_H

#include "base/buffer.h"
#include "base/status.h"
#include "rules/setup.h"

/* The number of bytes that TO must have room for in the functions below. */
#define PT_FEN_SIZE 192

typedef struct pt_fen {
    pt_position pos;
    unsigned repaired; /* the PT_SETUP_ errors that were repaired */
    unsigned omitted;  /* the PT_OMITS_ bits of the fields that the text does not have */
    pt_text rest;      /* what follows the position: the operations of an EPD */
} pt_fen;

/* Parses a FEN or an EPD. An EPD may give its counters as the operations hmvc and fmvn. The fields
 * after the board may be missing; White is then to move, unless Black is in check. No-break spaces
 * and typographic dashes count as plain ones. Castling rights may be in X-FEN or Shredder-FEN. If
 * VARIANT is PT_CHESS and only Chess960 can have those rights, the position is Chess960. In the
 * same way pockets make it crazyhouse, and check counts make it three-check. Fails with
 * PT_ERR_SYNTAX or PT_ERR_ILLEGAL. */
pt_status pt_fen_parse(pt_text text, pt_variant variant, pt_fen *fen, pt_error *error);

/* Parses only the first field of a FEN, and puts its pieces on POS, which must be empty. It does
 * not check that the position can be played. ERROR may be NULL. Fails with PT_ERR_SYNTAX. */
pt_status pt_fen_parse_board(pt_text text, pt_position *pos, pt_error *error);

/* Like pt_text_word, but no-break spaces and other typographic spaces separate words too. */
pt_text pt_fen_take_word(pt_text *rest);

/* Whether TEXT begins like a FEN, even one that is not valid. */
bool pt_looks_like_fen(pt_text text);

/* These write the en passant square only if the capture is legal, and the castling rights as in
 * X-FEN. Those that take TO write no NUL, and return the end of the text. */
char *pt_epd_format(char *to, const pt_position *pos);
char *pt_fen_format(char *to, const pt_position *pos);
void pt_add_epd(pt_buffer *out, const pt_position *pos);
void pt_add_fen(pt_buffer *out, const pt_position *pos);

/* Like pt_fen_format, for a FEN that will be read back as the start of a game. It also keeps an en
 * passant square that only a pinned pawn attacks, because the Polyglot key depends on it. */
char *pt_start_fen_format(char *to, const pt_position *pos);

/* Writes a line with the FEN, or else the EPD, for START and after each of the COUNT legal MOVES.
 * TO needs PT_FEN_SIZE bytes for each line. This is several times faster than pt_fen_format. */
char *pt_fen_lines_format(char *to, const pt_position *start, const pt_move *moves, size_t count,
                          bool counters);

#endif
