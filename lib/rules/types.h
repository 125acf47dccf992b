/* The basic types of chess: colours, roles, squares, bitboards, moves, results and endings. */
#ifndef PT_RULES_TYPES_H
#define PT_RULES_TYPES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum pt_color {
    PT_WHITE,
    PT_BLACK
} pt_color;

/* A role is a piece type, without its colour. In shatranj, PT_BISHOP is the alfil and PT_QUEEN is
 * the fers. */
typedef enum pt_role {
    PT_NO_ROLE,
    PT_PAWN,
    PT_KNIGHT,
    PT_BISHOP,
    PT_ROOK,
    PT_QUEEN,
    PT_KING,
    PT_ROLES
} pt_role;

/* a1 is 0, b1 is 1 and h8 is 63. Files and ranks count from 0. */
typedef unsigned pt_square;
#define PT_NO_SQUARE 64U

/* Bit N stands for square N. */
typedef uint64_t pt_bitboard;
#define PT_ALL_SQUARES UINT64_MAX
#define PT_FILE_A UINT64_C(0x0101010101010101)
#define PT_FILE_H (PT_FILE_A << 7)
#define PT_BACK_RANKS UINT64_C(0xff000000000000ff)
#define PT_DARK_SQUARES UINT64_C(0xaa55aa55aa55aa55)

static inline pt_color pt_opponent(pt_color color)
{
    return (pt_color)(color ^ 1U);
}

static inline pt_square pt_square_at(unsigned file, unsigned rank)
{
    return rank * 8 + file;
}

static inline unsigned pt_file_of(pt_square square)
{
    return square & 7;
}

static inline unsigned pt_rank_of(pt_square square)
{
    return square >> 3;
}

static inline pt_bitboard pt_bit(pt_square square)
{
    return UINT64_C(1) << (square & 63);
}

static inline pt_bitboard pt_file_squares(unsigned file)
{
    return PT_FILE_A << file;
}

static inline pt_bitboard pt_rank_squares(unsigned rank)
{
    return UINT64_C(0xff) << (8 * rank);
}

/* The squares of RANK as COLOR sees it: rank 0 is COLOR's back rank. */
static inline pt_bitboard pt_relative_rank(pt_color color, unsigned rank)
{
    return pt_rank_squares(rank ^ (7 * color));
}

/* The lowest square of SET. For an empty set it returns h8, so that damaged input cannot index
 * outside a table. */
static inline pt_square pt_lsb(pt_bitboard set)
{
    return (pt_square)__builtin_ctzll(set | UINT64_C(1) << 63);
}

static inline pt_square pt_msb(pt_bitboard set)
{
    return 63 - (pt_square)__builtin_clzll(set | 1);
}

static inline pt_square pt_pop_lsb(pt_bitboard *set)
{
    pt_square square = pt_lsb(*set);
    *set &= *set - 1;
    return square;
}

static inline bool pt_more_than_one(pt_bitboard set)
{
    return (set & (set - 1)) != 0;
}

/* This is written out because the builtin is a library call unless the build targets a recent
 * CPU. */
static inline unsigned pt_popcount(pt_bitboard set)
{
    set -= (set >> 1) & UINT64_C(0x5555555555555555);
    set = (set & UINT64_C(0x3333333333333333)) + ((set >> 2) & UINT64_C(0x3333333333333333));
    return (unsigned)((((set + (set >> 4)) & UINT64_C(0x0f0f0f0f0f0f0f0f)) * PT_FILE_A) >> 56);
}

/* A move has its origin in bits 0-5, its target in bits 6-11 and its kind in bits 12-15. Castling
 * is stored as a move from the king's square to the rook's. A drop has its target as its origin. */
typedef uint16_t pt_move;

/* The kinds of move. The kind of a promotion is the new role, from PT_KNIGHT to PT_QUEEN. */
enum {
    PT_MOVE_NORMAL = 0,
    PT_MOVE_CASTLE = 1,
    PT_MOVE_EN_PASSANT = 6,
    PT_MOVE_NULL = 7,
    PT_MOVE_DROP = 8, /* plus the role, from PT_PAWN to PT_QUEEN */
    PT_MOVE_KING_PROMOTION = 14
};

#define PT_NO_MOVE ((pt_move)0)
#define PT_NULL_MOVE ((pt_move)(PT_MOVE_NULL << 12))

static inline pt_move pt_move_of(pt_square from, pt_square to, unsigned kind)
{
    return (pt_move)(from | to << 6 | kind << 12);
}

static inline pt_square pt_move_from(pt_move move)
{
    return move & 63U;
}

static inline pt_square pt_move_to(pt_move move)
{
    return (move >> 6) & 63U;
}

static inline unsigned pt_move_kind(pt_move move)
{
    return (unsigned)move >> 12;
}

static inline pt_role pt_move_promotion(pt_move move)
{
    static const uint8_t roles[16] = {
        [PT_KNIGHT] = PT_KNIGHT, PT_BISHOP, PT_ROOK, PT_QUEEN, [PT_MOVE_KING_PROMOTION] = PT_KING};
    return (pt_role)roles[pt_move_kind(move)];
}

static inline pt_move pt_drop_of(pt_role role, pt_square to)
{
    return pt_move_of(to, to, PT_MOVE_DROP + role);
}

/* The role that MOVE drops from the pocket, or PT_NO_ROLE. */
static inline pt_role pt_move_drop(pt_move move)
{
    unsigned role = pt_move_kind(move) - PT_MOVE_DROP;
    return role <= PT_QUEEN ? (pt_role)role : PT_NO_ROLE;
}

/* For a castling move, these tell whether it is kingside, and where the king and the rook land. */
static inline bool pt_castle_is_short(pt_move move)
{
    return pt_move_to(move) > pt_move_from(move);
}

static inline pt_square pt_castle_king_target(pt_move move)
{
    return pt_square_at(pt_castle_is_short(move) ? 6 : 2, pt_rank_of(pt_move_from(move)));
}

static inline pt_square pt_castle_rook_target(pt_move move)
{
    return pt_square_at(pt_castle_is_short(move) ? 5 : 3, pt_rank_of(pt_move_from(move)));
}

/* Databases store these numbers. */
typedef enum pt_result {
    PT_UNFINISHED,
    PT_WHITE_WINS,
    PT_DRAW,
    PT_BLACK_WINS
} pt_result;

typedef enum pt_ending {
    PT_ONGOING,
    PT_CHECKMATE,
    PT_STALEMATE,
    PT_INSUFFICIENT,
    PT_BARE_KING, /* a win in shatranj */
    PT_EXPLOSION, /* of a king, in atomic */
    PT_THIRD_CHECK,
    PT_KING_IN_CENTER,
    PT_NO_PIECES,   /* a win in antichess, and a loss in horde */
    PT_EIGHTH_RANK, /* in racing kings */
    /* These let a player claim a draw, so the game may go on. */
    PT_PERPETUAL,
    PT_REPETITION,
    PT_FIFTY_MOVES /* seventy in shatranj */
} pt_ending;

#endif
