/* The public functions of pt_board: a position, and the moves that led to it. */
#include <stdlib.h>

#include "api/handles.h"
#include "check/rule_sets.h"
#include "format/lines/position_argument.h"
#include "notation/fen.h"
#include "notation/move_spec.h"
#include "notation/squares.h"
#include "rules/zobrist.h"

pt_board *pt_board_new(void)
{
    pt_board *board = calloc(1, sizeof *board);
    if (board) {
        pt_position_start(&board->pos, PT_CHESS);
        board->line.start = board->pos;
    }
    return board;
}

void pt_board_free(pt_board *board)
{
    if (!board)
        return;
    pt_game_free(&board->line);
    pt_history_free(&board->history);
    pt_replies_free(&board->replies);
    free(board);
}

const char *pt_board_error(const pt_board *board)
{
    return board->replies.error.message;
}

static void invalidate_caches(pt_board *board)
{
    board->knows_legal = false;
    pt_replies_forget(&board->replies);
}

/* The caller has reserved room for the moves. */
static void play(pt_board *board, const pt_move *moves, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        board->line.moves[board->line.plies++] = moves[i];
        pt_play(&board->pos, moves[i]);
    }
    invalidate_caches(board);
}

pt_status pt_board_assign(pt_board *board, const pt_game *game, size_t plies)
{
    if (!PT_RESERVE(board->line.moves, board->line.move_capacity, plies))
        return PT_ERR_MEMORY;
    board->line.start = board->pos = game->start;
    board->line.plies = 0;
    play(board, game->moves, plies);
    return PT_OK;
}

pt_rc pt_board_set(pt_board *board, const char *position, const char *variant)
{
    pt_error *error = &board->replies.error;
    pt_read_options options = {0};
    pt_game game = {0};
    pt_status status = pt_variant_named(variant, &options.variant, error);
    if (status == PT_OK)
        status = pt_position_parse(pt_text_of(position ? position : ""), &options, &game, error);
    if (status == PT_OK)
        status = pt_board_assign(board, &game, game.plies);
    pt_game_free(&game);
    return pt_reply_rc(&board->replies, status);
}

static pt_status play_within_limits(pt_board *board, const pt_move *moves, size_t count)
{
    size_t plies = board->line.plies + count;
    if (plies > PT_MAX_PLIES)
        return pt_fail(&board->replies.error, PT_ERR_LIMIT, "the line has more than %d plies",
                       PT_MAX_PLIES);
    if (!PT_RESERVE(board->line.moves, board->line.move_capacity, plies))
        return PT_ERR_MEMORY;
    play(board, moves, count);
    return PT_OK;
}

static pt_status play_text(pt_board *board, pt_text text, const pt_language *language)
{
    /* One plain move, the usual case, needs no reader of games. */
    pt_move move = PT_NO_MOVE;
    if (pt_move_parse(&board->pos, language ? language : &pt_english, text, &move) == PT_OK)
        return play_within_limits(board, &move, 1);
    const pt_read_options options = {.language = language};
    pt_game rest = {.start = board->pos};
    pt_status status = pt_position_play(text, &options, &rest, &board->replies.error);
    if (status == PT_OK)
        status = play_within_limits(board, rest.moves, rest.plies);
    pt_game_free(&rest);
    return status;
}

pt_rc pt_board_play(pt_board *board, const char *moves, const char *language)
{
    const pt_language *found = NULL;
    pt_status status = language ? pt_language_find(language, &found, &board->replies.error) : PT_OK;
    if (status == PT_OK && !moves)
        status = pt_fail(&board->replies.error, PT_ERR_USAGE, "no move is given");
    if (status == PT_OK)
        status = play_text(board, pt_text_of(moves), found);
    return pt_reply_rc(&board->replies, status);
}

pt_rc pt_board_undo(pt_board *board)
{
    if (board->line.plies == 0)
        return PT_RC_END;
    board->line.plies--;
    pt_game_position(&board->line, board->line.plies, &board->pos);
    invalidate_caches(board);
    return PT_RC_OK;
}

const char *pt_board_fen(pt_board *board)
{
    pt_add_fen(&board->replies.pending, &board->pos);
    return pt_reply_pending(&board->replies);
}

uint64_t pt_board_key(const pt_board *board)
{
    return pt_polyglot_key(&board->pos);
}

char pt_board_piece(const pt_board *board, const char *square)
{
    pt_square at = pt_square_parse(pt_text_of(square));
    if (at == PT_NO_SQUARE || !pt_role_at(&board->pos, at))
        return '\0';
    return pt_piece_letter(&board->pos, at);
}

const char *pt_board_status(pt_board *board)
{
    pt_verdict verdict;
    pt_status status = pt_last_verdict(&board->line, PT_RULES_FIDE, &board->history, &verdict);
    if (pt_reply_rc(&board->replies, status) != PT_RC_OK)
        return NULL;
    return pt_status_word(&board->pos, verdict.ending);
}

size_t pt_board_move_count(pt_board *board)
{
    if (!board->knows_legal) {
        pt_legal_moves(&board->pos, &board->legal);
        pt_sort_moves(&board->legal);
        board->knows_legal = true;
    }
    return board->legal.count;
}

const char *pt_board_move(pt_board *board, size_t index, const char *notation)
{
    if (!pt_reply_has(&board->replies, "move", index, 0, pt_board_move_count(board)))
        return NULL;
    return pt_reply_move(&board->replies, &board->pos, board->legal.moves[index], notation);
}
