#include "format/play_move.h"

#include "notation/move_spec.h"
#include "notation/move_write.h"

static void report_move(pt_reader *reader, pt_text text, pt_status status)
{
    const pt_position *pos = &reader->lines.line.after;
    pt_buffer *message = &reader->scratch;
    message->size = 0;
    pt_add_move_number(message, pos);
    pt_buffer_add_text(message, pt_excerpt(text));
    pt_code code = PT_UNREADABLE_MOVE;
    pt_text rest = text;
    pt_move_spec spec;
    if (status != PT_ERR_SYNTAX && pt_move_spec_take(&pt_english, &rest, &spec)) {
        code = status == PT_ERR_AMBIGUOUS ? PT_AMBIGUOUS_MOVE : PT_ILLEGAL_MOVE;
        pt_buffer_add_string(message,
                             code == PT_ILLEGAL_MOVE ? " is illegal: " : " is ambiguous: ");
        pt_move_spec_explain(pos, &spec, &pt_english, message);
    } else {
        pt_buffer_add_string(message, " is not a move");
    }
    pt_game_report(&reader->game, code, pt_reader_place(reader, text), "%s",
                   pt_buffer_string(message));
}

bool pt_reader_play(pt_reader *reader, pt_text text)
{
    pt_game *game = &reader->game;
    pt_line_stack *lines = &reader->lines;
    if (lines->line.ply == PT_MAX_PLIES) {
        pt_game_report(game, PT_TOO_MANY_PLIES, pt_reader_place(reader, text),
                       "a line has more than %d plies", PT_MAX_PLIES);
        return false;
    }
    pt_move move = PT_NO_MOVE;
    pt_status status = pt_move_parse(&lines->line.after, &pt_english, text, &move);
    if (status != PT_OK) {
        report_move(reader, text, status);
        return false;
    }
    if (lines->depth)
        pt_game_add_variation_moves(game, &move, 1);
    else
        pt_game_add_move(game, move);
    pt_line_stack_play(lines, move);
    return true;
}

bool pt_reader_open_variation(pt_reader *reader)
{
    pt_game *game = &reader->game;
    if (reader->lines.depth == PT_MAX_DEPTH) {
        pt_game_report(game, PT_TOO_DEEP, (pt_text){game->text.data, 0},
                       "variations are nested more than %d deep", PT_MAX_DEPTH);
        return false;
    }
    if (!pt_line_stack_push(&reader->lines)) {
        game->failed = true;
        return false;
    }
    pt_game_add_annotation(game, PT_VARIATION_START, 0);
    return true;
}

void pt_reader_close_variation(pt_reader *reader)
{
    pt_line_stack_pop(&reader->lines);
    pt_game_add_annotation(&reader->game, PT_VARIATION_END, 0);
}
