#include "format/lines/position_argument.h"

#include "format/lines/epd_uci.h"
#include "game/setup_tags.h"
#include "notation/fen.h"
#include "notation/piece_list.h"

static pt_status first_error(const pt_game *game, pt_error *error)
{
    size_t i = 0;
    while (!pt_code_is_error(game->diagnostics[i].code))
        i++;
    pt_code code = game->diagnostics[i].code;
    pt_status status = code == PT_AMBIGUOUS_MOVE ? PT_ERR_AMBIGUOUS : PT_ERR_SYNTAX;
    return pt_fail(error, code == PT_ILLEGAL_MOVE ? PT_ERR_ILLEGAL : status, "%.*s",
                   PT_TEXT_ARG(game->diagnostics[i].message));
}

static pt_status parse_piece_list(pt_text text, const pt_read_options *options, pt_game *game,
                                  pt_error *error)
{
    pt_position start;
    pt_status status = pt_piece_list_parse(text, options ? options->language : NULL,
                                           options ? options->variant : PT_CHESS, &start, error);
    if (status != PT_OK)
        return status;
    pt_game_clear(game);
    pt_game_set_start(game, &start);
    return game->failed ? pt_fail_memory(error) : PT_OK;
}

pt_status pt_position_parse(pt_text text, const pt_read_options *options, pt_game *game,
                            pt_error *error)
{
    if (text.size > PT_MAX_GAME_SIZE)
        return pt_fail(error, PT_ERR_SYNTAX, "the position has more than 16 MiB of text");
    if (pt_starts_piece_list(text))
        return parse_piece_list(text, options, game, error);
    pt_read_options strict = options ? *options : (pt_read_options){0};
    strict.keep_broken = false;
    pt_reader reader = {.options = &strict};
    pt_batch batch = {.format = &pt_format_argument};
    pt_buffer_add_text(&batch.bytes, text);
    bool has_memory = !batch.bytes.failed && pt_batch_split(&batch);
    if (has_memory) {
        pt_reader_open(&reader, &batch, 0, 1);
        pt_reader_need(&reader, PT_NEEDS_MOVES);
        pt_game_copy(game, &reader.game);
        has_memory = !pt_reader_failed(&reader) && !game->failed;
    }
    pt_status status = PT_OK;
    if (!has_memory)
        status = pt_fail_memory(error);
    else if (reader.game.broken)
        status = first_error(&reader.game, error);
    pt_reader_free(&reader);
    pt_batch_free(&batch);
    return status;
}

pt_status pt_position_play(pt_text text, const pt_read_options *options, pt_game *game,
                           pt_error *error)
{
    pt_position last;
    pt_game_position(game, game->plies, &last);
    pt_read_options onwards = options ? *options : (pt_read_options){0};
    onwards.start = &last;
    onwards.variant = last.variant;
    pt_game rest = {0};
    pt_status status = pt_position_parse(text, &onwards, &rest, error);
    bool has_moves = status == PT_OK || status == PT_ERR_ILLEGAL;
    if (has_moves && !pt_position_equal(&rest.start, &last))
        status = pt_fail(error, PT_ERR_SYNTAX, "moves are needed here, not a position");
    else if (has_moves && game->plies + rest.plies > PT_MAX_PLIES)
        status = pt_fail(error, PT_ERR_SYNTAX, "the line has more than %d plies", PT_MAX_PLIES);
    for (size_t i = 0; (status == PT_OK || status == PT_ERR_ILLEGAL) && i < rest.plies; i++)
        pt_game_add_move(game, rest.moves[i]);
    pt_game_free(&rest);
    return game->failed ? pt_fail_memory(error) : status;
}

bool pt_position_list_add(pt_position_list *list, const pt_position *pos)
{
    if (!PT_RESERVE(list->items, list->capacity, list->count + 1))
        return false;
    list->items[list->count++] = *pos;
    return true;
}

/* The PT_OMITS_ bits of TEXT, which has been read as GAME. */
static unsigned omitted_parts(pt_text text, const pt_game *game)
{
    if (game->plies)
        return 0;
    if (pt_starts_piece_list(text))
        return PT_OMITS_CASTLING | PT_OMITS_EN_PASSANT |
               (pt_piece_list_names_turn(text) ? 0U : PT_OMITS_TURN);
    /* The words "position fen" of UCI may come first. */
    while (text.size && !pt_looks_like_fen(text))
        pt_fen_take_word(&text);
    pt_fen fen;
    return pt_fen_parse(text, game->start.variant, &fen, NULL) == PT_OK ? fen.omitted : 0;
}

/* Adds CANDIDATE if it is a legal position and its en passant square, if any, can be used. */
static bool add_if_legal(pt_position_list *list, const pt_position *candidate)
{
    pt_position pos;
    return pt_setup_validate(&(pt_setup){.unchecked = *candidate}, &pos) ||
           pt_en_passant_square(&pos) != pos.ep_square || pt_position_list_add(list, &pos);
}

static bool add_en_passant_squares(pt_position_list *list, pt_position candidate, unsigned omitted)
{
    if (!(omitted & PT_OMITS_EN_PASSANT))
        return pt_position_list_add(list, &candidate);
    bool added = add_if_legal(list, &candidate);
    pt_color them = pt_opponent(candidate.turn);
    pt_bitboard pawns = pt_pieces(&candidate, them, PT_PAWN) & pt_relative_rank(them, 3);
    for (pt_bitboard squares = pt_forward(candidate.turn, pawns); added && squares;) {
        candidate.ep_square = pt_pop_lsb(&squares);
        added = add_if_legal(list, &candidate);
    }
    return added;
}

/* A board does not tell chess from Chess960, so the castling rights of both are tried. */
static bool add_castling_rights(pt_position_list *list, pt_position candidate, unsigned omitted)
{
    if (!(omitted & PT_OMITS_CASTLING) ||
        pt_variants[candidate.variant].castling == PT_CASTLING_NONE)
        return add_en_passant_squares(list, candidate, omitted);
    pt_variant variant = candidate.variant;
    pt_bitboard rooks = candidate.by_role[PT_ROOK] & PT_BACK_RANKS;
    bool added = true;
    candidate.castling = 0;
    do {
        bool is_usual = pt_possible_castling(&candidate, PT_CHESS) == candidate.castling;
        candidate.variant = is_usual || !pt_is_chess(variant) ? variant : PT_CHESS960;
        if (pt_possible_castling(&candidate, candidate.variant) == candidate.castling)
            added = add_en_passant_squares(list, candidate, omitted);
        candidate.castling = (candidate.castling - rooks) & rooks; /* the next subset */
    } while (added && candidate.castling);
    return added;
}

pt_status pt_position_candidates(pt_text text, const pt_read_options *options,
                                 pt_position_list *list, pt_error *error)
{
    pt_game game = {0};
    pt_status status = pt_position_parse(text, options, &game, error);
    if (status == PT_OK) {
        pt_position pos;
        pt_game_position(&game, game.plies, &pos);
        unsigned omitted = omitted_parts(text, &game);
        bool added = add_castling_rights(list, pos, omitted);
        pos.turn = pt_opponent(pos.turn);
        if (added && (omitted & PT_OMITS_TURN))
            added = add_castling_rights(list, pos, omitted);
        status = added ? PT_OK : pt_fail_memory(error);
    }
    pt_game_free(&game);
    return status;
}
