#include "format/table/puzzle_row.h"

#include "format/table/csv.h"
#include "game/result.h"
#include "notation/fen.h"
#include "notation/squares.h"

const char *const pt_puzzle_columns[PT_PUZZLE_COLUMNS] = {
    "PuzzleId",   "FEN",     "Moves",  "Rating",  "RatingDeviation",
    "Popularity", "NbPlays", "Themes", "GameUrl", "OpeningTags",
};

enum {
    ID_COLUMN,
    FEN_COLUMN,
    MOVES_COLUMN,
    THEMES_COLUMN = 7,
    SETUP_TAGS = 3 /* FEN, SetUp and Variant come later */
};

/* Walks through the cells of a row together with their names. */
typedef struct row_cursor {
    pt_text header, rest;
    char separator;
    bool has_header;
    bool has_row_name; /* R writes that in a first column, which the header lacks */
    size_t count;      /* of the cells taken */

    pt_csv_cell cell;
    pt_text name;
    size_t column; /* the index of NAME in pt_puzzle_columns, or PT_PUZZLE_COLUMNS */
} row_cursor;

static size_t column_named(pt_text name)
{
    size_t column = 0;
    while (column < PT_PUZZLE_COLUMNS && !pt_text_is_caseless(name, pt_puzzle_columns[column]))
        column++;
    return column;
}

static bool next_cell(row_cursor *row)
{
    if (!row->rest.size)
        return false;
    row->cell = pt_csv_take(&row->rest, row->separator);
    row->cell.text = pt_text_trim(row->cell.text);
    row->name = PT_TEXT("");
    if (row->has_header && (row->count || !row->has_row_name))
        row->name = pt_text_trim(pt_csv_take(&row->header, row->separator).text);
    /* Nearly every header has Lichess's order, so that is tried first. */
    row->column = PT_MIN(row->count, (size_t)PT_PUZZLE_COLUMNS);
    if (row->has_header && (row->column == PT_PUZZLE_COLUMNS ||
                            !pt_text_is(row->name, pt_puzzle_columns[row->column])))
        row->column = column_named(row->name);
    row->count++;
    return true;
}

/* Whether ROW has a FEN and moves in the columns that are named so. Other tables may have something
 * else under "Moves", so the moves must be in UCI unless the header also has "PuzzleId". */
static bool is_puzzle(row_cursor row)
{
    bool has_id = false;
    bool has_fen = false;
    bool has_moves = false;
    bool has_uci = false;
    while (!(has_fen && has_uci && (row.has_header || row.count > THEMES_COLUMN)) &&
           next_cell(&row)) {
        pt_text text = row.cell.text;
        has_id |= row.has_header && row.column == ID_COLUMN;
        has_fen |= row.column == FEN_COLUMN && pt_looks_like_fen(text);
        has_moves |= row.column == MOVES_COLUMN;
        has_uci |= row.column == MOVES_COLUMN && pt_looks_like_uci(pt_text_word(&text));
    }
    return has_fen && (has_uci || (has_id && has_moves)) &&
           (row.has_header || row.count > THEMES_COLUMN);
}

/* Sets ROW to the start of LINE. Returns false if that is no puzzle. */
static bool open_row(row_cursor *row, pt_text header, pt_text line)
{
    *row = (row_cursor){.header = header, .rest = line, .has_header = header.size > 0};
    pt_text sample = header.size ? header : line;
    for (const char *separator = PT_CSV_SEPARATORS; *separator; separator++) {
        row->separator = *separator;
        if (!memchr(sample.data, *separator, sample.size))
            continue;
        row->has_row_name = false;
        if (is_puzzle(*row))
            return true;
        row->has_row_name = true;
        if (row->has_header && is_puzzle(*row))
            return true;
    }
    return false;
}

/* The name of the tag for the cell: Lichess's spelling, or else the header's without the characters
 * that a tag name cannot have, or else "Column" and its number. */
static pt_text tag_name(pt_game *game, const row_cursor *row, pt_buffer *name)
{
    if (row->column < PT_PUZZLE_COLUMNS)
        return pt_text_of(pt_puzzle_columns[row->column]);
    name->size = 0;
    for (size_t i = 0; i < row->name.size; i++)
        if (pt_is_alphanumeric(row->name.data[i]) || row->name.data[i] == '_')
            pt_buffer_add_char(name, row->name.data[i]);
    if (!pt_tag_name_is_valid(pt_buffer_text(name)) ||
        pt_game_find_tag(game, pt_buffer_text(name))) {
        name->size = 0;
        pt_buffer_printf(name, "Column%zu", row->count);
    }
    return pt_game_copy_text(game, pt_buffer_text(name));
}

static pt_text tag_value(pt_game *game, pt_csv_cell cell, pt_buffer *scratch)
{
    if (!cell.is_quoted)
        return cell.text;
    scratch->size = 0;
    pt_csv_add_unquoted(scratch, cell);
    return pt_game_copy_text(game, pt_buffer_text(scratch));
}

bool pt_puzzle_row_read(pt_game *game, pt_text header, pt_buffer *scratch, pt_text *fen,
                        pt_text *moves)
{
    row_cursor row;
    if (!open_row(&row, header, game->text))
        return false;
    while (next_cell(&row)) {
        if (row.column == FEN_COLUMN) {
            *fen = row.cell.text;
        } else if (row.column == MOVES_COLUMN) {
            *moves = row.cell.text;
        } else if (row.cell.text.size && game->tag_count + SETUP_TAGS < PT_MAX_TAGS) {
            pt_text name = tag_name(game, &row, scratch);
            pt_game_set_tag(game, name, tag_value(game, row.cell, scratch));
        } else if (row.cell.text.size && !game->broken) {
            pt_game_report(game, PT_TOO_MANY_TAGS, row.cell.text,
                           "the row has too many columns; a game has at most %d tags", PT_MAX_TAGS);
        }
    }
    pt_result_parse(pt_game_tag(game, "Result"), &game->result);
    return true;
}

bool pt_puzzle_row_needs_header(pt_text header, pt_text line)
{
    row_cursor row;
    if (!header.size || !open_row(&row, header, line))
        return false;
    while (row.count < PT_PUZZLE_COLUMNS && next_cell(&row))
        if (row.column != row.count - 1)
            return true;
    return !open_row(&row, PT_TEXT(""), line);
}
