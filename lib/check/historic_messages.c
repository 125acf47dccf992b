#include "check/historic_messages.h"

#include "check/rule_sets.h"
#include "game/result.h"
#include "notation/squares.h"

static pt_diagnostic *find_diagnostic(const pt_game *game, pt_code code)
{
    for (size_t i = 0; i < game->diagnostic_count; i++)
        if (game->diagnostics[i].code == code)
            return &game->diagnostics[i];
    return NULL;
}

static void describe_draw(pt_buffer *out, const pt_game *game, pt_verdict verdict)
{
    static const char *const causes[] = {
        [PT_INSUFFICIENT] = "because neither side can force mate",
        [PT_PERPETUAL] = "by perpetual check",
        [PT_REPETITION] = "by the same series of moves played four times",
    };
    pt_buffer_printf(out, "the game is drawn %s ", causes[verdict.ending]);
    if (verdict.ply) {
        pt_position before;
        pt_game_position(game, verdict.ply - 1, &before);
        pt_buffer_add_string(out, "after ");
        pt_add_move_number(out, &before);
        pt_add_move(out, &before, game->moves[verdict.ply - 1], NULL);
    } else {
        pt_buffer_add_string(out, "at its start");
    }
    pt_buffer_printf(out, ", but %sthe result is %s",
                     verdict.ply < game->plies ? "play goes on, and " : "",
                     pt_result_text(game->result));
}

pt_status pt_check_historic_result(pt_reader *reader, pt_history *history)
{
    pt_game *game = &reader->game;
    if (game->result == PT_DRAW || game->broken || !pt_is_chess(game->start.variant) ||
        find_diagnostic(game, PT_RESULT_AGAINST_BOARD))
        return PT_OK;
    pt_verdict verdict;
    pt_status status = pt_historic_verdict(game, 0, history, &verdict);
    if (status != PT_OK || verdict.result != PT_DRAW || verdict.ending == PT_STALEMATE ||
        (verdict.ply == game->plies && game->result == PT_UNFINISHED))
        return status;
    reader->scratch.size = 0;
    describe_draw(&reader->scratch, game, verdict);
    pt_text tail = reader->tail;
    pt_game_report(game, PT_HISTORIC_DRAW, pt_reader_place(reader, pt_text_word(&tail)), "%s",
                   pt_buffer_string(&reader->scratch));
    return PT_OK;
}

/* Whether the illegal move is in a variation. After an error the reader closes the open variations,
 * but keeps the position in which the error occurred. */
static bool is_in_variation(const pt_reader *reader, const pt_position *main_end)
{
    const pt_game *game = &reader->game;
    for (size_t i = game->annotation_count; i > 0 && game->annotations[i - 1].ply == game->plies;
         i--)
        if (game->annotations[i - 1].kind == PT_VARIATION_END)
            return !pt_position_equal(&reader->lines.line.after, main_end);
    return false;
}

/* Guesses the user's notation from the text of the illegal MOVE: two squares mean coordinate
 * notation, in any language. */
static pt_style style_of(const pt_reader *reader, pt_text move)
{
    unsigned squares = 0;
    for (size_t i = 0; i + 2 <= move.size; i++)
        squares += pt_square_parse((pt_text){move.data + i, 2}) != PT_NO_SQUARE;
    return (pt_style){.notation = squares > 1 ? PT_COORDINATE : PT_SAN,
                      .language = reader->options->language};
}

void pt_check_historic_penalty(pt_reader *reader)
{
    pt_game *game = &reader->game;
    pt_diagnostic *illegal = find_diagnostic(game, PT_ILLEGAL_MOVE);
    if (!illegal)
        return;
    pt_position pos;
    pt_game_position(game, game->plies, &pos);
    if (is_in_variation(reader, &pos))
        return;
    const pt_style style = style_of(reader, illegal->place);
    reader->scratch.size = 0;
    pt_buffer_add_text(&reader->scratch, illegal->message);
    pt_add_penalty(&reader->scratch, &pos, &style);
    illegal->message = pt_game_copy_text(game, pt_buffer_text(&reader->scratch));
}
