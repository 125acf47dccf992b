#include "select/position_file.h"

#include "format/lines/epd_uci.h"
#include "format/table/fen_row.h"
#include "format/table/side_table.h"
#include "game/setup_tags.h"
#include "io/list.h"
#include "notation/piece_list.h"
#include "select/pgn_list.h"

enum {
    LARGEST_FILE = 1 << 30
};

static bool is_position(const pt_text *cells)
{
    return pt_line_may_be_position(cells[0]) || pt_starts_piece_list(cells[0]);
}

static const pt_side_layout layout = {.columns = {{.names = "fen epd moves pgn uci san position"}},
                                      .is_data = is_position};

/* In a table with no header, CELL is a whole row, of which only the FEN is wanted. */
static pt_status add_first_fen(pt_text cell, const pt_read_options *options, pt_position_list *list,
                               pt_error *error)
{
    if (!pt_is_fen_row(cell))
        return pt_position_candidates(cell, options, list, error);
    pt_buffer fen = {0};
    pt_buffer others = {0};
    pt_fen_row_split(cell, &fen, &others);
    pt_status status = fen.failed
                           ? pt_fail_memory(error)
                           : pt_position_candidates(pt_buffer_text(&fen), options, list, error);
    pt_buffer_free(&fen);
    pt_buffer_free(&others);
    return status;
}

static pt_status read_position_rows(const char *path, pt_text text, const pt_read_options *options,
                                    pt_position_list *list, pt_error *error)
{
    pt_side_table rows;
    pt_side_table_open(&rows, &layout, path, text);
    pt_status status = PT_OK;
    while (status == PT_OK && (status = pt_side_table_next(&rows, error)) == PT_OK) {
        pt_error cause = {"this row has no position"};
        status = rows.cells[0].size ? add_first_fen(rows.cells[0], options, list, &cause)
                                    : PT_ERR_SYNTAX;
        if (status != PT_OK)
            pt_error_set(error, "%s:%zu: %s", path, rows.line, cause.message);
    }
    pt_side_table_close(&rows);
    return status == PT_END ? PT_OK : status;
}

static pt_status add_line_ends(void *list, const pt_game *game, pt_error *error)
{
    /* The introduction of a study has no moves, and would match every game. */
    if (game->plies == 0 && !pt_game_has_setup(game))
        return PT_OK;
    pt_walk walk = {0};
    pt_walk_start(&walk, game);
    bool added = true;
    for (pt_line_state line = walk.lines.line; added; line = walk.lines.line) {
        pt_annotation step;
        bool is_main_end = !pt_walk_next(&walk, &step);
        if (is_main_end || (step.kind == PT_VARIATION_END && line.has_moves))
            added = pt_position_list_add(list, &line.after) && !walk.failed;
        if (is_main_end)
            break;
    }
    pt_walk_free(&walk);
    return added ? PT_OK : pt_fail_memory(error);
}

pt_status pt_position_file_read(const char *path, const char *encoding,
                                const pt_read_options *options, pt_position_list *list,
                                pt_error *error)
{
    const pt_pgn_list_visitor visitor = {options, PT_NEEDS_VARIATIONS, add_line_ends, list};
    size_t count_before = list->count;
    pt_buffer file = {0};
    pt_status status = pt_list_load(path, encoding, LARGEST_FILE, &file, error);
    pt_text text = pt_buffer_text(&file);
    if (status == PT_OK)
        status = pt_is_pgn_list(text) ? pt_pgn_list_read(path, text, visitor, error)
                                      : read_position_rows(path, text, options, list, error);
    if (status == PT_OK && list->count == count_before)
        status = pt_fail(error, PT_ERR_FORMAT, "%s: no position was found in it", path);
    pt_buffer_free(&file);
    return status;
}
