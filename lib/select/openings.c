#include "select/openings.h"

#include <stdlib.h>

#include "format/lines/epd_uci.h"
#include "format/table/side_table.h"
#include "game/result.h"
#include "io/list.h"
#include "notation/move_spec.h"
#include "select/material.h"
#include "select/pgn_list.h"
#include "select/position_set.h"

static const unsigned char builtin_table[] = {
#include "data/openings.tsv.inc"
};

enum {
    MAX_TABLE_SIZE = 256 << 20,
    HOME_PAWNS = 16
};

typedef struct pt_opening_index {
    pt_position_set positions;
    pt_opening *rows; /* in the order of POSITIONS */
    size_t capacity;
    size_t rows_read; /* including rows whose position already had a name */
    pt_arena texts;

    /* MIN_PIECES[N] is the fewest pieces in any named position that has at most N unmoved pawns.
     * Neither number can rise during a game, so a position with fewer pieces can never lead to a
     * named one. */
    uint8_t min_pieces[HOME_PAWNS + 1];
} table;

/* If a position has two names, the first is kept. */
static pt_status add_row(table *index, const pt_position *pos, pt_opening row, pt_error *error)
{
    size_t count = index->positions.map.count;
    bool added = false;
    index->rows_read++;
    if (!PT_RESERVE(index->rows, index->capacity, count + 1) ||
        !pt_position_set_add(&index->positions, pos, &added))
        return pt_fail_memory(error);
    if (!added)
        return PT_OK;
    index->rows[count] =
        (pt_opening){pt_arena_copy(&index->texts, row.eco), pt_arena_copy(&index->texts, row.name)};
    uint8_t pieces = (uint8_t)pt_popcount(pt_occupied(pos));
    for (unsigned home = pt_popcount(pt_home_pawns(pos)); home <= HOME_PAWNS; home++)
        index->min_pieces[home] = PT_MIN(index->min_pieces[home], pieces);
    return index->texts.failed ? pt_fail_memory(error) : PT_OK;
}

/* Plays MOVES, which may have move numbers and a result at the end. Returns the first word that is
 * not a legal move, or empty text if all are legal. */
static pt_text play_moves(pt_position *pos, pt_text moves)
{
    for (pt_text word; (word = pt_text_word(&moves)).size;) {
        const char *dot = memrchr(word.data, '.', word.size);
        if (dot && pt_is_digit(word.data[0]))
            word = pt_text_between(dot + 1, word.data + word.size);
        if (!word.size)
            continue;
        pt_move move = PT_NO_MOVE;
        pt_result result = PT_UNFINISHED;
        if (pt_move_parse(pos, &pt_english, word, &move) != PT_OK)
            return !moves.size && !pt_text_starts(word, "0-0") && pt_result_parse(word, &result)
                       ? PT_TEXT("")
                       : word;
        pt_play(pos, move);
    }
    return PT_TEXT("");
}

enum {
    ECO_COLUMN,
    NAME_COLUMN,
    MOVES_COLUMN
};

static bool is_opening(const pt_text *cells)
{
    pt_text eco = cells[ECO_COLUMN];
    return pt_line_may_be_position(cells[MOVES_COLUMN]) ||
           (eco.size >= 3 && pt_is_letter(eco.data[0]) && pt_is_digit(eco.data[1]) &&
            pt_is_digit(eco.data[2]));
}

static const pt_side_layout opening_layout = {
    .columns = {[ECO_COLUMN] = {.names = "eco ecocode code", .is_optional = true},
                [NAME_COLUMN] = {.names = "name openingname opening"},
                [MOVES_COLUMN] = {.names = "pgn moves san movetext line uci"}},
    .is_data = is_opening,
};

static pt_status add_table_row(table *index, const pt_side_table *rows, pt_position pos,
                               pt_error *error)
{
    const pt_text *cells = rows->cells;
    if (!cells[MOVES_COLUMN].size)
        return pt_fail(error, PT_ERR_SYNTAX,
                       "%s:%zu: a code, a name and moves are needed, separated by tabs, commas or "
                       "semicolons",
                       rows->path, rows->line);
    pt_text bad = play_moves(&pos, cells[MOVES_COLUMN]);
    if (bad.size)
        return pt_fail(error, PT_ERR_SYNTAX, "%s:%zu: \"%.*s\" is not a legal move there",
                       rows->path, rows->line, PT_TEXT_ARG(pt_excerpt(bad)));
    return add_row(index, &pos, (pt_opening){cells[ECO_COLUMN], cells[NAME_COLUMN]}, error);
}

static pt_status read_table(table *index, const char *path, pt_text text, pt_error *error)
{
    pt_position start;
    pt_position_start(&start, PT_CHESS);
    pt_side_table rows;
    pt_side_table_open(&rows, &opening_layout, path, text);
    pt_status status = PT_OK;
    while (status == PT_OK && (status = pt_side_table_next(&rows, error)) == PT_OK)
        status = add_table_row(index, &rows, start, error);
    pt_side_table_close(&rows);
    return status == PT_END ? PT_OK : status;
}

/* The built-in table is known to be plain TSV with a header. It is loaded often, so it bypasses the
 * slower general table reader. */
static pt_status read_builtin(table *index, pt_error *error)
{
    pt_position start;
    pt_position_start(&start, PT_CHESS);
    pt_text text = {(const char *)builtin_table, sizeof builtin_table};
    pt_text line;
    pt_text_split(&text, '\n', &line);
    pt_status status = PT_OK;
    while (status == PT_OK && pt_text_split(&text, '\n', &line)) {
        pt_opening row = {0};
        pt_text_split(&line, '\t', &row.eco);
        pt_text_split(&line, '\t', &row.name);
        pt_position pos = start;
        status = play_moves(&pos, line).size
                     ? pt_fail(error, PT_ERR_SYNTAX, "the built-in table of openings has an error")
                     : add_row(index, &pos, row, error);
    }
    return status;
}

/* NAME is scratch space. */
typedef struct pgn_openings {
    table *index;
    pt_buffer name; /* scratch space */
} pgn_openings;

static pt_status add_game(void *context, const pt_game *game, pt_error *error)
{
    table *index = ((pgn_openings *)context)->index;
    pt_buffer *name = &((pgn_openings *)context)->name;
    static const char *const parts[][2] = {
        {"Opening", ""}, {"Variation", ": "}, {"SubVariation", ", "}};
    name->size = 0;
    for (size_t i = 0; i < PT_COUNT(parts); i++) {
        pt_text part = pt_game_tag(game, parts[i][0]);
        if (part.size && name->size)
            pt_buffer_add_string(name, parts[i][1]);
        pt_buffer_add_text(name, part);
    }
    pt_opening row = {pt_game_tag(game, "ECO"), pt_buffer_text(name)};
    if (name->failed)
        return pt_fail_memory(error);
    if (!game->plies || (!row.eco.size && !row.name.size))
        return PT_OK;
    pt_position pos;
    pt_game_position(game, game->plies, &pos);
    return add_row(index, &pos, row, error);
}

static pt_status read_pgn(table *index, const char *path, pt_text text, pt_error *error)
{
    pgn_openings target = {.index = index};
    const pt_pgn_list_visitor visitor = {NULL, PT_NEEDS_MOVES, add_game, &target};
    pt_status status = pt_pgn_list_read(path, text, visitor, error);
    pt_buffer_free(&target.name);
    return status;
}

static pt_status read_file(table *index, const char *path, const char *encoding, pt_error *error)
{
    pt_buffer bytes = {0};
    size_t rows_before = index->rows_read;
    pt_status status = pt_list_load(path, encoding, MAX_TABLE_SIZE, &bytes, error);
    pt_text text = pt_buffer_text(&bytes);
    if (status == PT_OK)
        status = (pt_is_pgn_list(text) ? read_pgn : read_table)(index, path, text, error);
    if (status == PT_OK && index->rows_read == rows_before)
        status = pt_fail(error, PT_ERR_FORMAT,
                         "%s: no opening was found in it; it must be PGN with tags, or a table "
                         "with the columns eco, name and pgn",
                         path);
    pt_buffer_free(&bytes);
    return status;
}

pt_status pt_openings_load(pt_openings *openings, pt_error *error)
{
    openings->is_used = true;
    if (openings->index)
        return PT_OK;
    table *index = openings->index = calloc(1, sizeof *index);
    if (!index)
        return pt_fail_memory(error);
    memset(index->min_pieces, UINT8_MAX, sizeof index->min_pieces);
    pt_status status = openings->paths.count ? PT_OK : read_builtin(index, error);
    for (size_t i = 0; status == PT_OK && i < openings->paths.count; i++)
        status = read_file(index, openings->paths.items[i], openings->encoding, error);
    if (status != PT_OK)
        pt_openings_free(openings);
    return status;
}

void pt_openings_free(pt_openings *openings)
{
    table *index = openings->index;
    if (!index)
        return;
    pt_position_set_free(&index->positions);
    pt_arena_free(&index->texts);
    free(index->rows);
    free(index);
    openings->index = NULL;
}

const pt_opening *pt_opening_at(const pt_openings *openings, const pt_position *pos)
{
    size_t number = pt_position_set_find(&openings->index->positions, pos);
    return number == PT_NOT_IN_SET ? NULL : &openings->index->rows[number];
}

static size_t may_reach_table(void *context, const pt_position *pos, size_t ply)
{
    (void)ply;
    const table *index = context;
    bool may = pt_popcount(pt_occupied(pos)) >= index->min_pieces[pt_popcount(pt_home_pawns(pos))];
    return may ? PT_WATCH_INTERVAL : 0;
}

/* Returns the opening of the last of the COUNT positions in PACKED that has a name, or else
 * EARLIER. */
static const pt_opening *last_named(const table *index, const pt_packed_position *packed,
                                    size_t count, const pt_opening *earlier)
{
    while (count--) {
        size_t number =
            pt_position_set_find_packed(&index->positions, pt_packed_position_text(&packed[count]));
        if (number != PT_NOT_IN_SET)
            return &index->rows[number];
    }
    return earlier;
}

/* Only the last named position matters. So the positions that pass the Bloom filter are collected,
 * and then looked up from last to first, which saves most hash lookups. */
const pt_opening *pt_opening_of(const pt_openings *openings, const pt_game *game, pt_reader *reader)
{
    table *index = openings->index;
    if ((reader && !pt_reader_need_while(reader, may_reach_table, index)) || game->unplayable)
        return NULL;
    pt_position pos = game->start;
    const pt_opening *found = NULL;
    pt_packed_position candidates[32];
    for (size_t ply = 0, count = 0;; ply++) {
        if (pt_position_set_may_contain(&index->positions, &pos))
            pt_position_pack(&pos, &candidates[count++]);
        if (ply == game->plies || (ply % 4 == 0 && !may_reach_table(index, &pos, ply)))
            return last_named(index, candidates, count, found);
        if (count == PT_COUNT(candidates)) {
            found = last_named(index, candidates, count, found);
            count = 0;
        }
        pt_play(&pos, game->moves[ply]);
    }
}
