#include "format/printed/server_moves.h"

#include "format/pgn/pgn.h"
#include "format/pgn/syntax.h"
#include "format/play_move.h"
#include "format/printed/server_heading.h"
#include "game/result.h"
#include "notation/words.h"

/* Takes the "12." that starts a row of moves. */
static bool take_row_number(pt_text *line, uint64_t *number)
{
    pt_text rest = *line;
    if (!pt_text_to_unsigned(pt_take_digits(&rest), number) || !pt_text_take(&rest, "."))
        return false;
    *line = rest;
    return true;
}

/* The last line is "{Black resigns} 1-0". A log also has "{Game 12 (A vs. B) ...}" for any game. */
static bool is_closing_line(pt_text line)
{
    return pt_text_starts(line, "{") && memchr(line.data, '}', line.size) &&
           !pt_text_find(line, PT_TEXT(" vs. "));
}

/* The server prints these lines around a list, so they need no warning. */
static bool is_server_framing(pt_text line)
{
    return pt_text_find(line, PT_TEXT("Movelist for game ")) || pt_text_ends(line, "ics%");
}

/* Adds the list that *REST starts with. It ends with its closing line, or else before the next. */
static void add_move_list(pt_batch *batch, pt_text *rest)
{
    const char *start = pt_take_filled_line(rest).data;
    pt_text last = pt_take_filled_line(rest);
    const char *moves = NULL;
    while (!is_closing_line(last) && !pt_starts_server_heading(*rest)) {
        pt_text line = pt_take_filled_line(rest);
        if (!line.size)
            break;
        last = line;
        uint64_t number = 0;
        if (!moves && take_row_number(&line, &number))
            moves = last.data;
    }
    const char *end = last.data + last.size;
    const char *tail = is_closing_line(last) ? last.data : end;
    pt_record *record = pt_batch_add_record(batch, pt_text_between(start, end), false);
    if (!record)
        return;
    record->moves_start = (uint32_t)((moves ? moves : tail) - start);
    record->moves_end = (uint32_t)(tail - start);
}

static void split_move_lists(pt_batch *batch)
{
    pt_text rest = batch->index.text;
    const char *end = rest.data + rest.size;
    pt_record *stray = NULL;
    while ((rest = pt_text_between(pt_skip_blanks(rest.data, end), end)).size && !batch->failed) {
        if (pt_starts_server_heading(rest)) {
            if (!pt_batch_mark_boundary(batch, rest.data, rest.data))
                return;
            add_move_list(batch, &rest);
            stray = NULL;
            continue;
        }
        pt_text line = pt_take_filled_line(&rest);
        if (is_server_framing(line))
            continue;
        if (stray)
            stray->text = pt_text_between(stray->text.data, line.data + line.size);
        else
            stray = pt_batch_add_record(batch, line, true);
    }
}

/* The offset of the first heading in TEXT after its first line, or 0. */
static size_t next_move_list(pt_text text, char newline)
{
    (void)newline;
    pt_text rest = text;
    while (pt_take_filled_line(&rest).size)
        if (pt_starts_server_heading(rest))
            return (size_t)(pt_take_filled_line(&rest).data - text.data);
    return 0;
}

/* PGN may quote a move list in a comment. */
static bool has_move_list(pt_text head)
{
    for (pt_text rest = head; !pt_starts_server_heading(rest);) {
        pt_text line = pt_take_filled_line(&rest);
        if (!line.size || pt_starts_tag(line))
            return false;
    }
    return true;
}

/* Divides the closing line into its comment, which it returns, and the result. */
static pt_text split_closing_line(pt_text line, pt_text *result)
{
    const char *close = line.size ? memrchr(line.data, '}', line.size) : NULL;
    *result = close ? pt_text_trim(pt_text_between(close + 1, line.data + line.size)) : line;
    return close ? pt_text_between(line.data + 1, close) : line;
}

static void read_list_tags(pt_reader *reader)
{
    pt_read_server_heading(reader);
    pt_text result;
    split_closing_line(reader->tail, &result);
    pt_game_set_result(&reader->game, pt_text_trim(pt_with_plain_spaces(&reader->game, result)));
}

/* Adds WORD, the time that a move took, such as (0:05) or (1:14:24.313), as a comment. */
static void add_time_spent(pt_reader *reader, pt_text word)
{
    pt_text time = {word.data + 1, word.size - 2};
    pt_text seconds = time;
    uint64_t minutes = 0;
    pt_buffer *comment = &reader->scratch;
    comment->size = 0;
    if (pt_text_to_unsigned(pt_take_digits(&seconds), &minutes) && pt_text_take(&seconds, ":") &&
        !memchr(seconds.data, ':', seconds.size))
        pt_buffer_printf(comment, "[%%emt %ju:%02ju:%.*s]", (uintmax_t)minutes / 60,
                         (uintmax_t)minutes % 60, PT_TEXT_ARG(seconds));
    else
        pt_buffer_printf(comment, "[%%emt %.*s]", PT_TEXT_ARG(time));
    pt_game_add_comment(&reader->game, pt_game_copy_text(&reader->game, pt_buffer_text(comment)));
}

static void read_move_row(pt_reader *reader, pt_text line, bool comments)
{
    pt_game *game = &reader->game;
    pt_text rest = line;
    uint64_t number = 0;
    if (!take_row_number(&rest, &number)) {
        pt_game_report(game, PT_STRAY_TEXT, pt_excerpt(line),
                       "this line among the moves is skipped: \"%.*s\"",
                       PT_TEXT_ARG(pt_excerpt(line)));
        return;
    }
    const pt_position *pos = &reader->lines.line.after;
    if (number != pos->move_number)
        pt_game_report(game, PT_MISSING_MOVE, pt_text_between(line.data, rest.data),
                       "this row has the number %ju, but %s's move %ju was expected",
                       (uintmax_t)number, pt_color_name(pos->turn), (uintmax_t)pos->move_number);
    rest = pt_with_plain_spaces(game, rest);
    for (pt_text word; !game->broken && (word = pt_text_word(&rest)).size;) {
        bool is_time = pt_text_starts(word, "(") && pt_text_ends(word, ")");
        if (is_time && comments)
            add_time_spent(reader, word);
        else if (!is_time && !pt_text_is(word, "..."))
            pt_reader_play(reader, word);
    }
}

static void read_list_moves(pt_reader *reader, pt_needs needs)
{
    pt_game *game = &reader->game;
    if (!pt_reader_set_up(reader))
        return;
    bool comments = pt_needs_all(needs, PT_NEEDS_COMMENTS);
    pt_line_stack_start(&reader->lines, &game->start);
    pt_text rest = reader->movetext;
    for (pt_text line; !game->broken && (line = pt_take_filled_line(&rest)).size;)
        read_move_row(reader, line, comments);
    if (game->broken)
        return;
    pt_text result;
    pt_text ending = split_closing_line(reader->tail, &result);
    if (comments)
        pt_game_add_comment(game, pt_with_plain_spaces(game, ending));
    if (!pt_game_tag(game, "Result").size)
        pt_game_report(game, PT_MISSING_RESULT, result,
                       "no result follows the moves, so some may be missing");
    pt_check_result_against_board(game, &reader->lines.line.after, result);
}

const pt_format pt_format_server_moves = {
    .is_export = true,
    .recognize = has_move_list,
    .skip_oversize = next_move_list,
    .split = split_move_lists,
    .read_tags = read_list_tags,
    .read_moves = read_list_moves,
};
