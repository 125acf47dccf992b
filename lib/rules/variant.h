/* The variants of chess that partie plays, and the rules in which they differ.
 *
 * Code does not test for a particular variant, apart from chess and Chess960. It asks the variant's
 * row of pt_variants for the property that it depends on. To add a variant, add its number and its
 * name here, its row and its name in variant_table.c, and a file like shatranj.c for its functions.
 * The fast paths that assume chess are off unless the row turns them on. */
#ifndef PT_RULES_VARIANT_H
#define PT_RULES_VARIANT_H

#include "base/compiler.h"
#include "base/text.h"
#include "rules/types.h"

/* Databases store these numbers. */
typedef enum pt_variant {
    PT_CHESS,
    PT_CHESS960,
    PT_SHATRANJ,
    PT_CRAZYHOUSE,
    PT_ATOMIC,
    PT_ANTICHESS,
    PT_THREE_CHECK,
    PT_KING_OF_THE_HILL,
    PT_HORDE,
    PT_RACING_KINGS,
    PT_VARIANTS
} pt_variant;

/* The variants as messages list them. */
#define PT_VARIANT_LIST                                                                            \
    "chess, Chess960, shatranj, crazyhouse, atomic, antichess, threecheck, kingofthehill, horde "  \
    "and racingkings"

typedef enum pt_castling_style {
    PT_CASTLING_NONE,
    PT_CASTLING_STANDARD, /* with the king on the e-file and the rooks in the corners */
    PT_CASTLING_CHESS960  /* with king and rooks anywhere on the first rank */
} pt_castling_style;

struct pt_position;

typedef struct pt_variant_rules {
    const char *name;      /* for --variant and the field "variant" */
    const char *tag;       /* the value of the Variant tag that partie writes */
    const char *spellings; /* the values that it reads, in lower case and separated by spaces */

    /* Two positions can be equal only if their variants have the same class. Databases store this
     * number in Zobrist keys and packed positions. */
    uint8_t position_class;
    bool has_books;       /* partie makes Polyglot books for it */
    uint8_t book_key_xor; /* what the Polyglot format XORs into the keys of this variant */

    /* The same moves are legal as in chess, and have the same effect. This allows the fast paths
     * for reading and writing SAN, finding checks, and checking stored moves. */
    bool standard_moves;
    /* The moves come from variant_moves.h, which asks the functions below. A move after the end of
     * the game is then illegal. */
    bool general_moves;
    /* A ply removes at most one piece, no piece returns, and no pawn arrives on its second rank. So
     * a search may skip the plies with too much material, and leave a game with too little. */
    bool material_only_falls;
    bool standard_values; /* the pieces are worth 1, 3, 3, 5 and 9 pawns */

    bool alfil_and_fers;      /* these take the places of bishop and queen */
    bool double_step;         /* a pawn may advance two squares, and be captured en passant */
    pt_role lowest_promotion; /* a pawn may become any role from this one to PT_QUEEN */
    bool king_promotion;      /* it may also become a king */
    bool first_rank_pawns; /* White's pawns may stand on the first rank, and advance two squares */
    bool has_pockets;      /* captured pieces may be dropped back on the board */
    bool counts_checks;
    pt_castling_style castling;

    /* Turns the start position of chess into that of the variant. NULL if they are the same. */
    void (*set_up)(struct pt_position *pos);
    /* Whether a rule of the variant has ended the game, so that no move is generated. NULL if it
     * has no such rule. */
    bool (*is_over)(const struct pt_position *pos);
    /* Whether POS has a possible number of kings. NULL if each side needs exactly one. */
    bool (*has_right_kings)(const struct pt_position *pos);
    /* The pieces that would check a king of the side to move on SQUARE. NULL if check is as in
     * chess. Otherwise a move may leave the king attacked, unless FORBIDS objects. */
    pt_bitboard (*checkers_on)(const struct pt_position *pos, pt_square square,
                               pt_bitboard occupied);
    /* Why a rule of the variant forbids the pseudo-legal MOVE, as part of a message, or NULL if
     * none does. It is not asked about castling or drops. NULL if there is no such rule. */
    const char *(*forbids)(const struct pt_position *pos, pt_move move);
    /* Plays MOVE, as pt_play promises. NULL if every move has the same effect as in chess. */
    void (*play)(struct pt_position *pos, pt_move move);
    /* These implement pt_position_ending and pt_forced_result, and are never NULL. */
    pt_ending (*ending)(const struct pt_position *pos);
    pt_result (*result)(const struct pt_position *pos, pt_ending ending);
} pt_variant_rules;

extern const pt_variant_rules pt_variants[PT_VARIANTS] __attribute__((visibility("hidden")));

/* The names of the rows, with NULL at the end, as the option parser needs them. */
extern const char *const pt_variant_names[];

/* Whether VARIANT is chess or Chess960, which differ only in the start position. */
PT_HOT_INLINE bool pt_is_chess(pt_variant variant)
{
    return variant <= PT_CHESS960;
}

/* These flags are read for every ply, so chess gets its answer without a table lookup. */
PT_HOT_INLINE bool pt_has_standard_moves(pt_variant variant)
{
    return PT_LIKELY(pt_is_chess(variant)) || pt_variants[variant].standard_moves;
}

PT_HOT_INLINE bool pt_has_alfil_and_fers(pt_variant variant)
{
    return PT_UNLIKELY(!pt_is_chess(variant)) && pt_variants[variant].alfil_and_fers;
}

PT_HOT_INLINE bool pt_has_general_moves(pt_variant variant)
{
    return PT_UNLIKELY(!pt_is_chess(variant)) && pt_variants[variant].general_moves;
}

/* Whether the positions of VARIANT use their pt_variant_state. */
PT_HOT_INLINE bool pt_has_variant_state(pt_variant variant)
{
    return PT_UNLIKELY(!pt_is_chess(variant)) &&
           (pt_variants[variant].has_pockets || pt_variants[variant].counts_checks);
}

static inline const char *pt_variant_name(pt_variant variant)
{
    return pt_variants[variant].name;
}

static inline const char *pt_variant_tag(pt_variant variant)
{
    return pt_variants[variant].tag;
}

/* Finds the variant that has NAME among its spellings. Letter case, spaces, hyphens and underscores
 * do not matter. Returns false, leaving *VARIANT as it was, if there is none. */
bool pt_variant_parse(pt_text name, pt_variant *variant);

#endif
