/* Positions as FEN and EPD. */
#ifndef PT_NOTATION_FEN_H
#define PT_NOTATION_FEN_H

#include "base/buffer.h"
#include "base/status.h"
#include "rules/setup.h"

/* The room that TO must have for a FEN. */
#define PT_FEN_SIZE 128

typedef struct pt_fen {
    pt_position pos;
    unsigned repaired; /* the PT_SETUP_ faults whose claims were dropped */
    unsigned omitted;  /* the PT_OMITS_ bits of the fields that the text does not have */
    pt_text rest;      /* what follows the position: the operations of an EPD */
} pt_fen;

/* Reads a FEN or an EPD, whose counters may be its hmvc and fmvn. Fields after the board may be
 * missing; White is then to move, unless Black is in check. No-break spaces and typographic dashes
 * count as plain ones. Castling rights are X-FEN or Shredder-FEN; those that only Chess960 can have
 * turn PT_CHESS into that. Fails with PT_ERR_SYNTAX or PT_ERR_ILLEGAL. */
pt_status pt_fen_parse(pt_text text, pt_variant variant, pt_fen *fen, pt_error *error);

/* Parses only the first field of a FEN, and puts its pieces on POS, which must be empty. It does
 * not check that the position can be played. ERROR may be NULL. Fails with PT_ERR_SYNTAX. */
pt_status pt_fen_parse_board(pt_text text, pt_position *pos, pt_error *error);

/* As pt_text_word, but no-break and other typographic spaces separate words too. */
pt_text pt_fen_take_word(pt_text *rest);

/* Whether TEXT begins like a FEN, sound or not. */
bool pt_looks_like_fen(pt_text text);

/* An en passant square is written only if a capture is legal, and castling rights as in X-FEN. */
char *pt_epd_format(char *to, const pt_position *pos);
char *pt_fen_format(char *to, const pt_position *pos);
void pt_add_epd(pt_buffer *out, const pt_position *pos);
void pt_add_fen(pt_buffer *out, const pt_position *pos);

/* As pt_fen_format, for a FEN that is read back as the start of a game. It also keeps an en passant
 * square that only a pinned pawn attacks, because the Polyglot key depends on that. */
char *pt_start_fen_format(char *to, const pt_position *pos);

/* Spells the positions of a line faster, as it keeps the text of the ranks that a move leaves. */
typedef struct pt_fen_writer {
    pt_position pos;
    uint64_t letters[8]; /* a byte a square, 0 where it is empty */
    uint64_t ranks[8];   /* their text */
    uint8_t sizes[8];
    char rights[8];
    uint8_t rights_size;
} pt_fen_writer;

void pt_fen_writer_start(pt_fen_writer *writer, const pt_position *pos);
void pt_fen_writer_play(pt_fen_writer *writer, pt_move move);
char *pt_fen_writer_format(char *to, const pt_fen_writer *writer, bool counters);

#endif
