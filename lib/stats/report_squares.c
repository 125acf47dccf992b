/* The report on squares: where moves land, where men are taken, and where kings are mated. */
#include "stats/html.h"
#include "stats/report.h"
#include "stats/terminal.h"

/* There is one key, 0, with a board of sums for each of these. */
enum {
    MOVES = 0, /* White's, then Black's */
    CAPTURES = 2 * 64,
    MATES = 3 * 64,
    WIDTH = 4 * 64
};

static void count_squares(pt_stats_worker *observer)
{
    const pt_game *game = observer->game;
    pt_buffer_add_char(&observer->sums.key, 0);
    uint64_t *sums = pt_local_sums_row(&observer->sums);
    pt_position pos = game->start;
    for (size_t ply = 0; ply < game->plies; ply++) {
        pt_move move = game->moves[ply];
        unsigned kind = pt_move_kind(move);
        pt_square to = kind == PT_MOVE_CASTLE ? pt_castle_king_target(move) : pt_move_to(move);
        sums[MOVES + 64 * pos.turn + to] += kind != PT_MOVE_NULL;
        sums[CAPTURES + to] += pt_captured(&pos, move) != PT_NO_ROLE;
        pt_play(&pos, move);
    }
    if (pt_checkers(&pos) && pt_position_ending(&pos) == PT_CHECKMATE)
        sums[MATES + pt_king(&pos, pos.turn)]++;
}

static void tabulate_squares(const pt_report_context *t)
{
    static const char *const names[] = {"square",      "moves",    "white_moves",
                                        "black_moves", "captures", "mates"};
    const pt_table_heading heading = {names, PT_COUNT(names), .keys = 1};
    uint64_t sums[WIDTH] = {0};
    pt_read_indexed_groups(t, sums, 1);
    pt_rows_begin(t->rows, &heading);
    for (pt_square square = 0; square < 64; square++) {
        const char name[] = {(char)('a' + pt_file_of(square)), (char)('1' + pt_rank_of(square))};
        uint64_t white = sums[MOVES + square];
        uint64_t black = sums[MOVES + 64 + square];
        const pt_cell cells[PT_COUNT(names)] = {
            pt_cell_text((pt_text){name, sizeof name}),
            pt_cell_count(white + black),
            pt_cell_count(white),
            pt_cell_count(black),
            pt_cell_count(sums[CAPTURES + square]),
            pt_cell_count(sums[MATES + square]),
        };
        pt_rows_add(t->rows, cells);
    }
    pt_rows_end(t->rows);
}

const pt_stats_report pt_squares_report = {
    .name = "squares",
    .title = "Squares",
    .width = WIDTH,
    .needs = PT_NEEDS_MOVES,
    .count = count_squares,
    .tabulate = tabulate_squares,
    .format_1 = {.width = WIDTH},
    .terminal = pt_terminal_squares,
    .html = pt_html_squares,
};
