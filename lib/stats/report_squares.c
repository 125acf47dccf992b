/* The report "squares": where pieces move to, where they capture, and where kings are
 * checkmated. */
#include "stats/report.h"

/* There is only one key, 0. Its sums are four boards of 64 counts. */
enum {
    SQUARE_MOVES = 0, /* White's, then Black's */
    SQUARE_CAPTURES = 2 * 64,
    SQUARE_MATES = 3 * 64,
    SQUARE_WIDTH = 4 * 64
};

static void count_squares(pt_stats_worker *worker)
{
    const pt_game *game = worker->game;
    pt_buffer_add_char(&worker->sums.key, 0);
    uint64_t *sums = pt_local_sums_row(&worker->sums);
    pt_position pos = game->start;
    for (size_t ply = 0; ply < game->plies; ply++) {
        pt_move move = game->moves[ply];
        unsigned kind = pt_move_kind(move);
        pt_square to = kind == PT_MOVE_CASTLE ? pt_castle_king_target(move) : pt_move_to(move);
        sums[SQUARE_MOVES + 64 * pos.turn + to] += kind != PT_MOVE_NULL;
        sums[SQUARE_CAPTURES + to] += pt_captured(&pos, move) != PT_NO_ROLE;
        pt_play(&pos, move);
    }
    if (pt_checkers(&pos) && pt_position_ending(&pos) == PT_CHECKMATE)
        sums[SQUARE_MATES + pt_king(&pos, pos.turn)]++;
}

static void tabulate_squares(const pt_report_context *context)
{
    static const char *const names[] = {"square",      "moves",    "white_moves",
                                        "black_moves", "captures", "mates"};
    const pt_table_heading heading = {names, PT_COUNT(names), .keys = 1};
    uint64_t sums[SQUARE_WIDTH] = {0};
    pt_read_indexed_groups(context, sums, 1);
    pt_rows_begin(context->rows, &heading);
    for (pt_square square = 0; square < 64; square++) {
        const char name[] = {(char)('a' + pt_file_of(square)), (char)('1' + pt_rank_of(square))};
        uint64_t white = sums[SQUARE_MOVES + square];
        uint64_t black = sums[SQUARE_MOVES + 64 + square];
        const pt_cell cells[PT_COUNT(names)] = {
            pt_cell_text((pt_text){name, sizeof name}),
            pt_cell_count(white + black),
            pt_cell_count(white),
            pt_cell_count(black),
            pt_cell_count(sums[SQUARE_CAPTURES + square]),
            pt_cell_count(sums[SQUARE_MATES + square]),
        };
        pt_rows_add(context->rows, cells);
    }
    pt_rows_end(context->rows);
}

const pt_stats_report pt_squares_report = {
    .name = "squares",
    .title = "Squares",
    .width = SQUARE_WIDTH,
    .needs = PT_NEEDS_MOVES,
    .count = count_squares,
    .tabulate = tabulate_squares,
    .format_1 = {.width = SQUARE_WIDTH},
    .terminal = pt_terminal_squares,
    .html = pt_html_squares,
};
