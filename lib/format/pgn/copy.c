#include "format/pgn/copy.h"

#include "format/pgn/pgn.h"
#include "format/pgn/write.h"
#include "format/table/puzzle_row.h"
#include "game/result.h"

static bool has_own_tag(const pt_game *game, const char *name)
{
    pt_text value = pt_game_tag(game, name);
    return value.size && (uintptr_t)value.data - (uintptr_t)game->text.data < game->text.size;
}

bool pt_game_text_suffices(const pt_reader *reader)
{
    const pt_game *game = &reader->game;
    pt_text header = reader->batch->header;
    return game->original.size && !game->broken &&
           !(header.size && pt_puzzle_row_needs_header(header, game->text)) &&
           (!reader->options->start || has_own_tag(game, "FEN")) &&
           (reader->options->variant == PT_CHESS || has_own_tag(game, "Variant"));
}

/* A forfeit such as +/- counts as a result. */
static bool lacks_only_result(const pt_game *game)
{
    for (size_t i = 0; i < game->diagnostic_count; i++)
        if (game->diagnostics[i].code == PT_MISSING_RESULT)
            return !game->broken && !pt_game_is_forfeit(game);
    return false;
}

/* The result has a line of its own, in case the text ends with a semicolon's comment. */
static void copy_with_result(pt_buffer *out, const pt_game *game)
{
    const char *newline = pt_text_find(game->original, PT_TEXT("\r\n")) ? "\r\n" : "\n";
    pt_buffer_add_text(out, game->original);
    pt_buffer_printf(out, "%s%s%s%s", newline, pt_result_text(game->result), newline, newline);
}

static bool can_copy(const pt_reader *reader)
{
    const pt_format *format = reader->batch->format;
    return format->is_pgn && !format->is_damaged && pt_game_text_suffices(reader);
}

bool pt_pgn_copy_or_write(pt_buffer *out, pt_reader *reader, pt_walk *walk)
{
    const pt_game *game = &reader->game;
    if (can_copy(reader) && reader->record->has_result)
        return pt_pgn_copy(out, game);

    /* A copy with no result could merge with the next game, so the game is read and checked. */
    bool could_copy = can_copy(reader);
    if (!pt_reader_need(reader, PT_NEEDS_TREE))
        return false;
    if (could_copy && lacks_only_result(game))
        copy_with_result(out, game);
    else
        pt_pgn_write(out, game, NULL, walk);
    return true;
}
