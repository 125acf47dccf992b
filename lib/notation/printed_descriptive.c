/* Descriptive moves:
 *     piece [place] (to square | takes piece [place] | verb) [promotion] [marks]
 * Files are named after the pieces that begin on them, and ranks count from the mover's side. */
#include "notation/printed_grammar.h"

typedef struct piece_name {
    pt_role role;
    pt_wing wing;
    pt_bitboard squares;
} piece_name;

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
static pt_role next_role(const pt_move_token_cursor *tokens, const pt_move_token *like)
{
    const pt_move_token *next = pt_move_token_peek(tokens, PT_TOK_PIECE);
    return next && next->in_brackets == like->in_brackets ? (pt_role)next->value : PT_NO_ROLE;
}

/* Consumes a name such as "Q", "Kt" or "Q Kt". */
static bool take_piece_name(pt_move_token_cursor *tokens, piece_name *found)
{
    const pt_move_token *first = pt_move_token_take(tokens, PT_TOK_PIECE);
    if (!first)
        return false;
    *found = (piece_name){(pt_role)first->value, PT_EITHER_WING, PT_ALL_SQUARES};
    if (wing_of(found->role) && comes_in_pairs(next_role(tokens, first))) {
        found->wing = wing_of(found->role);
        found->role = (pt_role)tokens->at++->value;
    }
    return true;
}

/* Consumes the name of a piece, or of a pawn with its file, such as "Q Kt P". */
static bool take_piece_or_pawn(pt_move_token_cursor *tokens, piece_name *found)
{
    const pt_move_token *first = tokens->at;
    if (first->in_brackets || !take_piece_name(tokens, found))
        return false;
    if (found->role != PT_PAWN && next_role(tokens, first) == PT_PAWN) {
        *found = (piece_name){PT_PAWN, PT_EITHER_WING, home_files(found->role, found->wing)};
        tokens->at++;
    }
    return true;
}

/* Consumes the name of a file, and returns the files that it can mean, or 0. "His" means the file
 * on which OWNER started. */
static pt_bitboard take_files(pt_move_token_cursor *tokens, const piece_name *owner)
{
    piece_name named = *owner;
    bool own = pt_move_token_take(tokens, PT_TOK_OWN);
    if (!take_piece_name(tokens, &named) && !own)
        return 0;
    /* In a king's move, "his Bishop's square" is on the kingside. */
    if (own && !named.wing)
        named.wing = wing_of(owner->role);
    return home_files(named.role, named.wing);
}

static pt_bitboard take_rank(pt_move_token_cursor *tokens)
{
    const pt_move_token *rank = pt_move_token_take(tokens, PT_TOK_RANK);
    bool square = pt_move_token_take(tokens, PT_TOK_SQUARE);
    return rank || square ? pt_rank_squares(rank ? rank->value : 0) : 0;
}

/* Consumes the square of a piece, written as "(B 3)", "/1" or "at K's 4th". */
static void take_place(pt_move_token_cursor *tokens, piece_name *placed)
{
    pt_move_token_cursor rest = *tokens;
    if (!pt_move_token_take(&rest, PT_TOK_AT) && !rest.at->in_brackets)
        return;
    pt_bitboard files = take_files(&rest, placed);
    pt_bitboard rank = take_rank(&rest);
    /* After a captured piece, a bare number in brackets is a footnote mark or the next move
     * number. */
    if (rank && (files || pt_move_token_peek(&rest, PT_TOK_TO) ||
                 pt_move_token_peek(&rest, PT_TOK_TAKES))) {
        placed->squares &= (files ? files : PT_ALL_SQUARES) & rank;
        *tokens = rest;
    }
}

static bool take_promotion_piece(pt_move_token_cursor *tokens, pt_move_spec *spec)
{
    pt_move_token_cursor rest = *tokens;
    if (spec->role != PT_PAWN || !(spec->to & pt_rank_squares(7)))
        return false;
    if (pt_move_token_take(tokens, PT_TOK_QUEENS)) {
        spec->promotion = PT_QUEEN;
        return true;
    }
    bool linked = pt_move_token_take(&rest, PT_TOK_BECOMES) || pt_move_token_take(&rest, PT_TOK_AT);
    const pt_move_token *piece = pt_move_token_take(&rest, PT_TOK_PIECE);
    if (!piece || piece->value == PT_PAWN || piece->value == PT_KING ||
        (piece->gap && !linked && !piece->in_brackets))
        return false;
    spec->promotion = (pt_role)piece->value;
    *tokens = rest;
    return true;
}

static bool take_quiet_move(pt_move_token_cursor *tokens, const piece_name *mover,
                            pt_printed_move *printed)
{
    bool is_tight = !tokens->at[-1].gap;
    pt_bitboard files = take_files(tokens, mover);
    pt_bitboard rank = take_rank(tokens);
    /* "R-K" is "R-K1". */
    if (!rank && is_tight && (tokens->at->kind != PT_TOK_RANK || tokens->at->gap >= PT_GAP_WIDE))
        rank = pt_rank_squares(0);
    printed->is_quiet = true;
    printed->spec.to = files & rank;
    return printed->spec.to != 0;
}

static bool take_capture(pt_move_token_cursor *tokens, pt_printed_move *printed)
{
    piece_name victim;
    printed->spec.capture = true;
    if (!take_piece_or_pawn(tokens, &victim))
        return tokens->at[-1].end[-1] == '.' && tokens->at->kind != PT_TOK_PIECE;
    take_place(tokens, &victim);
    /* In "BxKB4" the letters name a square, and not the captured piece. */
    if (victim.role != PT_PAWN && pt_move_token_peek(tokens, PT_TOK_RANK) && !tokens->at->gap) {
        printed->spec.to = home_files(victim.role, victim.wing) & take_rank(tokens);
        return true;
    }
    printed->spec.victim = victim.role;
    printed->spec.to = victim.squares;
    printed->victim_wing = victim.wing;
    return victim.role != PT_KING;
}

/* Consumes the verb of a move without a square: "P. one", "B. interposes", "Kt. mates". */
static bool take_verb(pt_move_token_cursor *tokens, pt_printed_move *printed)
{
    const pt_move_token *steps = pt_move_token_take(tokens, PT_TOK_STEPS);
    if (steps) {
        pt_move_token_take(tokens, PT_TOK_SQUARE);
        printed->steps = steps->value;
        printed->is_quiet = true;
        return printed->spec.role == PT_PAWN;
    }
    printed->interposes = pt_move_token_take(tokens, PT_TOK_INTERPOSES);
    printed->is_open = !printed->interposes && pt_move_token_take(tokens, PT_TOK_MOVES);
    return printed->interposes || printed->is_open || pt_move_token_peek(tokens, PT_TOK_QUEENS) ||
           pt_move_token_peek(tokens, PT_TOK_CHECK) || pt_move_token_peek(tokens, PT_TOK_MATE);
}

/* Consumes the side after "Castles": "on K's side", "(with Q. R.)", "KR" or "(Q)". */
static void take_castling_side(pt_move_token_cursor *tokens, pt_move_spec *spec)
{
    pt_move_token_cursor rest = *tokens;
    piece_name named;
    pt_move_token_take(&rest, PT_TOK_AT);
    const pt_move_token *first = rest.at;
    if (!take_piece_name(&rest, &named) || !wing_of((pt_role)first->value))
        return;
    bool is_bare = !named.wing && (first->in_brackets || first[1].kind == PT_TOK_END ||
                                   first[1].gap >= PT_GAP_WIDE);
    if (pt_move_token_take(&rest, PT_TOK_SIDE) || named.role == PT_ROOK || is_bare) {
        spec->kind = first->value == PT_KING ? PT_SPEC_CASTLE_SHORT : PT_SPEC_CASTLE_LONG;
        *tokens = rest;
    }
}

bool pt_parse_descriptive_tokens(pt_move_token_cursor tokens, pt_printed_move *printed)
{
    if (pt_take_castling_tokens(&tokens, printed)) {
        if (printed->spec.kind == PT_SPEC_MOVE)
            take_castling_side(&tokens, &printed->spec);
        return pt_parse_move_suffix(tokens, printed);
    }
    piece_name mover;
    if (!take_piece_or_pawn(&tokens, &mover)) {
        printed->is_open = true;
        return pt_move_token_take(&tokens, PT_TOK_ANYTHING) && tokens.at == tokens.end;
    }
    take_place(&tokens, &mover);
    printed->spec.role = mover.role;
    printed->spec.from = mover.squares;
    printed->wing = mover.wing;
    bool has_path = false;
    if (pt_move_token_take(&tokens, PT_TOK_TO))
        has_path = take_quiet_move(&tokens, &mover, printed);
    else if (pt_move_token_take(&tokens, PT_TOK_TAKES))
        has_path = take_capture(&tokens, printed);
    else
        has_path = take_verb(&tokens, printed);
    take_promotion_piece(&tokens, &printed->spec);
    return has_path && pt_parse_move_suffix(tokens, printed);
}
