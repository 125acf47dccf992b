/* The public functions of pt_scoresheet: one game. */
#include <stdlib.h>

#include "api/handles.h"
#include "base/utf8.h"
#include "format/json.h"
#include "format/pgn/write.h"
#include "game/edit.h"
#include "game/result.h"
#include "game/setup_tags.h"

pt_scoresheet *pt_scoresheet_new(void)
{
    pt_scoresheet *sheet = calloc(1, sizeof *sheet);
    if (sheet) {
        pt_position_start(&sheet->pos, PT_CHESS);
        sheet->game.start = sheet->pos;
    }
    return sheet;
}

void pt_scoresheet_free(pt_scoresheet *sheet)
{
    if (!sheet)
        return;
    pt_game_free(&sheet->game);
    pt_walk_free(&sheet->walk);
    pt_replies_free(&sheet->replies);
    free(sheet);
}

const char *pt_scoresheet_error(const pt_scoresheet *sheet)
{
    return sheet->replies.error.message;
}

/* Call this after each change. If memory ran out, the game is emptied and not left incomplete. */
static pt_status changed(pt_scoresheet *sheet)
{
    pt_status status = sheet->game.failed ? PT_ERR_MEMORY : PT_OK;
    if (status != PT_OK) {
        pt_game_clear(&sheet->game);
        pt_position_start(&sheet->game.start, PT_CHESS);
    }
    sheet->pos = sheet->game.start;
    sheet->ply = 0;
    pt_replies_forget(&sheet->replies);
    return status;
}

pt_status pt_scoresheet_assign(pt_scoresheet *sheet, const pt_game *game)
{
    pt_game_copy(&sheet->game, game);
    if (game->unplayable)
        pt_position_start(&sheet->game.start, PT_CHESS);
    return changed(sheet);
}

const char *pt_scoresheet_tag(pt_scoresheet *sheet, const char *name)
{
    const pt_tag *tag = pt_game_find_tag(&sheet->game, pt_text_of(name));
    if (tag)
        return pt_reply_text(&sheet->replies, tag->value);
    pt_error_set(&sheet->replies.error, "there is no tag %s", name);
    return NULL;
}

const char *pt_scoresheet_tag_name(pt_scoresheet *sheet, size_t index)
{
    if (!pt_reply_has(&sheet->replies, "tag", index, 0, sheet->game.tag_count))
        return NULL;
    return pt_reply_text(&sheet->replies, sheet->game.tags[index].name);
}

const char *pt_scoresheet_result(const pt_scoresheet *sheet)
{
    return pt_game_result_text(&sheet->game);
}

size_t pt_scoresheet_plies(const pt_scoresheet *sheet)
{
    return sheet->game.plies;
}

static bool has_ply(pt_scoresheet *sheet, size_t ply)
{
    return pt_reply_has(&sheet->replies, "ply", ply, 0, sheet->game.plies + 1);
}

const char *pt_scoresheet_move(pt_scoresheet *sheet, size_t ply, const char *notation)
{
    if (!pt_reply_has(&sheet->replies, "move at ply", ply, 1, sheet->game.plies))
        return NULL;
    if (sheet->ply >= ply) {
        sheet->pos = sheet->game.start;
        sheet->ply = 0;
    }
    while (sheet->ply + 1 < ply)
        pt_play(&sheet->pos, sheet->game.moves[sheet->ply++]);
    return pt_reply_move(&sheet->replies, &sheet->pos, sheet->game.moves[ply - 1], notation);
}

const char *pt_scoresheet_comment(pt_scoresheet *sheet, size_t ply)
{
    const pt_game *game = &sheet->game;
    pt_buffer *pending = &sheet->replies.pending;
    if (!has_ply(sheet, ply))
        return NULL;
    for (size_t i = 0; i < game->annotation_count && game->annotations[i].ply <= ply;
         i = pt_game_next_annotation(game, i)) {
        if (game->annotations[i].ply < ply || game->annotations[i].kind != PT_ANNOTATION_COMMENT)
            continue;
        if (pending->size)
            pt_buffer_add_char(pending, ' ');
        pt_buffer_add_text(pending, game->annotations[i].text);
    }
    return pt_reply_pending(&sheet->replies);
}

pt_rc pt_scoresheet_to_board(pt_scoresheet *sheet, size_t ply, pt_board *board)
{
    if (!has_ply(sheet, ply))
        return PT_RC_INVALID;
    return pt_reply_rc(&sheet->replies, pt_board_assign(board, &sheet->game, ply));
}

pt_rc pt_scoresheet_from_board(pt_scoresheet *sheet, const pt_board *board)
{
    pt_game_copy(&sheet->game, &board->line);
    pt_game_set_start(&sheet->game, &board->line.start);
    pt_result forced = pt_forced_result(&board->pos, pt_position_ending(&board->pos));
    pt_game_set_result(&sheet->game, pt_result_texts[forced]);
    return pt_reply_rc(&sheet->replies, changed(sheet));
}

static pt_status check_text(pt_text text, pt_error *error)
{
    return pt_utf8_valid(text) ? PT_OK : pt_fail(error, PT_ERR_USAGE, "the text is not UTF-8");
}

/* VALUE may be NULL. */
static pt_status set_tag(pt_game *game, pt_text name, const char *value, pt_error *error)
{
    if (!pt_tag_name_is_valid(name))
        return pt_fail(error, PT_ERR_USAGE, "a tag's name is a letter, then letters, digits or _");
    if (pt_is_setup_tag(name))
        return pt_fail(error, PT_ERR_USAGE, "the start is set by a board, not by a tag");
    if (value && game->tag_count >= PT_MAX_TAGS && !pt_game_find_tag(game, name))
        return pt_fail(error, PT_ERR_LIMIT, "the game has %d tags already", PT_MAX_TAGS);
    bool is_result = pt_text_is(name, "Result");
    if (is_result && !pt_game_set_result(game, pt_text_of(value ? value : "*")))
        return pt_fail(error, PT_ERR_USAGE, "'%s' is not a result", value);
    if (!value)
        pt_game_remove_tag(game, name);
    else if (!is_result)
        pt_game_set_tag(game, pt_game_copy_text(game, name),
                        pt_game_copy_text(game, pt_text_of(value)));
    return PT_OK;
}

pt_rc pt_scoresheet_set_tag(pt_scoresheet *sheet, const char *name, const char *value)
{
    pt_error *error = &sheet->replies.error;
    pt_status status = value ? check_text(pt_text_of(value), error) : PT_OK;
    if (status == PT_OK)
        status = set_tag(&sheet->game, pt_text_of(name), value, error);
    return pt_reply_rc(&sheet->replies, status == PT_OK ? changed(sheet) : status);
}

pt_rc pt_scoresheet_add_comment(pt_scoresheet *sheet, size_t ply, const char *text)
{
    if (!has_ply(sheet, ply) || check_text(pt_text_of(text), &sheet->replies.error) != PT_OK)
        return PT_RC_INVALID;
    pt_game_insert_comment(&sheet->game, ply, pt_text_of(text));
    return pt_reply_rc(&sheet->replies, changed(sheet));
}

const char *pt_scoresheet_text(pt_scoresheet *sheet, const char *format, const char *notation)
{
    pt_replies *replies = &sheet->replies;
    pt_pgn_layout layout = {.width = PT_PGN_WIDTH};
    if (pt_style_named(notation, &layout.style, &replies->error) != PT_OK)
        return NULL;
    if (strcmp(format, "pgn") == 0) {
        pt_pgn_write(&replies->pending, &sheet->game, &layout, &sheet->walk);
    } else if (strcmp(format, "json") == 0) {
        pt_game_json_write(&replies->pending, &sheet->game, &layout.style, &sheet->walk);
        pt_buffer_add_char(&replies->pending, '\n');
    } else {
        pt_error_set(&replies->error, "'%s' is neither pgn nor json", format);
        return NULL;
    }
    return pt_reply_pending(replies);
}
