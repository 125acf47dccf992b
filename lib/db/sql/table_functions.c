#include "db/sql/table_functions.h"

static pt_status read_position(pt_sql_cursor *state, sqlite3_value *const *arguments,
                               pt_error *error)
{
    pt_read_options options = {0};
    pt_text variant = arguments[1] ? pt_sql_value_text(arguments[1]) : PT_TEXT("");
    if (variant.size && !pt_variant_parse(variant, &options.variant))
        return pt_fail(error, PT_ERR_USAGE,
                       "the variant is not known; partie plays " PT_VARIANT_LIST);
    const pt_db_set db_set = {&state->db, 1, NULL};
    pt_status status = pt_target_positions_parse(&state->targets, pt_sql_value_text(arguments[0]),
                                                 &options, error);
    if (status == PT_OK)
        status = pt_target_positions_narrow(&state->targets, &db_set, error);
    if (status == PT_OK)
        state->pos = state->targets.positions.items[0];
    return status;
}

static pt_status start_games(pt_sql_cursor *state, sqlite3_value *const *arguments, pt_error *error)
{
    pt_db_search_free(state->search);
    state->search = NULL;
    pt_status status = read_position(state, arguments, error);
    const pt_position_list *wanted = &state->targets.positions;
    return status == PT_OK ? pt_db_search_any(state->db, wanted->items, wanted->count, NULL,
                                              &state->search, error)
                           : status;
}

static pt_status fill_game(pt_sql_cursor *state, pt_error *error)
{
    pt_db_hit hit = {0};
    pt_status status = pt_db_search_next(state->search, &hit, error);
    state->row.cells[0] = pt_cell_count(hit.id);
    state->row.cells[1] = pt_cell_count(hit.ply);
    return status;
}

static pt_status start_moves(pt_sql_cursor *state, sqlite3_value *const *arguments, pt_error *error)
{
    const pt_db_set db_set = {&state->db, 1, NULL};
    pt_status status = read_position(state, arguments, error);
    return status == PT_OK ? pt_query_moves(&db_set, &state->pos, &state->totals, error) : status;
}

static pt_status fill_move(pt_sql_cursor *state, pt_error *error)
{
    (void)error;
    if (state->index == state->totals.count)
        return PT_END;
    pt_move_row_fill(&state->row, &state->pos, &state->totals.moves[state->index], NULL,
                     &(const pt_style){0});
    return PT_OK;
}

static pt_status start_plies(pt_sql_cursor *state, sqlite3_value *const *arguments, pt_error *error)
{
    pt_game *game = NULL;
    pt_status status = pt_sql_load_game(state->db, arguments[0], PT_NEEDS_MOVES, &game, error);
    if (status != PT_OK)
        return status;
    state->game = game;
    state->pos = game->start;
    return game->unplayable ? PT_END : PT_OK;
}

static pt_status fill_ply(pt_sql_cursor *state, pt_error *error)
{
    (void)error;
    pt_move_row *row = &state->row;
    if (state->index > state->game->plies)
        return PT_END;
    row->cells[0] = pt_cell_count(state->index);
    row->cells[1] = row->cells[2] = pt_cell_missing();
    if (state->index) {
        pt_move move = state->game->moves[state->index - 1];
        char *uci_end = pt_uci_format(row->uci, move, state->pos.variant);
        char *san_end = pt_move_format_and_play(row->san, &state->pos, move, &(const pt_style){0});
        row->cells[1] = pt_cell_text(pt_text_between(row->san, san_end));
        row->cells[2] = pt_cell_text(pt_text_between(row->uci, uci_end));
    }
    row->cells[3] =
        pt_cell_text(pt_text_between(state->fen, pt_fen_format(state->fen, &state->pos)));
    return PT_OK;
}

const pt_table_function pt_table_functions[] = {
    {"position_games",
     "CREATE TABLE x(game_id INTEGER, ply INTEGER, position HIDDEN, variant HIDDEN)", 2, 2,
     "position_games(position)", 100, start_games, fill_game},
    {"position_moves",
     "CREATE TABLE x(san TEXT, uci TEXT, games INTEGER, white INTEGER, draws INTEGER,"
     " black INTEGER, score REAL, elo INTEGER, last_year INTEGER, position HIDDEN, variant HIDDEN)",
     PT_MOVE_COLUMNS, 2, "position_moves(position)", 5, start_moves, fill_move},
    {"game_positions", "CREATE TABLE x(ply INTEGER, san TEXT, uci TEXT, fen TEXT, game_id HIDDEN)",
     4, 1, "game_positions(id)", 80, start_plies, fill_ply},
    {0},
};

void pt_sql_cursor_free(pt_sql_cursor *state)
{
    pt_db_search_free(state->search);
    pt_db_close(state->db);
    pt_target_positions_free(&state->targets);
    pt_position_totals_free(&state->totals);
}
