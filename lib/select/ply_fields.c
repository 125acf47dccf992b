/* The fields that have a value for each ply. Those about its move are missing at ply 0. */
#include "notation/fen.h"
#include "notation/language.h"
#include "notation/move_write.h"
#include "rules/zobrist.h"
#include "select/eval_state.h"
#include "select/field.h"
#include "select/ratings.h"

/* The ply's move, or PT_NO_MOVE. */
static pt_move played(const pt_eval_state *scope)
{
    const pt_game *line = scope->line->game;
    return scope->ply && scope->ply <= line->plies ? line->moves[scope->ply - 1] : PT_NO_MOVE;
}

static bool is_real_move(pt_move move)
{
    return move != PT_NO_MOVE && move != PT_NULL_MOVE;
}

static const pt_position *position_before(pt_eval_state *scope)
{
    return pt_eval_position_at(scope, scope->ply - 1);
}

static pt_color turn_now(const pt_eval_state *scope)
{
    return (pt_color)((scope->line->game->start.turn + scope->ply) % 2);
}

static const char *const role_letters[] = {"P", "N", "B", "R", "Q", "K", NULL};
static const char *const castle_sides[] = {"long", "short", NULL};

static pt_cell role_value(pt_role role)
{
    return role == PT_NO_ROLE ? pt_cell_missing()
                              : pt_cell_text((pt_text){role_letters[role - PT_PAWN], 1});
}

static pt_cell square_value(pt_eval_state *scope, pt_square square)
{
    char name[2];
    return pt_eval_text_value(scope, pt_text_between(name, pt_square_format(name, square)));
}

static pt_cell field_ply(pt_eval_state *scope)
{
    return pt_cell_count(scope->ply);
}

static pt_cell field_move_number(pt_eval_state *scope)
{
    const pt_position *start = &scope->line->game->start;
    return scope->ply ? pt_cell_count(start->move_number + (scope->ply - 1 + start->turn) / 2)
                      : pt_cell_missing();
}

static pt_cell field_mover(pt_eval_state *scope)
{
    return pt_cell_string(scope->ply ? pt_color_words[pt_opponent(turn_now(scope))] : NULL);
}

static pt_cell field_turn(pt_eval_state *scope)
{
    return pt_cell_string(pt_color_words[turn_now(scope)]);
}

static pt_cell format_move(pt_eval_state *scope, pt_notation notation)
{
    pt_move move = played(scope);
    if (move == PT_NO_MOVE)
        return pt_cell_missing();
    char text[PT_MOVE_SIZE];
    pt_position pos = *position_before(scope);
    char *end = pt_move_format_and_play(text, &pos, move, &(const pt_style){.notation = notation});
    return pt_eval_text_value(scope, pt_text_between(text, end));
}

static pt_cell field_san(pt_eval_state *scope)
{
    return format_move(scope, PT_SAN);
}

static pt_cell field_uci(pt_eval_state *scope)
{
    return format_move(scope, PT_UCI);
}

static pt_cell field_coordinate(pt_eval_state *scope)
{
    return format_move(scope, PT_COORDINATE);
}

static pt_cell field_piece(pt_eval_state *scope)
{
    pt_move move = played(scope);
    return role_value(is_real_move(move) ? pt_role_at(position_before(scope), pt_move_from(move))
                                         : PT_NO_ROLE);
}

static pt_cell field_from(pt_eval_state *scope)
{
    pt_move move = played(scope);
    return is_real_move(move) ? square_value(scope, pt_move_from(move)) : pt_cell_missing();
}

static pt_cell field_to(pt_eval_state *scope)
{
    pt_move move = played(scope);
    if (!is_real_move(move))
        return pt_cell_missing();
    bool castles = pt_move_kind(move) == PT_MOVE_CASTLE;
    return square_value(scope, castles ? pt_castle_king_target(move) : pt_move_to(move));
}

static pt_cell field_captured(pt_eval_state *scope)
{
    pt_move move = played(scope);
    return role_value(is_real_move(move) ? pt_captured(position_before(scope), move) : PT_NO_ROLE);
}

static pt_cell field_promotion(pt_eval_state *scope)
{
    return role_value(pt_move_promotion(played(scope)));
}

static pt_cell field_castle(pt_eval_state *scope)
{
    pt_move move = played(scope);
    bool castles = pt_move_kind(move) == PT_MOVE_CASTLE;
    return pt_cell_string(castles ? castle_sides[pt_castle_is_short(move)] : NULL);
}

static pt_cell field_en_passant(pt_eval_state *scope)
{
    return pt_cell_boolean(pt_move_kind(played(scope)) == PT_MOVE_EN_PASSANT);
}

static pt_cell field_fen(pt_eval_state *scope)
{
    pt_add_fen(&scope->text, pt_eval_current_position(scope));
    return pt_eval_buffer_value(scope);
}

static pt_cell field_fen_before(pt_eval_state *scope)
{
    if (scope->ply)
        pt_add_fen(&scope->text, position_before(scope));
    return pt_eval_buffer_value(scope);
}

static pt_cell field_epd(pt_eval_state *scope)
{
    pt_add_epd(&scope->text, pt_eval_current_position(scope));
    return pt_eval_buffer_value(scope);
}

static pt_cell field_key(pt_eval_state *scope)
{
    return pt_hex_value(scope, pt_polyglot_key(pt_eval_current_position(scope)));
}

static bool is_check(pt_eval_state *scope)
{
    const pt_position *pos = pt_eval_current_position(scope);
    return scope->ply ? pt_gave_check(pos, played(scope)) : pt_checkers(pos) != 0;
}

/* No move can follow a mate or a stalemate, but a null move can follow a stalemate. */
static bool may_be_over(const pt_eval_state *scope)
{
    const pt_game *line = scope->line->game;
    return scope->ply >= line->plies || line->moves[scope->ply] == PT_NULL_MOVE;
}

static pt_cell field_check(pt_eval_state *scope)
{
    return pt_cell_boolean(is_check(scope));
}

static pt_cell field_mate(pt_eval_state *scope)
{
    return pt_cell_boolean(may_be_over(scope) &&
                           pt_position_ending(pt_eval_current_position(scope)) == PT_CHECKMATE);
}

static pt_cell field_stalemate(pt_eval_state *scope)
{
    if (!may_be_over(scope))
        return pt_cell_boolean(false);
    const pt_position *pos = pt_eval_current_position(scope);
    return pt_cell_boolean(pt_position_ending(pos) == PT_STALEMATE);
}

static pt_cell field_repetitions(pt_eval_state *scope)
{
    return pt_cell_count(pt_eval_history_at(scope, scope->ply)->repetitions);
}

static pt_cell field_quiet_plies(pt_eval_state *scope)
{
    return pt_cell_count(pt_eval_current_position(scope)->halfmove_clock);
}

static pt_cell field_legal_moves(pt_eval_state *scope)
{
    return pt_cell_count(pt_count_legal_moves(pt_eval_current_position(scope)));
}

static pt_cell field_material(pt_eval_state *scope)
{
    pt_material material = pt_material_of(pt_eval_current_position(scope));
    pt_add_material(&scope->text, &material);
    return pt_eval_buffer_value(scope);
}

static pt_cell field_pieces(pt_eval_state *scope)
{
    return pt_cell_count(pt_popcount(pt_occupied(pt_eval_current_position(scope))));
}

/* The men of shatranj have other values, and its alfil is no bishop. */
static pt_cell in_chess(const pt_eval_state *scope, pt_cell value)
{
    return scope->game->start.variant == PT_SHATRANJ ? pt_cell_missing() : value;
}

static pt_cell field_balance(pt_eval_state *scope)
{
    pt_material material = pt_material_of(pt_eval_current_position(scope));
    return in_chess(scope, pt_cell_integer(pt_material_balance(&material)));
}

static pt_cell field_exchange(pt_eval_state *scope)
{
    pt_material material = pt_material_of(pt_eval_current_position(scope));
    return in_chess(scope, pt_cell_integer(pt_material_exchange(&material)));
}

static pt_cell field_phase(pt_eval_state *scope)
{
    return pt_cell_string(pt_phase_names[pt_eval_history_at(scope, scope->ply)->phase]);
}

static pt_cell field_opposite_bishops(pt_eval_state *scope)
{
    const pt_position *pos = pt_eval_current_position(scope);
    pt_bitboard white = pt_pieces(pos, PT_WHITE, PT_BISHOP);
    pt_bitboard black = pt_pieces(pos, PT_BLACK, PT_BISHOP);
    bool one_each = white && black && !pt_more_than_one(white) && !pt_more_than_one(black);
    bool unlike = !(white & PT_DARK_SQUARES) != !(black & PT_DARK_SQUARES);
    return in_chess(scope, pt_cell_boolean(one_each && unlike));
}

static pt_cell field_comment(pt_eval_state *scope)
{
    size_t cursor = 0;
    for (const pt_annotation *annotation;
         (annotation = pt_eval_next_annotation(scope, scope->ply, &cursor));) {
        if (annotation->kind != PT_ANNOTATION_COMMENT)
            continue;
        if (scope->text.size)
            pt_buffer_add_char(&scope->text, ' ');
        pt_buffer_add_text(&scope->text, annotation->text);
    }
    return pt_eval_buffer_value(scope);
}

static pt_cell field_nag(pt_eval_state *scope)
{
    size_t cursor = 0;
    for (const pt_annotation *annotation;
         (annotation = pt_eval_next_annotation(scope, scope->ply, &cursor));)
        if (annotation->kind == PT_ANNOTATION_NAG)
            return pt_cell_count(annotation->value);
    return pt_cell_missing();
}

#define PLY_MOVES PT_NEEDS_MOVES, PT_DEPENDS_ON_PLY
#define PLY_COMMENTS PT_NEEDS_COMMENTS, PT_DEPENDS_ON_PLY

/* clang-format off */
const pt_field pt_ply_fields[] = {
    {"ply",              PT_NUMBER,  PLY_MOVES, field_ply,              "half-moves played; 0 is the start", NULL},
    {"move_number",      PT_NUMBER,  PLY_MOVES, field_move_number,      "the number that the move is printed with", NULL},
    {"mover",            PT_STRING,  PLY_MOVES, field_mover,            "who made the move", pt_color_words},
    {"turn",             PT_STRING,  PLY_MOVES, field_turn,             "who is next", pt_color_words},
    {"san",              PT_STRING,  PLY_MOVES, field_san,              "the move as Nf3", NULL},
    {"uci",              PT_STRING,  PLY_MOVES, field_uci,              "the move as g1f3", NULL},
    {"coordinate",       PT_STRING,  PLY_MOVES, field_coordinate,       "the move as Ng1–f3", NULL},
    {"piece",            PT_STRING,  PLY_MOVES, field_piece,            "the man that moved", role_letters},
    {"from",             PT_STRING,  PLY_MOVES, field_from,             "the square that it left", NULL},
    {"to",               PT_STRING,  PLY_MOVES, field_to,               "the square that it reached", NULL},
    {"captured",         PT_STRING,  PLY_MOVES, field_captured,         "the man that it took", role_letters},
    {"promotion",        PT_STRING,  PLY_MOVES, field_promotion,        "what the pawn became", role_letters},
    {"castle",           PT_STRING,  PLY_MOVES, field_castle,           "the side of castling", castle_sides},
    {"en_passant",       PT_BOOLEAN, PLY_MOVES, field_en_passant,       "the move takes en passant", NULL},
    {"fen",              PT_STRING,  PLY_MOVES, field_fen,              "the position after the move", NULL},
    {"fen_before",       PT_STRING,  PLY_MOVES, field_fen_before,       "the position before it", NULL},
    {"epd",              PT_STRING,  PLY_MOVES, field_epd,              "fen without its counters", NULL},
    {"key",              PT_STRING,  PLY_MOVES, field_key,              "Polyglot's key, in hexadecimal", NULL},
    {"check",            PT_BOOLEAN, PLY_MOVES, field_check,            "the side to move is in check", NULL},
    {"mate",             PT_BOOLEAN, PLY_MOVES, field_mate,             "it is mated", NULL},
    {"stalemate",        PT_BOOLEAN, PLY_MOVES, field_stalemate,        "it is stalemated", NULL},
    {"repetitions",      PT_NUMBER,  PLY_MOVES, field_repetitions,      "how often the position has occurred", NULL},
    {"quiet_plies",      PT_NUMBER,  PLY_MOVES, field_quiet_plies,      "plies since a capture or a pawn move", NULL},
    {"legal_moves",      PT_NUMBER,  PLY_MOVES, field_legal_moves,      "how many the side to move has", NULL},
    {"material",         PT_STRING,  PLY_MOVES, field_material,         "the men, such as KRB v KR", NULL},
    {"pieces",           PT_NUMBER,  PLY_MOVES, field_pieces,           "how many men, with kings and pawns", NULL},
    {"balance",          PT_NUMBER,  PLY_MOVES, field_balance,          "White's material less Black's, in pawns", NULL},
    {"exchange",         PT_NUMBER,  PLY_MOVES, field_exchange,         "how many exchanges White is up", NULL},
    {"phase",            PT_STRING,  PLY_MOVES, field_phase,            "the phase of the game", pt_phase_names},
    {"opposite_bishops", PT_BOOLEAN, PLY_MOVES, field_opposite_bishops, "one bishop each, on unlike squares", NULL},
    {"comment",          PT_STRING,  PLY_COMMENTS, field_comment,          "the comments on the move", NULL},
    {"nag",              PT_NUMBER,  PLY_COMMENTS, field_nag,              "its first NAG: 1 for !, 2 for ?, 4 for ??", NULL},
    {0},
};
/* clang-format on */
