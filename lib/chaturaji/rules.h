/* The rules of chaturaji, the Indian dice chess for four players, as partie-rules(7) states them.
 * The board is a plain array, and shares no type with the games for two players in lib/rules. */
#ifndef PT_CHATURAJI_RULES_H
#define PT_CHATURAJI_RULES_H

#include "base/text.h"

/* In the order of play. */
typedef enum pt_army {
    PT_ARMY_RED,
    PT_ARMY_GREEN,
    PT_ARMY_YELLOW,
    PT_ARMY_BLACK,
    PT_ARMIES
} pt_army;

/* A kind's number is also the score for capturing it, and a throw that moves it. */
typedef enum pt_chaturaji_kind {
    PT_CHATURAJI_EMPTY,
    PT_CHATURAJI_PAWN,
    PT_CHATURAJI_BOAT,
    PT_CHATURAJI_HORSE,
    PT_CHATURAJI_ELEPHANT,
    PT_CHATURAJI_KING,
    PT_CHATURAJI_KINDS
} pt_chaturaji_kind;

enum {
    PT_CHATURAJI_ANY_THROW = 0, /* the throw in a game without dice */
    PT_CHATURAJI_MAX_THROW = 6,
    PT_CHATURAJI_MAX_DICE = 2,
    PT_CHATURAJI_MAX_DEPTH = 12,
    /* An army has at most four pawns, and one piece of each other kind. */
    PT_CHATURAJI_MAX_MOVES = 4 * 3 + 4 + 8 + 14 + 8
};

extern const char *const pt_army_names[PT_ARMIES];
extern const char *const pt_chaturaji_kind_names[PT_CHATURAJI_KINDS];

/* The letter of each kind. */
#define PT_CHATURAJI_LETTERS ".PBHEK"

typedef struct pt_chaturaji_piece {
    uint8_t kind; /* a pt_chaturaji_kind */
    uint8_t army; /* a pt_army */
} pt_chaturaji_piece;

/* Squares go from 0 for a1 and 1 for b1 to 63 for h8. All zeros is a lost throw. */
typedef struct pt_chaturaji_move {
    uint8_t from, to;
} pt_chaturaji_move;

typedef struct pt_chaturaji_moves {
    pt_chaturaji_move moves[PT_CHATURAJI_MAX_MOVES];
    size_t count;
} pt_chaturaji_moves;

typedef struct pt_chaturaji_position {
    pt_chaturaji_piece board[64];
    unsigned dice;  /* 0, 1 or 2 */
    uint64_t plies; /* the moves and lost throws so far, which tell whose turn it is */
    unsigned scores[PT_ARMIES];
    unsigned kings_taken[PT_ARMIES]; /* a bit for each army whose king this one has captured */
    pt_chaturaji_move last;
} pt_chaturaji_position;

/* The arguments for "%c%c". */
#define PT_CHATURAJI_SQUARE_ARG(square) 'a' + (square) % 8, '1' + (square) / 8

static inline bool pt_chaturaji_is_lost(pt_chaturaji_move move)
{
    return move.from == move.to;
}

pt_chaturaji_position pt_chaturaji_start(unsigned dice);

pt_army pt_chaturaji_turn(const pt_chaturaji_position *pos);

/* The round that the next ply belongs to, from 1, and whether it is the first ply of that round. */
uint64_t pt_chaturaji_round(const pt_chaturaji_position *pos);
bool pt_chaturaji_starts_round(const pt_chaturaji_position *pos);

bool pt_chaturaji_is_over(const pt_chaturaji_position *pos);

/* Whether no army has a higher score than ARMY. */
bool pt_chaturaji_leads(const pt_chaturaji_position *pos, pt_army army);

/* Whether a die of a game with DICE dice can show THROWN. */
bool pt_chaturaji_can_throw(unsigned dice, uint64_t thrown);

/* Whether THROWN, which may be PT_CHATURAJI_ANY_THROW, lets a piece of KIND move. */
bool pt_chaturaji_throw_moves(unsigned thrown, pt_chaturaji_kind kind);

/* A bitboard of the squares to which the piece on FROM can move, whatever the throw. */
uint64_t pt_chaturaji_targets(const pt_chaturaji_position *pos, unsigned from);

/* Lists the legal moves for THROWN in the order of their squares. A finished game has none. */
void pt_chaturaji_legal_moves(const pt_chaturaji_position *pos, unsigned thrown,
                              pt_chaturaji_moves *list);

/* Plays MOVE, which is legal or a lost throw, with its captures and promotions. */
void pt_chaturaji_play(pt_chaturaji_position *pos, pt_chaturaji_move move);

/* Counts the sequences of DEPTH plies in which every throw is the one that the player wants. An
 * army that cannot move at all loses its throw, which counts as a ply. */
uint64_t pt_chaturaji_perft(const pt_chaturaji_position *pos, unsigned depth);

#endif
