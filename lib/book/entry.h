/* The 16-byte entry of a Polyglot opening book, and its encoding of positions and moves. */
#ifndef PT_BOOK_ENTRY_H
#define PT_BOOK_ENTRY_H

#include "base/buffer.h"
#include "rules/zobrist.h"

#define PT_BOOK_ENTRY_SIZE 16

typedef struct pt_book_entry {
    uint64_t key;
    uint16_t move; /* a code from pt_book_move_code */
    uint16_t weight;
    uint32_t learn;
} pt_book_entry;

/* The Zobrist key of POS in a book, given what pt_polyglot_key_from needs. The format tells
 * variants apart by XORing a small number into the key. */
static inline uint64_t pt_book_key_from(uint64_t key, const pt_position *pos)
{
    return pt_polyglot_key_from(key, pos) ^ pt_variants[pos->variant].book_key_xor;
}

static inline uint64_t pt_book_key(const pt_position *pos)
{
    return pt_book_key_from(pt_placement_key(pos) ^ pt_polyglot_castling_key(pos), pos);
}

/* A move code has the target square in bits 0-5, the origin in bits 6-11 and the promotion above.
 * Castling is written as the king taking its rook. */
static inline uint16_t pt_book_move_code(pt_move move)
{
    unsigned promotion = pt_move_promotion(move);
    return (uint16_t)(pt_move_to(move) | pt_move_from(move) << 6 |
                      (promotion ? promotion - PT_PAWN : 0) << 12);
}

/* The legal move of POS that CODE names, or PT_NO_MOVE. */
pt_move pt_book_move(const pt_position *pos, uint16_t code);

/* Writes CODE like a UCI move, legal or not, at TO (5 bytes). Returns the end of the text. */
char *pt_book_format_code(char *to, uint16_t code);

pt_book_entry pt_book_entry_load(const char bytes[PT_BOOK_ENTRY_SIZE]);
void pt_book_entry_add(pt_buffer *out, pt_book_entry entry);

#endif
