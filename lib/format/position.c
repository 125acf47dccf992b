#include "format/position.h"

#include "format/lines.h"
#include "game/setup.h"
#include "notation/pieces.h"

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
    pt_batch batch = {.format = &pt_format_argument, .marker = pt_mark_portably, .newline = '\n'};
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
    pt_game sequel = {0};
    pt_status status = pt_position_parse(text, &onwards, &sequel, error);
    bool has_moves = status == PT_OK || status == PT_ERR_ILLEGAL;
    if (has_moves && !pt_position_equal(&sequel.start, &last))
        status = pt_fail(error, PT_ERR_SYNTAX, "moves are needed here, not a position");
    else if (has_moves && game->plies + sequel.plies > PT_MAX_PLIES)
        status = pt_fail(error, PT_ERR_SYNTAX, "the line has more than %d plies", PT_MAX_PLIES);
    for (size_t i = 0; (status == PT_OK || status == PT_ERR_ILLEGAL) && i < sequel.plies; i++)
        pt_game_add_move(game, sequel.moves[i]);
    pt_game_free(&sequel);
    return game->failed ? pt_fail_memory(error) : status;
}
