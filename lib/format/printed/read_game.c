/* Reads one printed record into a game. The steps are: parse the heading (heading.h), find the main
 * line (main_line.h), play it (resolve.h), and turn the other text into comments (comments.h). */
#include <stdlib.h>

#include "format/pgn/pgn.h"
#include "format/printed/comments.h"
#include "format/printed/printed.h"
#include "format/printed/resolve.h"
#include "format/printed/unparsed.h"
#include "game/edit.h"
#include "game/result.h"
#include "game/setup_tags.h"
#include "notation/piece_list.h"

static void set_tag(pt_reader *reader, const char *name, pt_text value)
{
    if (value.size)
        pt_game_set_tag(&reader->game, pt_text_of(name), pt_keep_single_spaced(reader, value));
}

/* Whether Black moved first, as either color could until late in the 19th century. Descriptive
 * notation is the same for both colors, so the first player simply becomes White. */
static bool black_began(const pt_heading *heading, const pt_main_line *main_line)
{
    return heading->players.black_first && main_line->plies && main_line->first == 0 &&
           main_line->entries[0].kind == PT_PRINTED_DESCRIPTIVE;
}

static void set_tags(pt_reader *reader, const pt_heading *heading, const pt_main_line *main_line)
{
    pt_text title = heading->title;
    title.size -= pt_text_ends(title, ".") || pt_text_ends(title, ":");
    set_tag(reader, "Event", title);
    if (heading->year) {
        char date[] = "0000.??"
                      ".??";
        pt_write_unsigned(date, heading->year);
        set_tag(reader, "Date", pt_text_of(date));
    }
    bool swaps = black_began(heading, main_line);
    set_tag(reader, "White", heading->players.names[swaps]);
    pt_text black = heading->players.names[!swaps];
    /* In stacked columns, Black's name is above Black's column, after all of White's moves. */
    if (!black.size && heading->players.has_labels && main_line->plies > 2 &&
        main_line->entries[1].text.data > main_line->entries[2].text.data) {
        pt_heading second;
        pt_heading_read(pt_text_between(reader->movetext.data, main_line->entries[1].text.data),
                        &second);
        black = second.players.names[PT_BLACK];
    }
    set_tag(reader, "Black", black);
    set_tag(reader, "WhiteElo", heading->players.ratings[swaps]);
    set_tag(reader, "BlackElo", heading->players.ratings[!swaps]);
    set_tag(reader, "ECO", heading->players.eco);
}

static bool set_up_problem(pt_reader *reader, pt_text pieces, const pt_main_line *main_line,
                           pt_position *start)
{
    pt_error error;
    pt_text text = pt_text_between(pieces.data, reader->movetext.data);
    if (pt_piece_list_parse(text, reader->options->language, reader->options->variant, start,
                            &error) != PT_OK) {
        pt_game_report(&reader->game, PT_BAD_FEN, pieces, "the position cannot be set up: %s",
                       error.message);
        reader->game.unplayable = true;
        return false;
    }
    if (main_line->first % 2 && start->turn == PT_WHITE && !pt_checkers(start))
        start->turn = PT_BLACK;
    pt_game_set_start(&reader->game, start);
    return true;
}

static void resolve(pt_reader *reader, const pt_heading *heading, const pt_main_line *main_line,
                    const pt_position *start, pt_game *report, pt_resolved_line *resolved)
{
    pt_unresolved_line unresolved = {main_line->entries, main_line->plies, *start,
                                     reader->options->language,
                                     heading->players.is_foreign || heading->pieces.size};
    pt_resolve_line(&unresolved, report, resolved);
    reader->game.failed |= resolved->failed;
}

/* Sets the side that the result words are about. If they name someone who is not one of the
 * players, they give no result. */
static void find_side_of_ending(const pt_game *game, const pt_heading *heading,
                                pt_main_line *main_line)
{
    pt_result_words *ending = &main_line->ending;
    if (black_began(heading, main_line))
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

static pt_result find_result(pt_reader *reader, const pt_heading *heading,
                             const pt_main_line *main_line, const pt_position *start)
{
    pt_color turn = (pt_color)((start->turn + main_line->plies) % 2);
    pt_result said = pt_result_of_words(&main_line->ending, turn);
    if (said == PT_UNFINISHED)
        said = heading->players.score;
    if (main_line->ending.is_final || main_line->error)
        return said;
    pt_resolved_line resolved;
    resolve(reader, heading, main_line, start, NULL, &resolved);
    free(resolved.moves);
    pt_result forced = pt_forced_result(&resolved.last, pt_position_ending(&resolved.last));
    return forced == PT_UNFINISHED ? said : forced;
}

static void read_tags(pt_reader *reader)
{
    pt_game *game = &reader->game;
    pt_heading heading;
    pt_main_line main_line;
    pt_heading_read(reader->head, &heading);
    pt_main_line_find(reader->movetext, &main_line);
    game->failed |= main_line.failed;
    set_tags(reader, &heading, &main_line);
    find_side_of_ending(game, &heading, &main_line);
    pt_position start;
    pt_position_start(&start, reader->options->variant);
    if (reader->options->start)
        start = *reader->options->start;
    if (!heading.pieces.size || set_up_problem(reader, heading.pieces, &main_line, &start))
        game->result = find_result(reader, &heading, &main_line, &start);
    const char *irregular =
        main_line.ending.kind ? main_line.ending.irregular : heading.players.irregular;
    pt_game_set_result(game, pt_text_of(irregular ? irregular : pt_result_text(game->result)));
    pt_main_line_free(&main_line);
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

static void report_error(pt_game *game, const pt_main_line *main_line, const pt_position *last)
{
    const char *side = pt_color_name(last->turn);
    uintmax_t number = (main_line->first + main_line->plies) / 2 + 1;
    pt_text place = main_line->error == PT_MAIN_LINE_UNREADABLE ? first_cell(main_line->error_place)
                                                                : main_line->error_place;
    if (main_line->error == PT_MAIN_LINE_UNREADABLE)
        pt_game_report(game, PT_UNREADABLE_MOVE, place, "\"%.*s\" is no move; %s's move %ju is due",
                       PT_TEXT_ARG(pt_excerpt(place)), side, number);
    else if (main_line->error == PT_MAIN_LINE_SKIPS)
        pt_game_report(game, PT_MISSING_MOVE, place, "%s's move %ju is missing before \"%.*s\"",
                       side, number, PT_TEXT_ARG(pt_excerpt(place)));
    else
        pt_game_report(game, PT_TOO_MANY_PLIES, place, "the record has more than %d plies",
                       PT_MAX_PLIES);
}

static void check_end(pt_game *game, const pt_heading *heading, const pt_main_line *main_line,
                      const pt_position *last)
{
    if (main_line->error) {
        report_error(game, main_line, last);
        return;
    }
    if (!main_line->plies)
        return;
    pt_text place = main_line->entries[main_line->plies - 1].move;
    if (!pt_game_is_finished(game) && !main_line->ending.kind && !heading->pieces.size)
        pt_game_report(game, PT_MISSING_RESULT, place,
                       "no clear closing words follow this move, so later ones may be missing");
    pt_result above = heading->players.score;
    if (above != PT_UNFINISHED && above != game->result)
        pt_game_report(game, PT_RESULT_MISMATCH, place,
                       "the game ends in %s, but its heading has %s", pt_game_result_text(game),
                       pt_result_text(above));
    pt_check_result_against_board(game, last, place);
    pt_report_unparsed(game, heading, main_line);
}

static void read_moves(pt_reader *reader, pt_needs needs)
{
    pt_game *game = &reader->game;
    if (!pt_reader_set_up(reader))
        return;
    pt_heading heading;
    pt_main_line main_line;
    pt_heading_read(reader->head, &heading);
    pt_main_line_find(reader->movetext, &main_line);
    game->failed |= main_line.failed;
    find_side_of_ending(game, &heading, &main_line);
    if (main_line.first && main_line.plies && !pt_game_has_setup(game)) {
        pt_game_report(game, PT_MISSING_MOVE, main_line.entries[0].text,
                       "the record begins with %s's move %ju; --start can give the position",
                       pt_color_name((pt_color)(main_line.first % 2)),
                       (uintmax_t)main_line.first / 2 + 1);
        main_line.plies = 0;
    }
    pt_resolved_line resolved;
    resolve(reader, &heading, &main_line, &game->start, game, &resolved);
    if (!game->broken && resolved.plies == main_line.plies)
        check_end(game, &heading, &main_line, &resolved.last);
    if (pt_needs_all(needs, PT_NEEDS_COMMENTS))
        pt_add_moves_with_comments(reader, &heading, &main_line, resolved.moves, resolved.plies);
    for (size_t ply = game->plies; ply < resolved.plies; ply++)
        pt_game_add_move(game, resolved.moves[ply]);
    free(resolved.moves);
    pt_main_line_free(&main_line);
}

const pt_format pt_format_printed = {
    .is_printed = true,
    .split = pt_printed_split,
    .read_tags = read_tags,
    .read_moves = read_moves,
};
