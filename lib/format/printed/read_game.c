/* Reads one printed record into a game. The steps are: parse the heading (heading.h), find the main
 * line (main_line.h), play it (resolve.h), and turn the other text into comments (comments.h). */
#include <stdlib.h>

#include "format/pgn/pgn.h"
#include "format/printed/comments.h"
#include "format/printed/printed.h"
#include "format/printed/resolve.h"
#include "format/printed/server_moves.h"
#include "format/printed/unparsed.h"
#include "game/result.h"
#include "game/setup_tags.h"
#include "notation/piece_list.h"

/* What read_tags finds, and keeps for read_moves as the state of the reader. */
typedef struct record_parts {
    pt_heading heading;
    pt_main_line line;
} record_parts;

static void set_tag(pt_reader *reader, const char *name, pt_text value)
{
    if (value.size)
        pt_game_set_tag(&reader->game, pt_text_of(name), pt_keep_single_spaced(reader, value));
}

/* Whether Black moved first, as either color could until late in the 19th century. Descriptive
 * notation is the same for both colors, so the first player simply becomes White. */
static bool black_began(const record_parts *parts)
{
    return parts->heading.players.black_first && parts->line.plies && parts->line.first == 0 &&
           parts->line.entries[0].kind == PT_PRINTED_DESCRIPTIVE;
}

static void set_tags(pt_reader *reader, const record_parts *parts)
{
    pt_text title = parts->heading.title;
    title.size -= pt_text_ends(title, ".") || pt_text_ends(title, ":");
    set_tag(reader, "Event", title);
    if (parts->heading.year) {
        char date[] = "0000.??"
                      ".??";
        pt_write_unsigned(date, parts->heading.year);
        set_tag(reader, "Date", pt_text_of(date));
    }
    bool swaps = black_began(parts);
    set_tag(reader, "White", parts->heading.players.names[swaps]);
    pt_text black = parts->heading.players.names[!swaps];
    /* In stacked columns, Black's name is above Black's column, after all of White's moves. */
    if (!black.size && parts->heading.players.has_labels && parts->line.plies > 2 &&
        parts->line.entries[1].text.data > parts->line.entries[2].text.data) {
        pt_heading second;
        pt_heading_read(pt_text_between(reader->movetext.data, parts->line.entries[1].text.data),
                        &second);
        black = second.players.names[PT_BLACK];
    }
    set_tag(reader, "Black", black);
    set_tag(reader, "WhiteElo", parts->heading.players.ratings[swaps]);
    set_tag(reader, "BlackElo", parts->heading.players.ratings[!swaps]);
    set_tag(reader, "ECO", parts->heading.players.eco);
}

static bool set_up_problem(pt_reader *reader, const record_parts *parts, pt_position *start)
{
    pt_error error;
    pt_text pieces = parts->heading.pieces;
    pt_text text = pt_text_between(pieces.data, reader->movetext.data);
    if (pt_piece_list_parse(text, reader->options->language, reader->options->variant, start,
                            &error) != PT_OK) {
        pt_game_report(&reader->game, PT_BAD_FEN, pieces, "the position cannot be set up: %s",
                       error.message);
        reader->game.unplayable = true;
        return false;
    }
    if (parts->line.first % 2 && start->turn == PT_WHITE && !pt_checkers(start))
        start->turn = PT_BLACK;
    pt_game_set_start(&reader->game, start);
    return true;
}

static void resolve(pt_reader *reader, const record_parts *parts, const pt_position *start,
                    pt_game *report, pt_resolved_line *resolved)
{
    pt_unresolved_line unresolved = {
        parts->line.entries, parts->line.plies, *start, reader->options->language,
        parts->heading.players.is_foreign || parts->heading.pieces.size};
    pt_resolve_line(&unresolved, report, resolved);
    reader->game.failed |= resolved->failed;
}

/* Sets the side that the result words are about. If they name someone who is not one of the
 * players, they give no result. */
static void find_side_of_ending(const pt_game *game, record_parts *parts)
{
    pt_result_words *ending = &parts->line.ending;
    if (black_began(parts))
        ending->side = pt_opponent(ending->side);
    if (ending->names_side || !ending->subject.size)
        return;
    bool is_white = pt_name_has_word(pt_game_tag(game, "White"), ending->subject);
    bool is_black = pt_name_has_word(pt_game_tag(game, "Black"), ending->subject);
    ending->names_side = true;
    ending->side = is_white ? PT_WHITE : PT_BLACK;
    if (is_white == is_black)
        *ending = (pt_result_words){0};
}

static pt_result find_result(pt_reader *reader, const record_parts *parts, const pt_position *start)
{
    pt_color turn = (pt_color)((start->turn + parts->line.plies) % 2);
    pt_result said = pt_result_of_words(&parts->line.ending, turn);
    if (said == PT_UNFINISHED)
        said = parts->heading.players.score.result;
    if (parts->line.ending.is_final || parts->line.error)
        return said;
    pt_resolved_line resolved;
    resolve(reader, parts, start, NULL, &resolved);
    free(resolved.moves);
    pt_result forced = pt_forced_result(&resolved.last, pt_position_ending(&resolved.last));
    return forced == PT_UNFINISHED ? said : forced;
}

static void free_parts(void *state)
{
    record_parts *parts = state;
    pt_main_line_free(&parts->line);
    free(parts);
}

static record_parts *parts_of(pt_reader *reader)
{
    record_parts *parts = pt_reader_state(reader, sizeof *parts, free_parts);
    reader->game.failed |= !parts;
    return parts;
}

static void read_tags(pt_reader *reader)
{
    pt_game *game = &reader->game;
    record_parts *parts = parts_of(reader);
    if (!parts)
        return;
    pt_heading_read(reader->head, &parts->heading);
    pt_main_line_free(&parts->line);
    pt_main_line_find(reader->movetext, &parts->line);
    game->failed |= parts->line.failed;
    set_tags(reader, parts);
    find_side_of_ending(game, parts);
    pt_position start;
    pt_position_start(&start, reader->options->variant);
    if (reader->options->start)
        start = *reader->options->start;
    if (!parts->heading.pieces.size || set_up_problem(reader, parts, &start))
        game->result = find_result(reader, parts, &start);
    const char *irregular = parts->line.ending.kind ? parts->line.ending.score.irregular
                                                    : parts->heading.players.score.irregular;
    pt_game_set_result(game, pt_text_of(irregular ? irregular : pt_result_text(game->result)));
}

/* Returns TEXT up to the next column or move number. */
static pt_text first_cell(pt_text text)
{
    pt_text rest = text;
    pt_printed_number number;
    while (pt_text_word(&rest).size) {
        pt_text next = rest;
        if (pt_take_gap(&next) >= PT_GAP_WIDE ||
            (pt_take_printed_number(&next, &number) && number.has_stop))
            return pt_text_between(text.data, rest.data);
    }
    return text;
}

static void report_error(pt_game *game, const record_parts *parts, const pt_position *last)
{
    const char *side = pt_color_name(last->turn);
    uintmax_t number = (parts->line.first + parts->line.plies) / 2 + 1;
    pt_text place = parts->line.error == PT_MAIN_LINE_UNREADABLE
                        ? first_cell(parts->line.error_place)
                        : parts->line.error_place;
    if (parts->line.error == PT_MAIN_LINE_UNREADABLE)
        pt_game_report(game, PT_UNREADABLE_MOVE, place,
                       "\"%.*s\" is not a move; expected %s's move %ju",
                       PT_TEXT_ARG(pt_excerpt(place)), side, number);
    else if (parts->line.error == PT_MAIN_LINE_SKIPS)
        pt_game_report(game, PT_MISSING_MOVE, place, "%s's move %ju is missing before \"%.*s\"",
                       side, number, PT_TEXT_ARG(pt_excerpt(place)));
    else
        pt_game_report(game, PT_TOO_MANY_PLIES, place, "the record has more than %d plies",
                       PT_MAX_PLIES);
}

static void check_end(pt_game *game, const record_parts *parts, const pt_position *last)
{
    if (parts->line.error) {
        report_error(game, parts, last);
        return;
    }
    if (!parts->line.plies)
        return;
    pt_text place = parts->line.entries[parts->line.plies - 1].move;
    if (!pt_game_is_finished(game) && !parts->line.ending.kind && !parts->heading.pieces.size)
        pt_game_report(game, PT_MISSING_RESULT, place,
                       "no clear result follows this move, so later moves may be missing");
    pt_result above = parts->heading.players.score.result;
    if (above != PT_UNFINISHED && above != game->result)
        pt_game_report(game, PT_RESULT_MISMATCH, place,
                       "the game ends in %s, but its heading has %s", pt_game_result_text(game),
                       pt_result_text(above));
    pt_check_result_against_board(game, last, place);
    pt_report_unparsed(game, &parts->heading, &parts->line);
}

static void read_moves(pt_reader *reader, pt_needs needs)
{
    pt_game *game = &reader->game;
    const record_parts *found = parts_of(reader);
    if (!found || !pt_reader_set_up(reader))
        return;
    record_parts parts = *found;
    if (parts.line.first && parts.line.plies && !pt_game_has_setup(game)) {
        pt_game_report(
            game, PT_MISSING_MOVE, parts.line.entries[0].text,
            "the record begins with %s's move %ju; give the starting position with --start",
            pt_color_name((pt_color)(parts.line.first % 2)), (uintmax_t)parts.line.first / 2 + 1);
        parts.line.plies = 0;
    }
    pt_resolved_line resolved;
    resolve(reader, &parts, &game->start, game, &resolved);
    if (!game->broken && resolved.plies == parts.line.plies)
        check_end(game, &parts, &resolved.last);
    if (pt_needs_all(needs, PT_NEEDS_COMMENTS))
        pt_add_moves_with_comments(reader, &parts.heading, &parts.line, resolved.moves,
                                   resolved.plies);
    for (size_t ply = game->plies; ply < resolved.plies; ply++)
        pt_game_add_move(game, resolved.moves[ply]);
    free(resolved.moves);
}

static const pt_format *choose_layout(pt_text head)
{
    return pt_format_server_moves.recognize(head) ? &pt_format_server_moves : &pt_format_printed;
}

const pt_format pt_format_printed = {
    .is_printed = true,
    .specialize = choose_layout,
    .split = pt_printed_split,
    .read_tags = read_tags,
    .read_moves = read_moves,
};
