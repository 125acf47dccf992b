/* The fields that have a value for each ply. The fields about the ply's move are missing at ply
 * 0. */
#include "notation/fen.h"
#include "notation/language.h"
#include "notation/move_write.h"
#include "notation/squares.h"
#include "rules/zobrist.h"
#include "select/evaluator.h"
#include "select/field.h"
#include "select/square_sets.h"

/* The move that led to the current ply, or PT_NO_MOVE at ply 0. */
static pt_move played(const pt_evaluator *eval)
{
    const pt_game *line = eval->line->game;
    return eval->ply && eval->ply <= line->plies ? line->moves[eval->ply - 1] : PT_NO_MOVE;
}

static bool is_real_move(pt_move move)
{
    return move != PT_NO_MOVE && move != PT_NULL_MOVE;
}

static const pt_position *position_before(pt_evaluator *eval)
{
    return pt_eval_position_at(eval, eval->ply - 1);
}

static pt_color turn_now(const pt_evaluator *eval)
{
    return (pt_color)((eval->line->game->start.turn + eval->ply) % 2);
}

static const char *const role_letters[] = {"P", "N", "B", "R", "Q", "K", NULL};
static const char *const castle_sides[] = {"long", "short", NULL};

static pt_cell role_value(pt_role role)
{
    return role == PT_NO_ROLE ? pt_cell_missing()
                              : pt_cell_text((pt_text){role_letters[role - PT_PAWN], 1});
}

static pt_cell square_value(pt_evaluator *eval, pt_square square)
{
    char name[2];
    return pt_eval_text_value(eval, pt_text_between(name, pt_square_format(name, square)));
}

static pt_cell field_ply(pt_evaluator *eval)
{
    return pt_cell_count(eval->ply);
}

static pt_cell field_move_number(pt_evaluator *eval)
{
    const pt_position *start = &eval->line->game->start;
    return eval->ply ? pt_cell_count(start->move_number + (eval->ply - 1 + start->turn) / 2)
                     : pt_cell_missing();
}

static pt_cell field_mover(pt_evaluator *eval)
{
    return pt_cell_string(eval->ply ? pt_color_words[pt_opponent(turn_now(eval))] : NULL);
}

static pt_cell field_turn(pt_evaluator *eval)
{
    return pt_cell_string(pt_color_words[turn_now(eval)]);
}

static pt_cell format_move(pt_evaluator *eval, pt_notation notation)
{
    pt_move move = played(eval);
    if (move == PT_NO_MOVE)
        return pt_cell_missing();
    char text[PT_MOVE_SIZE];
    pt_position pos = *position_before(eval);
    char *end = pt_move_format_and_play(text, &pos, move, &(const pt_style){.notation = notation});
    return pt_eval_text_value(eval, pt_text_between(text, end));
}

static pt_cell field_san(pt_evaluator *eval)
{
    return format_move(eval, PT_SAN);
}

static pt_cell field_uci(pt_evaluator *eval)
{
    return format_move(eval, PT_UCI);
}

static pt_cell field_coordinate(pt_evaluator *eval)
{
    return format_move(eval, PT_COORDINATE);
}

static pt_cell field_piece(pt_evaluator *eval)
{
    pt_move move = played(eval);
    return role_value(is_real_move(move) ? pt_moved_role(position_before(eval), move) : PT_NO_ROLE);
}

static pt_cell field_from(pt_evaluator *eval)
{
    pt_move move = played(eval);
    return is_real_move(move) && !pt_move_drop(move) ? square_value(eval, pt_move_from(move))
                                                     : pt_cell_missing();
}

static pt_cell field_to(pt_evaluator *eval)
{
    pt_move move = played(eval);
    return is_real_move(move) ? square_value(eval, pt_landing_square(move)) : pt_cell_missing();
}

static pt_cell field_captured(pt_evaluator *eval)
{
    pt_move move = played(eval);
    return role_value(is_real_move(move) ? pt_captured(position_before(eval), move) : PT_NO_ROLE);
}

static pt_cell field_promotion(pt_evaluator *eval)
{
    return role_value(pt_move_promotion(played(eval)));
}

static pt_cell field_castle(pt_evaluator *eval)
{
    pt_move move = played(eval);
    bool castles = pt_move_kind(move) == PT_MOVE_CASTLE;
    return pt_cell_string(castles ? castle_sides[pt_castle_is_short(move)] : NULL);
}

static pt_cell field_en_passant(pt_evaluator *eval)
{
    return pt_cell_boolean(pt_move_kind(played(eval)) == PT_MOVE_EN_PASSANT);
}

static pt_cell field_drop(pt_evaluator *eval)
{
    return role_value(pt_move_drop(played(eval)));
}

static pt_cell field_pockets(pt_evaluator *eval)
{
    const pt_position *pos = pt_evaluator_position(eval);
    char text[PT_FEN_SIZE];
    const char *end = pt_pocket_format(pt_pocket_format(text, pos, PT_WHITE), pos, PT_BLACK);
    return end > text ? pt_eval_text_value(eval, pt_text_between(text, end)) : pt_cell_missing();
}

static pt_cell field_checks_given(pt_evaluator *eval)
{
    const pt_position *pos = pt_evaluator_position(eval);
    return pt_variants[pos->variant].counts_checks
               ? pt_cell_count(pos->state.checks[pt_opponent(pos->turn)])
               : pt_cell_missing();
}

static pt_cell field_fen(pt_evaluator *eval)
{
    pt_add_fen(&eval->text, pt_evaluator_position(eval));
    return pt_eval_buffer_value(eval);
}

static pt_cell field_fen_before(pt_evaluator *eval)
{
    if (eval->ply)
        pt_add_fen(&eval->text, position_before(eval));
    return pt_eval_buffer_value(eval);
}

static pt_cell field_epd(pt_evaluator *eval)
{
    pt_add_epd(&eval->text, pt_evaluator_position(eval));
    return pt_eval_buffer_value(eval);
}

static pt_cell field_key(pt_evaluator *eval)
{
    const pt_position *pos = pt_evaluator_position(eval);
    return pt_variants[pos->variant].has_books ? pt_hex_value(eval, pt_polyglot_key(pos))
                                               : pt_cell_missing();
}

static bool is_check(pt_evaluator *eval)
{
    const pt_position *pos = pt_evaluator_position(eval);
    return eval->ply ? pt_gave_check(pos, played(eval)) : pt_checkers(pos) != 0;
}

/* Only the last ply can be a mate or a stalemate, except that a null move can follow a stalemate.
 * Testing this first avoids generating moves at every ply. */
static bool may_be_over(const pt_evaluator *eval)
{
    const pt_game *line = eval->line->game;
    return eval->ply >= line->plies || line->moves[eval->ply] == PT_NULL_MOVE;
}

static pt_cell field_check(pt_evaluator *eval)
{
    return pt_cell_boolean(is_check(eval));
}

static pt_cell field_mate(pt_evaluator *eval)
{
    return pt_cell_boolean(may_be_over(eval) && is_check(eval) &&
                           pt_position_ending(pt_evaluator_position(eval)) == PT_CHECKMATE);
}

static pt_cell field_stalemate(pt_evaluator *eval)
{
    if (!may_be_over(eval))
        return pt_cell_boolean(false);
    const pt_position *pos = pt_evaluator_position(eval);
    return pt_cell_boolean(pt_position_ending(pos) == PT_STALEMATE);
}

static pt_cell field_repetitions(pt_evaluator *eval)
{
    return pt_cell_count(pt_eval_history_at(eval, eval->ply).repetitions);
}

static pt_cell field_quiet_plies(pt_evaluator *eval)
{
    return pt_cell_count(pt_evaluator_position(eval)->halfmove_clock);
}

static pt_cell field_legal_moves(pt_evaluator *eval)
{
    return pt_cell_count(pt_count_legal_moves(pt_evaluator_position(eval)));
}

static pt_cell field_material(pt_evaluator *eval)
{
    pt_material material = pt_material_of(pt_evaluator_position(eval));
    pt_add_material(&eval->text, &material);
    return pt_eval_buffer_value(eval);
}

static pt_cell field_pieces(pt_evaluator *eval)
{
    return pt_cell_count(pt_popcount(pt_occupied(pt_evaluator_position(eval))));
}

/* VALUE is missing in variants whose pieces have other values. In shatranj, for example, the alfil
 * is not a bishop. */
static pt_cell in_chess(const pt_evaluator *eval, pt_cell value)
{
    return pt_variants[eval->game->start.variant].standard_values ? value : pt_cell_missing();
}

static pt_cell field_balance(pt_evaluator *eval)
{
    pt_material material = pt_material_of(pt_evaluator_position(eval));
    return in_chess(eval, pt_cell_integer(pt_material_balance(&material)));
}

static pt_cell field_exchange(pt_evaluator *eval)
{
    pt_material material = pt_material_of(pt_evaluator_position(eval));
    return in_chess(eval, pt_cell_integer(pt_material_exchange(&material)));
}

static pt_cell field_phase(pt_evaluator *eval)
{
    return pt_cell_string(pt_phase_names[pt_eval_history_at(eval, eval->ply).phase]);
}

static pt_cell field_opposite_bishops(pt_evaluator *eval)
{
    const pt_position *pos = pt_evaluator_position(eval);
    pt_bitboard white = pt_pieces(pos, PT_WHITE, PT_BISHOP);
    pt_bitboard black = pt_pieces(pos, PT_BLACK, PT_BISHOP);
    bool one_each = white && black && !pt_more_than_one(white) && !pt_more_than_one(black);
    bool unlike = !(white & PT_DARK_SQUARES) != !(black & PT_DARK_SQUARES);
    return in_chess(eval, pt_cell_boolean(one_each && unlike));
}

static pt_cell field_comment(pt_evaluator *eval)
{
    size_t cursor = 0;
    for (const pt_annotation *annotation;
         (annotation = pt_eval_next_annotation(eval, eval->ply, &cursor));) {
        if (annotation->kind != PT_ANNOTATION_COMMENT)
            continue;
        if (eval->text.size)
            pt_buffer_add_char(&eval->text, ' ');
        pt_buffer_add_text(&eval->text, annotation->text);
    }
    return pt_eval_buffer_value(eval);
}

static pt_cell field_nag(pt_evaluator *eval)
{
    size_t cursor = 0;
    for (const pt_annotation *annotation;
         (annotation = pt_eval_next_annotation(eval, eval->ply, &cursor));)
        if (annotation->kind == PT_ANNOTATION_NAG)
            return pt_cell_count(annotation->value);
    return pt_cell_missing();
}

#define PLY_MOVES PT_NEEDS_MOVES, PT_DEPENDS_ON_PLY
#define PLY_COMMENTS PT_NEEDS_COMMENTS, PT_DEPENDS_ON_PLY

/* clang-format off */
const pt_field pt_ply_fields[] = {
    {"ply",              PT_NUMBER,  PLY_MOVES, field_ply,              "half-moves played; 0 is the start", NULL},
    {"move_number",      PT_NUMBER,  PLY_MOVES, field_move_number,      "the move number, as it is printed", NULL},
    {"mover",            PT_STRING,  PLY_MOVES, field_mover,            "who made the move", pt_color_words},
    {"turn",             PT_STRING,  PLY_MOVES, field_turn,             "who moves next", pt_color_words},
    {"san",              PT_STRING,  PLY_MOVES, field_san,              "the move as Nf3", NULL},
    {"uci",              PT_STRING,  PLY_MOVES, field_uci,              "the move as g1f3", NULL},
    {"coordinate",       PT_STRING,  PLY_MOVES, field_coordinate,       "the move as Ng1–f3", NULL},
    {"piece",            PT_STRING,  PLY_MOVES, field_piece,            "the piece that moved", role_letters},
    {"from",             PT_STRING,  PLY_MOVES, field_from,             "the square that the piece left", NULL},
    {"to",               PT_STRING,  PLY_MOVES, field_to,               "the square that the piece moved to", NULL},
    {"captured",         PT_STRING,  PLY_MOVES, field_captured,         "the piece that was captured", role_letters},
    {"promotion",        PT_STRING,  PLY_MOVES, field_promotion,        "the piece that the pawn promoted to", role_letters},
    {"castle",           PT_STRING,  PLY_MOVES, field_castle,           "the side of castling", castle_sides},
    {"en_passant",       PT_BOOLEAN, PLY_MOVES, field_en_passant,       "true if the move captures en passant", NULL},
    {"drop",             PT_STRING,  PLY_MOVES, field_drop,             "in crazyhouse, the piece that was dropped", role_letters},
    {"pockets",          PT_STRING,  PLY_MOVES, field_pockets,          "in crazyhouse, the pieces in hand, such as QPnp", NULL},
    {"checks_given",     PT_NUMBER,  PLY_MOVES, field_checks_given,     "in three-check, the checks that the mover has given", NULL},
    {"fen",              PT_STRING,  PLY_MOVES, field_fen,              "the position after the move", NULL},
    {"fen_before",       PT_STRING,  PLY_MOVES, field_fen_before,       "the position before the move", NULL},
    {"epd",              PT_STRING,  PLY_MOVES, field_epd,              "the position after the move, without move counters", NULL},
    {"key",              PT_STRING,  PLY_MOVES, field_key,              "Polyglot's key, in hexadecimal", NULL},
    {"check",            PT_BOOLEAN, PLY_MOVES, field_check,            "true if the side to move is in check", NULL},
    {"mate",             PT_BOOLEAN, PLY_MOVES, field_mate,             "true if it is checkmated", NULL},
    {"stalemate",        PT_BOOLEAN, PLY_MOVES, field_stalemate,        "true if it is stalemated", NULL},
    {"repetitions",      PT_NUMBER,  PLY_MOVES, field_repetitions,      "how often the position has occurred", NULL},
    {"quiet_plies",      PT_NUMBER,  PLY_MOVES, field_quiet_plies,      "plies since a capture or a pawn move", NULL},
    {"legal_moves",      PT_NUMBER,  PLY_MOVES, field_legal_moves,      "the number of legal moves for the side to move", NULL},
    {"material",         PT_STRING,  PLY_MOVES, field_material,         "the material, such as KRB v KR", NULL},
    {"pieces",           PT_NUMBER,  PLY_MOVES, field_pieces,           "the number of pieces, including kings and pawns", NULL},
    {"balance",          PT_NUMBER,  PLY_MOVES, field_balance,          "White's material minus Black's, in pawns", NULL},
    {"exchange",         PT_NUMBER,  PLY_MOVES, field_exchange,         "how many exchanges White is up", NULL},
    {"phase",            PT_STRING,  PLY_MOVES, field_phase,            "the phase of the game", pt_phase_names},
    {"opposite_bishops", PT_BOOLEAN, PLY_MOVES, field_opposite_bishops, "true if each side has one bishop, on different colours", NULL},
    {"comment",          PT_STRING,  PLY_COMMENTS, field_comment,          "the comments on the move", NULL},
    {"nag",              PT_NUMBER,  PLY_COMMENTS, field_nag,              "its first NAG: 1 for !, 2 for ?, 4 for ??", NULL},
    {0},
};
/* clang-format on */
