/* Descriptive moves:
 *     man [place] (to square | takes man [place] | verb) [promotion] [marks]
 * Files are named after the pieces that begin on them, and ranks count from the mover's side. */
#include "notation/grammar.h"

typedef struct man {
    pt_role role;
    pt_wing wing;
    pt_bitboard squares;
} man;

static pt_wing wing_of(pt_role role)
{
    return role == PT_KING ? PT_KINGS_WING : role == PT_QUEEN ? PT_QUEENS_WING : PT_EITHER_WING;
}

static bool comes_in_pairs(pt_role role)
{
    return role >= PT_KNIGHT && role <= PT_ROOK;
}

static pt_bitboard home_files(pt_role role, pt_wing wing)
{
    static const unsigned files[PT_ROLES] = {
        [PT_ROOK] = 0, [PT_KNIGHT] = 1, [PT_BISHOP] = 2, [PT_QUEEN] = 3, [PT_KING] = 4};
    if (!comes_in_pairs(role))
        return role == PT_PAWN ? 0 : pt_file_squares(files[role]);
    return (wing == PT_KINGS_WING ? 0 : pt_file_squares(files[role])) |
           (wing == PT_QUEENS_WING ? 0 : pt_file_squares(7 - files[role]));
}

/* The role of the next sign, if that is a piece on the same side of a bracket as LIKE. */
static pt_role next_role(const pt_sign_cursor *signs, const pt_sign *like)
{
    const pt_sign *next = pt_sign_peek(signs, PT_SIGN_PIECE);
    return next && next->in_brackets == like->in_brackets ? (pt_role)next->value : PT_NO_ROLE;
}

/* "Q", "Kt" or "Q Kt". */
static bool take_piece(pt_sign_cursor *signs, man *found)
{
    const pt_sign *first = pt_sign_take(signs, PT_SIGN_PIECE);
    if (!first)
        return false;
    *found = (man){(pt_role)first->value, PT_EITHER_WING, PT_ALL_SQUARES};
    if (wing_of(found->role) && comes_in_pairs(next_role(signs, first))) {
        found->wing = wing_of(found->role);
        found->role = (pt_role)signs->at++->value;
    }
    return true;
}

/* A piece, or a pawn on the file of one. */
static bool take_man(pt_sign_cursor *signs, man *found)
{
    const pt_sign *first = signs->at;
    if (first->in_brackets || !take_piece(signs, found))
        return false;
    if (found->role != PT_PAWN && next_role(signs, first) == PT_PAWN) {
        *found = (man){PT_PAWN, PT_EITHER_WING, home_files(found->role, found->wing)};
        signs->at++;
    }
    return true;
}

/* The files that are named next, or 0. "His" is the file on which OWNER began. */
static pt_bitboard take_files(pt_sign_cursor *signs, const man *owner)
{
    man named = *owner;
    bool own = pt_sign_take(signs, PT_SIGN_OWN);
    if (!take_piece(signs, &named) && !own)
        return 0;
    /* The king's "his Bishop's square" is on his wing. */
    if (own && !named.wing)
        named.wing = wing_of(owner->role);
    return home_files(named.role, named.wing);
}

static pt_bitboard take_rank(pt_sign_cursor *signs)
{
    const pt_sign *rank = pt_sign_take(signs, PT_SIGN_RANK);
    bool square = pt_sign_take(signs, PT_SIGN_SQUARE);
    return rank || square ? pt_rank_squares(rank ? rank->value : 0) : 0;
}

/* "(B 3)", "/1" or "at K's 4th". */
static void take_place(pt_sign_cursor *signs, man *placed)
{
    pt_sign_cursor rest = *signs;
    if (!pt_sign_take(&rest, PT_SIGN_AT) && !rest.at->in_brackets)
        return;
    pt_bitboard files = take_files(&rest, placed);
    pt_bitboard rank = take_rank(&rest);
    /* After a victim, a bare number in brackets is that of a note or of the next move. */
    if (rank && (files || pt_sign_peek(&rest, PT_SIGN_TO) || pt_sign_peek(&rest, PT_SIGN_TAKES))) {
        placed->squares &= (files ? files : PT_ALL_SQUARES) & rank;
        *signs = rest;
    }
}

static bool take_promotion(pt_sign_cursor *signs, pt_clue *clue)
{
    pt_sign_cursor rest = *signs;
    if (clue->role != PT_PAWN || !(clue->to & pt_rank_squares(7)))
        return false;
    if (pt_sign_take(signs, PT_SIGN_QUEENS)) {
        clue->promotion = PT_QUEEN;
        return true;
    }
    bool linked = pt_sign_take(&rest, PT_SIGN_BECOMES) || pt_sign_take(&rest, PT_SIGN_AT);
    const pt_sign *piece = pt_sign_take(&rest, PT_SIGN_PIECE);
    if (!piece || piece->value == PT_PAWN || piece->value == PT_KING ||
        (piece->gap && !linked && !piece->in_brackets))
        return false;
    clue->promotion = (pt_role)piece->value;
    *signs = rest;
    return true;
}

static bool take_quiet_move(pt_sign_cursor *signs, const man *mover, pt_phrase *phrase)
{
    bool is_tight = !signs->at[-1].gap;
    pt_bitboard files = take_files(signs, mover);
    pt_bitboard rank = take_rank(signs);
    /* "R-K" is "R-K1". */
    if (!rank && is_tight && (signs->at->kind != PT_SIGN_RANK || signs->at->gap >= PT_GAP_WIDE))
        rank = pt_rank_squares(0);
    phrase->is_quiet = true;
    phrase->clue.to = files & rank;
    return phrase->clue.to != 0;
}

static bool take_capture(pt_sign_cursor *signs, pt_phrase *phrase)
{
    man victim;
    phrase->clue.capture = true;
    if (!take_man(signs, &victim))
        return signs->at[-1].end[-1] == '.' && signs->at->kind != PT_SIGN_PIECE;
    take_place(signs, &victim);
    /* In "BxKB4" the letters were those of a square. */
    if (victim.role != PT_PAWN && pt_sign_peek(signs, PT_SIGN_RANK) && !signs->at->gap) {
        phrase->clue.to = home_files(victim.role, victim.wing) & take_rank(signs);
        return true;
    }
    phrase->clue.victim = victim.role;
    phrase->clue.to = victim.squares;
    phrase->victim_wing = victim.wing;
    return victim.role != PT_KING;
}

/* "P. one", "B. interposes", "Kt. mates" */
static bool take_verb(pt_sign_cursor *signs, pt_phrase *phrase)
{
    const pt_sign *steps = pt_sign_take(signs, PT_SIGN_STEPS);
    if (steps) {
        pt_sign_take(signs, PT_SIGN_SQUARE);
        phrase->steps = steps->value;
        phrase->is_quiet = true;
        return phrase->clue.role == PT_PAWN;
    }
    phrase->interposes = pt_sign_take(signs, PT_SIGN_INTERPOSES);
    phrase->is_open = !phrase->interposes && pt_sign_take(signs, PT_SIGN_MOVES);
    return phrase->interposes || phrase->is_open || pt_sign_peek(signs, PT_SIGN_QUEENS) ||
           pt_sign_peek(signs, PT_SIGN_CHECK) || pt_sign_peek(signs, PT_SIGN_MATE);
}

/* "on K's side", "(with Q. R.)", "KR", "(Q)" */
static void take_castling_side(pt_sign_cursor *signs, pt_clue *clue)
{
    pt_sign_cursor rest = *signs;
    man named;
    pt_sign_take(&rest, PT_SIGN_AT);
    const pt_sign *first = rest.at;
    if (!take_piece(&rest, &named) || !wing_of((pt_role)first->value))
        return;
    bool is_bare = !named.wing && (first->in_brackets || first[1].kind == PT_SIGN_END ||
                                   first[1].gap >= PT_GAP_WIDE);
    if (pt_sign_take(&rest, PT_SIGN_SIDE) || named.role == PT_ROOK || is_bare) {
        clue->kind = first->value == PT_KING ? PT_CLUE_CASTLE_SHORT : PT_CLUE_CASTLE_LONG;
        *signs = rest;
    }
}

bool pt_is_descriptive_move(pt_sign_cursor signs, pt_phrase *phrase)
{
    if (pt_take_castling_signs(&signs, phrase)) {
        if (phrase->clue.kind == PT_CLUE_MOVE)
            take_castling_side(&signs, &phrase->clue);
        return pt_ends_with_marks(signs, phrase);
    }
    man mover;
    if (!take_man(&signs, &mover)) {
        phrase->is_open = true;
        return pt_sign_take(&signs, PT_SIGN_ANYTHING) && signs.at == signs.end;
    }
    take_place(&signs, &mover);
    phrase->clue.role = mover.role;
    phrase->clue.from = mover.squares;
    phrase->wing = mover.wing;
    bool has_path = false;
    if (pt_sign_take(&signs, PT_SIGN_TO))
        has_path = take_quiet_move(&signs, &mover, phrase);
    else if (pt_sign_take(&signs, PT_SIGN_TAKES))
        has_path = take_capture(&signs, phrase);
    else
        has_path = take_verb(&signs, phrase);
    take_promotion(&signs, &phrase->clue);
    return has_path && pt_ends_with_marks(signs, phrase);
}
