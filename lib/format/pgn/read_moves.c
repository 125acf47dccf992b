/* Reads all that follows the tags of a PGN game, and checks its dates and its result. */
#include "format/pgn/languages.h"
#include "format/pgn/pgn.h"
#include "format/pgn/syntax.h"
#include "game/date.h"
#include "game/result.h"
#include "game/setup_tags.h"

const pt_format pt_format_pgn = {
    .is_pgn = true,
    .last_sync_point = pt_pgn_last_sync_point,
    .first_sync_point = pt_pgn_first_sync_point,
    .split = pt_pgn_split,
    .read_tags = pt_pgn_read_tags,
    .read_moves = pt_pgn_read_moves,
};

static void read_tail_comments(pt_reader *reader)
{
    const char *end = reader->tail.data + reader->tail.size;
    for (const char *at = reader->tail.data; at < end; at++) {
        if (*at != '{' && *at != ';' && *at != '%')
            continue;
        const char *close = *at == '{' ? memchr(at, '}', (size_t)(end - at)) : pt_line_end(at, end);
        close = close ? close : end;
        if (*at != '%')
            pt_game_add_comment(&reader->game, pt_text_between(at + 1, close));
        at = close - (close == end);
    }
}

static void check_dates(pt_reader *reader)
{
    pt_game *game = &reader->game;
    for (size_t i = 0; i < game->tag_count; i++) {
        const pt_tag *tag = &game->tags[i];
        pt_date date;
        if (pt_text_ends(tag->name, "Date") && !pt_date_parse(tag->value, &date))
            pt_game_report(game, PT_BAD_DATE, pt_reader_place(reader, tag->value),
                           "there is no such date as %.*s", PT_TEXT_ARG(pt_excerpt(tag->value)));
    }
}

void pt_check_result_against_board(pt_game *game, const pt_position *last, pt_text place)
{
    if (game->result == PT_UNFINISHED)
        return;
    pt_ending ending = pt_position_ending(last);
    pt_result forced = pt_forced_result(last, ending);
    if (forced == PT_UNFINISHED || forced == game->result)
        return;
    pt_game_report(game, PT_RESULT_AGAINST_BOARD, place,
                   "the result is %s, but the board shows %s, which means %s",
                   pt_result_text(game->result), pt_ending_phrase(ending), pt_result_text(forced));
}

/* Removes a forfeit such as +/- from the end of the movetext. The scan leaves it there, because it
 * looks like a NAG. */
static bool take_forfeit(pt_reader *reader)
{
    pt_game *game = &reader->game;
    pt_text moves = pt_text_trim(reader->movetext);
    pt_text tag = pt_game_tag(game, "Result");
    pt_result result = PT_UNFINISHED;
    if (pt_forfeit_parse(tag, &result) && pt_text_ends(moves, "}")) {
        pt_text rest = moves;
        if (!pt_text_equal(pt_text_word(&rest), tag))
            return false;
        reader->movetext = rest;
        return true;
    }
    size_t size = 0;
    while (size < moves.size && !pt_is_space(moves.data[moves.size - size - 1]))
        size++;
    /* The tag shows how far back a spelling with spaces reaches. */
    if (tag.size > size && tag.size <= moves.size &&
        pt_text_equal(pt_text_after(moves, moves.size - tag.size), tag) &&
        (tag.size == moves.size || pt_is_space(moves.data[moves.size - tag.size - 1])))
        size = tag.size;
    pt_text word = pt_text_after(moves, moves.size - size);
    bool is_alone = size == moves.size && !pt_game_has_setup(game);
    if (!pt_forfeit_parse(word, &result) || !(is_alone || pt_text_equal(word, tag)))
        return false;
    if (pt_tag_is_missing(tag)) {
        game->result = result;
        pt_game_set_tag(game, PT_TEXT("Result"), word);
    }
    reader->movetext = pt_text_between(moves.data, word.data);
    return true;
}

void pt_pgn_read_moves(pt_reader *reader, pt_needs needs)
{
    pt_game *game = &reader->game;
    bool comments = pt_needs_all(needs, PT_NEEDS_COMMENTS);
    if (comments)
        pt_pgn_read_head_comments(reader);
    if (!pt_reader_set_up(reader)) {
        if (comments && reader->options->keep_broken)
            pt_game_add_comment(game, reader->movetext);
        return;
    }
    pt_text movetext = reader->movetext;
    bool closed = reader->record->has_result || take_forfeit(reader);
    bool whole = pt_movetext_read(reader, needs);
    reader->movetext = movetext;
    if (comments)
        read_tail_comments(reader);
    if (!whole)
        return;
    reader->last = &reader->lines.line.after;
    reader->last_ply = game->plies;
    check_dates(reader);
    pt_text tail = reader->tail;
    pt_text place = pt_text_word(&tail);
    if (!closed)
        pt_game_report(
            game, PT_MISSING_RESULT, place, "%s",
            game->plies
                ? "no result follows the moves, so some may be missing, or be read as the next game"
                : "the game has neither moves nor a result");
    pt_check_result_against_board(game, &reader->lines.line.after, place);
}
