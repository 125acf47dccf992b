/* Reads the games that format/json.c writes. The members "clock", "eval" and "eval_mate" are not
 * read, because the comments have the same numbers. */
#include "format/json/schemas.h"
#include "format/pgn/pgn.h"
#include "format/play_move.h"
#include "game/result.h"
#include "game/setup_tags.h"

static bool is_own_game(const pt_json_value *root)
{
    const pt_json_value *tags = pt_json_find(root, "tags");
    return tags && tags->type == PT_JSON_OBJECT && pt_json_find(root, "moves");
}

static void read_own_tag(const pt_json_game *json, const pt_json_value *tag)
{
    pt_reader *reader = json->reader;
    pt_game *game = &reader->game;
    if (game->tag_count == PT_MAX_TAGS)
        pt_game_report(game, PT_TOO_MANY_TAGS, pt_json_place(reader, tag),
                       "the game has more than %d tags", PT_MAX_TAGS);
    else if (!pt_json_can_be_tag_name(json, tag->name))
        pt_game_report(game, PT_DAMAGED_GAME, pt_json_place(reader, tag),
                       "\"%.*s\" cannot be the name of a tag", PT_TEXT_ARG(pt_excerpt(tag->name)));
    else if (tag->type >= PT_JSON_ARRAY)
        pt_json_expect(reader, tag, PT_JSON_STRING);
    else if (tag->type != PT_JSON_NULL)
        pt_game_set_tag(game, tag->name, tag->text);
}

static void read_own_tags(const pt_json_game *json)
{
    pt_reader *reader = json->reader;
    pt_game *game = &reader->game;
    for (const pt_json_value *tag = pt_json_first(pt_json_find(json->root, "tags"));
         tag && !game->broken; tag = pt_json_next(tag))
        read_own_tag(json, tag);
    if (!pt_game_setup_tag(game, "FEN"))
        pt_json_set_tag(json, "FEN", pt_json_get_string(reader, json->root, "start"));
    pt_text result = pt_json_get_string(reader, json->root, "result");
    if (!result.size)
        pt_result_parse(pt_game_tag(game, "Result"), &game->result);
    else if (!pt_result_parse(result, &game->result))
        pt_game_report(game, PT_DAMAGED_GAME, pt_reader_place(reader, result),
                       "\"result\" must be 1-0, 0-1, 1/2-1/2 or *");
}

static void add_own_comments(pt_reader *reader, const pt_json_value *object, const char *name)
{
    const pt_json_value *comment = pt_json_first(pt_json_get(reader, object, name, PT_JSON_ARRAY));
    for (; pt_json_expect(reader, comment, PT_JSON_STRING); comment = pt_json_next(comment))
        pt_game_add_comment(&reader->game, comment->text);
}

static void add_own_nags(pt_reader *reader, const pt_json_value *object)
{
    const pt_json_value *value = pt_json_first(pt_json_get(reader, object, "nags", PT_JSON_ARRAY));
    for (int64_t nag = 0; pt_json_integer(reader, value, &nag); value = pt_json_next(value)) {
        if (nag < 0 || nag > UINT16_MAX) {
            pt_game_report(&reader->game, PT_DAMAGED_GAME, pt_json_place(reader, value),
                           "a NAG must be a number from 0 to %d", UINT16_MAX);
            return;
        }
        pt_game_add_annotation(&reader->game, PT_ANNOTATION_NAG, (unsigned)nag);
    }
}

/* "uci" is preferred, because "san" may have been written in any language or notation. */
static bool read_own_move(pt_reader *reader, const pt_json_value *move, bool comments)
{
    if (!pt_json_expect(reader, move, PT_JSON_OBJECT))
        return false;
    pt_text text = pt_json_get_string(reader, move, pt_json_find(move, "uci") ? "uci" : "san");
    if (comments)
        add_own_comments(reader, move, "comments_before");
    if (reader->game.broken || !pt_reader_play(reader, text))
        return false;
    if (comments) {
        add_own_nags(reader, move);
        add_own_comments(reader, move, "comments");
    }
    return true;
}

/* Reads the array LINE and its variations. The links to the parents replace a stack: a variation is
 * in the array "variations", which is in a move, which is in the line around it. */
static void read_own_lines(pt_reader *reader, const pt_json_value *line, pt_needs needs)
{
    bool comments = pt_needs_all(needs, PT_NEEDS_COMMENTS);
    bool variations = pt_needs_all(needs, PT_NEEDS_VARIATIONS);
    const pt_json_value *move = pt_json_first(line);
    while ((move || reader->lines.depth) && !reader->game.broken) {
        const pt_json_value *variation = NULL;
        if (!move) {
            pt_reader_close_variation(reader);
            variation = pt_json_next(line);
            move = pt_json_parent(pt_json_parent(line));
        } else if (read_own_move(reader, move, comments) && variations) {
            variation = pt_json_first(pt_json_get(reader, move, "variations", PT_JSON_ARRAY));
        }
        if (!variation) {
            line = pt_json_parent(move);
            move = pt_json_next(move);
        } else if (pt_json_expect(reader, variation, PT_JSON_ARRAY) &&
                   pt_reader_open_variation(reader)) {
            line = variation;
            move = pt_json_first(line);
        } else {
            return;
        }
    }
}

static void read_own_moves(const pt_json_game *json, pt_needs needs)
{
    pt_reader *reader = json->reader;
    pt_game *game = &reader->game;
    if (!pt_reader_set_up(reader))
        return;
    if (pt_needs_all(needs, PT_NEEDS_COMMENTS)) {
        add_own_nags(reader, json->root);
        add_own_comments(reader, json->root, "comments");
    }
    pt_line_stack_start(&reader->lines, &game->start);
    read_own_lines(reader, pt_json_get(reader, json->root, "moves", PT_JSON_ARRAY), needs);
    while (reader->lines.depth)
        pt_reader_close_variation(reader);
    if (!game->broken)
        pt_check_result_against_board(game, &reader->lines.line.after,
                                      (pt_text){game->text.data, 0});
}

const pt_json_schema pt_json_own = {is_own_game, read_own_tags, read_own_moves};
