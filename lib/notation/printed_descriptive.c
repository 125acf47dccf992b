/* Descriptive moves:
 *     man [place] (to square | takes man [place] | verb) [promotion] [marks]
 * Files are named after the pieces that begin on them, and ranks count from the mover's side. */
#include "notation/printed_grammar.h"

typedef struct man {
    pt_role role;
    pt_wing wing;
    pt_bitboard squares;
} man;

static pt_wing wing_of(pt_role role)
{
    return role == PT_KING    ? PT_KINGSIDE_WING
           : role == PT_QUEEN ? PT_QUEENSIDE_WING
                              : PT_EITHER_WING;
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
    return (wing == PT_KINGSIDE_WING ? 0 : pt_file_squares(files[role])) |
           (wing == PT_QUEENSIDE_WING ? 0 : pt_file_squares(7 - files[role]));
}

/* Returns the piece type of the next token, if that is a piece and is inside brackets exactly when
 * LIKE is. */
static pt_role next_role(const pt_move_token_cursor *signs, const pt_move_token *like)
{
    const pt_move_token *next = pt_move_token_peek(signs, PT_TOK_PIECE);
    return next && next->in_brackets == like->in_brackets ? (pt_role)next->value : PT_NO_ROLE;
}

/* Consumes a name such as "Q", "Kt" or "Q Kt". */
static bool take_piece(pt_move_token_cursor *signs, man *found)
{
    const pt_move_token *first = pt_move_token_take(signs, PT_TOK_PIECE);
    if (!first)
        return false;
    *found = (man){(pt_role)first->value, PT_EITHER_WING, PT_ALL_SQUARES};
    if (wing_of(found->role) && comes_in_pairs(next_role(signs, first))) {
        found->wing = wing_of(found->role);
        found->role = (pt_role)signs->at++->value;
    }
    return true;
}

/* Consumes the name of a piece, or of a pawn with its file, such as "Q Kt P". */
static bool take_man(pt_move_token_cursor *signs, man *found)
{
    const pt_move_token *first = signs->at;
    if (first->in_brackets || !take_piece(signs, found))
        return false;
    if (found->role != PT_PAWN && next_role(signs, first) == PT_PAWN) {
        *found = (man){PT_PAWN, PT_EITHER_WING, home_files(found->role, found->wing)};
        signs->at++;
    }
    return true;
}

/* Consumes the name of a file, and returns the files that it can mean, or 0. "His" means the file
 * on which OWNER started. */
static pt_bitboard take_files(pt_move_token_cursor *signs, const man *owner)
{
    man named = *owner;
    bool own = pt_move_token_take(signs, PT_TOK_OWN);
    if (!take_piece(signs, &named) && !own)
        return 0;
    /* In a king's move, "his Bishop's square" is on the kingside. */
    if (own && !named.wing)
        named.wing = wing_of(owner->role);
    return home_files(named.role, named.wing);
}

static pt_bitboard take_rank(pt_move_token_cursor *signs)
{
    const pt_move_token *rank = pt_move_token_take(signs, PT_TOK_RANK);
    bool square = pt_move_token_take(signs, PT_TOK_SQUARE);
    return rank || square ? pt_rank_squares(rank ? rank->value : 0) : 0;
}

/* Consumes the square of a piece, written as "(B 3)", "/1" or "at K's 4th". */
static void take_place(pt_move_token_cursor *signs, man *placed)
{
    pt_move_token_cursor rest = *signs;
    if (!pt_move_token_take(&rest, PT_TOK_AT) && !rest.at->in_brackets)
        return;
    pt_bitboard files = take_files(&rest, placed);
    pt_bitboard rank = take_rank(&rest);
    /* After a captured piece, a bare number in brackets is a footnote mark or the next move
     * number. */
    if (rank && (files || pt_move_token_peek(&rest, PT_TOK_TO) ||
                 pt_move_token_peek(&rest, PT_TOK_TAKES))) {
        placed->squares &= (files ? files : PT_ALL_SQUARES) & rank;
        *signs = rest;
    }
}

static bool take_promotion(pt_move_token_cursor *signs, pt_move_spec *clue)
{
    pt_move_token_cursor rest = *signs;
    if (clue->role != PT_PAWN || !(clue->to & pt_rank_squares(7)))
        return false;
    if (pt_move_token_take(signs, PT_TOK_QUEENS)) {
        clue->promotion = PT_QUEEN;
        return true;
    }
    bool linked = pt_move_token_take(&rest, PT_TOK_BECOMES) || pt_move_token_take(&rest, PT_TOK_AT);
    const pt_move_token *piece = pt_move_token_take(&rest, PT_TOK_PIECE);
    if (!piece || piece->value == PT_PAWN || piece->value == PT_KING ||
        (piece->gap && !linked && !piece->in_brackets))
        return false;
    clue->promotion = (pt_role)piece->value;
    *signs = rest;
    return true;
}

static bool take_quiet_move(pt_move_token_cursor *signs, const man *mover, pt_printed_move *phrase)
{
    bool is_tight = !signs->at[-1].gap;
    pt_bitboard files = take_files(signs, mover);
    pt_bitboard rank = take_rank(signs);
    /* "R-K" is "R-K1". */
    if (!rank && is_tight && (signs->at->kind != PT_TOK_RANK || signs->at->gap >= PT_GAP_WIDE))
        rank = pt_rank_squares(0);
    phrase->is_quiet = true;
    phrase->spec.to = files & rank;
    return phrase->spec.to != 0;
}

static bool take_capture(pt_move_token_cursor *signs, pt_printed_move *phrase)
{
    man victim;
    phrase->spec.capture = true;
    if (!take_man(signs, &victim))
        return signs->at[-1].end[-1] == '.' && signs->at->kind != PT_TOK_PIECE;
    take_place(signs, &victim);
    /* In "BxKB4" the letters name a square, and not the captured piece. */
    if (victim.role != PT_PAWN && pt_move_token_peek(signs, PT_TOK_RANK) && !signs->at->gap) {
        phrase->spec.to = home_files(victim.role, victim.wing) & take_rank(signs);
        return true;
    }
    phrase->spec.victim = victim.role;
    phrase->spec.to = victim.squares;
    phrase->victim_wing = victim.wing;
    return victim.role != PT_KING;
}

/* Consumes the verb of a move without a square: "P. one", "B. interposes", "Kt. mates". */
static bool take_verb(pt_move_token_cursor *signs, pt_printed_move *phrase)
{
    const pt_move_token *steps = pt_move_token_take(signs, PT_TOK_STEPS);
    if (steps) {
        pt_move_token_take(signs, PT_TOK_SQUARE);
        phrase->steps = steps->value;
        phrase->is_quiet = true;
        return phrase->spec.role == PT_PAWN;
    }
    phrase->interposes = pt_move_token_take(signs, PT_TOK_INTERPOSES);
    phrase->is_open = !phrase->interposes && pt_move_token_take(signs, PT_TOK_MOVES);
    return phrase->interposes || phrase->is_open || pt_move_token_peek(signs, PT_TOK_QUEENS) ||
           pt_move_token_peek(signs, PT_TOK_CHECK) || pt_move_token_peek(signs, PT_TOK_MATE);
}

/* Consumes the side after "Castles": "on K's side", "(with Q. R.)", "KR" or "(Q)". */
static void take_castling_side(pt_move_token_cursor *signs, pt_move_spec *clue)
{
    pt_move_token_cursor rest = *signs;
    man named;
    pt_move_token_take(&rest, PT_TOK_AT);
    const pt_move_token *first = rest.at;
    if (!take_piece(&rest, &named) || !wing_of((pt_role)first->value))
        return;
    bool is_bare = !named.wing && (first->in_brackets || first[1].kind == PT_TOK_END ||
                                   first[1].gap >= PT_GAP_WIDE);
    if (pt_move_token_take(&rest, PT_TOK_SIDE) || named.role == PT_ROOK || is_bare) {
        clue->kind = first->value == PT_KING ? PT_SPEC_CASTLE_SHORT : PT_SPEC_CASTLE_LONG;
        *signs = rest;
    }
}

bool pt_parse_descriptive_tokens(pt_move_token_cursor signs, pt_printed_move *phrase)
{
    if (pt_take_castling_tokens(&signs, phrase)) {
        if (phrase->spec.kind == PT_SPEC_MOVE)
            take_castling_side(&signs, &phrase->spec);
        return pt_parse_move_suffix(signs, phrase);
    }
    man mover;
    if (!take_man(&signs, &mover)) {
        phrase->is_open = true;
        return pt_move_token_take(&signs, PT_TOK_ANYTHING) && signs.at == signs.end;
    }
    take_place(&signs, &mover);
    phrase->spec.role = mover.role;
    phrase->spec.from = mover.squares;
    phrase->wing = mover.wing;
    bool has_path = false;
    if (pt_move_token_take(&signs, PT_TOK_TO))
        has_path = take_quiet_move(&signs, &mover, phrase);
    else if (pt_move_token_take(&signs, PT_TOK_TAKES))
        has_path = take_capture(&signs, phrase);
    else
        has_path = take_verb(&signs, phrase);
    take_promotion(&signs, &phrase->spec);
    return has_path && pt_parse_move_suffix(signs, phrase);
}
