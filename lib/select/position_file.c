#include "select/position_file.h"

#include "format/lines/epd_uci.h"
#include "format/table/fen_row.h"
#include "format/table/side_table.h"
#include "io/list.h"
#include "notation/piece_list.h"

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
static pt_status add_first_fen(pt_text cell, pt_position_fn *add, void *context, pt_error *error)
{
    if (!pt_is_fen_row(cell))
        return add(context, cell, error);
    pt_buffer fen = {0};
    pt_buffer others = {0};
    pt_fen_row_split(cell, &fen, &others);
    pt_status status =
        fen.failed ? pt_fail_memory(error) : add(context, pt_buffer_text(&fen), error);
    pt_buffer_free(&fen);
    pt_buffer_free(&others);
    return status;
}

pt_status pt_position_file_read(const char *path, const char *encoding, pt_position_fn *add,
                                void *context, pt_error *error)
{
    pt_buffer file = {0};
    pt_status status = pt_list_load(path, encoding, LARGEST_FILE, &file, error);
    pt_side_table rows;
    pt_side_table_open(&rows, &layout, path, pt_buffer_text(&file));
    size_t count = 0;
    for (; status == PT_OK && (status = pt_side_table_next(&rows, error)) == PT_OK; count++) {
        pt_error cause = {"this row has no position"};
        status =
            rows.cells[0].size ? add_first_fen(rows.cells[0], add, context, &cause) : PT_ERR_SYNTAX;
        if (status != PT_OK)
            pt_error_set(error, "%s:%zu: %s", path, rows.line, cause.message);
    }
    if (status == PT_END && count == 0)
        status = pt_fail(error, PT_ERR_FORMAT, "%s: no position was found in it", path);
    pt_side_table_close(&rows);
    pt_buffer_free(&file);
    return status == PT_END ? PT_OK : status;
}
