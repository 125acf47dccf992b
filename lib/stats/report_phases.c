/* The report "phases": the length of the opening, middlegame and endgame, the results of the games
 * that end in each, and the thinking time used. */
#include "stats/report.h"

/* The key is the phase. The outcomes are those of the games that end in it. */
enum {
    PHASE_REACHED = PT_OUTCOMES,
    PHASE_PLIES,
    TIMED_GAMES,
    TIMED_PLIES,
    MILLISECONDS,
    PHASE_WIDTH
};

enum {
    PHASES = PT_ENDGAME + 1,
    MAX_MOVE_SECONDS = 366 * 24 * 3600 /* a longer time must be an error in the record */
};

_Static_assert((int)PHASE_WIDTH <= (int)PT_MAX_SPLIT_WIDTH,
               "pt_split_sums holds the sums of a phase");

static void count_time(pt_stats_worker *worker, size_t ply, uint64_t *sums)
{
    pt_evaluator_seek(&worker->evaluator, ply);
    double spent =
        pt_cell_number_or_nan(pt_columns_cells(&worker->query->fields, &worker->evaluator));
    if (spent >= 0 && spent <= MAX_MOVE_SECONDS) {
        sums[TIMED_GAMES] = 1;
        sums[TIMED_PLIES]++;
        sums[MILLISECONDS] += (uint64_t)llround(spent * 1000);
    }
}

static void count_phases(pt_stats_worker *worker)
{
    const pt_game *game = worker->game;
    uint64_t found[PHASES][PHASE_WIDTH] = {{0}};
    pt_position pos = game->start;
    pt_phase phase = pt_phase_of(&pos, PT_OPENING);
    found[phase][PHASE_REACHED] = 1;
    for (size_t ply = 1; ply <= game->plies; ply++) {
        pt_play(&pos, game->moves[ply - 1]);
        phase = pt_phase_of(&pos, phase);
        found[phase][PHASE_REACHED] = 1;
        found[phase][PHASE_PLIES]++;
        if (game->annotation_count)
            count_time(worker, ply, found[phase]);
    }
    found[phase][worker->outcome] = 1;
    for (size_t i = 0; i < PHASES; i++) {
        pt_buffer_add_char(&worker->sums.key, (char)i);
        uint64_t *sums = pt_local_sums_row(&worker->sums) + pt_stats_side_offset(worker, PT_WHITE);
        for (size_t j = 0; j < PHASE_WIDTH; j++)
            sums[j] += found[i][j];
    }
}

static void tabulate_phases(const pt_report_context *context)
{
    const char *const names[] = {
        "phase",     "games",      "plies",        "ended",
        "white",     "draws",      "black",        pt_score_column(context),
        "timed",     "seconds",    "move_seconds", "time_share",
        "side_wins", "side_losses"};
    const size_t player_columns = 2;
    const pt_table_heading heading = {
        names, PT_COUNT(names) - (pt_scores_player(context) ? 0 : player_columns), .keys = 1};
    uint64_t rows[PHASES * 2 * PHASE_WIDTH] = {0};
    pt_read_indexed_groups(context, rows, PHASES);
    pt_split_sums found[PHASES];
    uint64_t all_time = 0;
    for (size_t i = 0; i < PHASES; i++) {
        found[i] = pt_split_sums_of(context, rows + i * pt_group_sums_width(context->groups));
        all_time += found[i].all[MILLISECONDS];
    }
    pt_rows_begin(context->rows, &heading);
    for (pt_phase phase = PT_OPENING; phase <= PT_ENDGAME; phase++) {
        const uint64_t *sums = found[phase].all;
        const uint64_t *scored = found[phase].scored;
        const pt_cell cells[PT_COUNT(names)] = {
            pt_cell_string(pt_phase_names[phase]),
            pt_cell_count(sums[PHASE_REACHED]),
            pt_cell_fixed(pt_ratio(sums[PHASE_PLIES], sums[PHASE_REACHED]), 1),
            PT_COLOR_CELLS(sums),
            pt_cell_percent(pt_score(scored)),
            pt_cell_count(sums[TIMED_GAMES]),
            pt_cell_fixed(pt_ratio(sums[MILLISECONDS], sums[TIMED_GAMES]) / 1000, 1),
            pt_cell_fixed(pt_ratio(sums[MILLISECONDS], sums[TIMED_PLIES]) / 1000, 2),
            pt_cell_percent(pt_ratio(sums[MILLISECONDS], all_time)),
            pt_cell_count(scored[PT_WON]),
            pt_cell_count(pt_losses(scored)),
        };
        pt_rows_add(context->rows, cells);
    }
    pt_rows_end(context->rows);
}

const pt_stats_report pt_phases_report = {
    .name = "phases",
    .title = "Phases",
    .width = PHASE_WIDTH,
    .splits_by_player = true,
    .needs = PT_NEEDS_COMMENTS,
    .fields = "spent",
    .count = count_phases,
    .tabulate = tabulate_phases,
    .format_1 = {.width = 9, .outcome_arrays = 1},
    .html = pt_html_phases,
};
