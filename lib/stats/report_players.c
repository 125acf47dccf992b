/* The report "players": each player's results by colour, average rating and performance. */
#include "stats/report.h"

/* The key is the player's name. The sums are three arrays of outcomes, and then the ratings. */
enum {
    AS_WHITE = 0,
    AS_BLACK = PT_OUTCOMES,
    AGAINST_RATED = 2 * PT_OUTCOMES,
    OPPONENT_SUM = 3 * PT_OUTCOMES, /* of the ratings in those games */
    PLAYER_RATINGS,
    PLAYER_RATING_SUM,
    PLAYER_WIDTH
};

static void count_players(pt_stats_worker *worker)
{
    const pt_game *game = worker->game;
    const unsigned ratings[] = {pt_game_rating(game, PT_WHITE), pt_game_rating(game, PT_BLACK)};
    for (pt_color side = PT_WHITE; side <= PT_BLACK; side++) {
        pt_buffer_add_text(&worker->sums.key,
                           pt_tag_or_empty(pt_game_tag(game, pt_player_tag(side))));
        uint64_t *sums = pt_local_sums_row(&worker->sums);
        size_t outcome = pt_outcome_for(side, worker->outcome);
        unsigned opponent = ratings[pt_opponent(side)];
        sums[(side == PT_WHITE ? AS_WHITE : AS_BLACK) + outcome]++;
        if (worker->kind == PT_FORFEIT)
            continue;
        sums[PLAYER_RATINGS] += ratings[side] != 0;
        sums[PLAYER_RATING_SUM] += ratings[side];
        if (opponent && outcome != PT_UNFINISHED) {
            sums[AGAINST_RATED + outcome]++;
            sums[OPPONENT_SUM] += opponent;
        }
    }
}

static void tabulate_players(const pt_report_context *context)
{
    static const char *const names[] = {"player",      "games",       "wins",        "draws",
                                        "losses",      "score",       "white_games", "white_score",
                                        "black_games", "black_score", "elo",         "opponent_elo",
                                        "performance"};
    const pt_table_heading heading = {names, PT_COUNT(names), .keys = 1, .order = "games:r"};
    pt_rows_begin(context->rows, &heading);
    for (pt_group entry; pt_next_group(context, &entry);) {
        const uint64_t *sums = entry.sums;
        uint64_t all[PT_OUTCOMES] = {0};
        pt_add_outcomes(all, sums + AS_WHITE);
        pt_add_outcomes(all, sums + AS_BLACK);
        double opposition = pt_ratio(sums[OPPONENT_SUM], pt_finished(sums + AGAINST_RATED));
        const pt_cell cells[PT_COUNT(names)] = {
            pt_cell_known(entry.key),
            PT_OUTCOME_CELLS(all),
            pt_cell_count(pt_games(sums + AS_WHITE)),
            pt_cell_percent(pt_score(sums + AS_WHITE)),
            pt_cell_count(pt_games(sums + AS_BLACK)),
            pt_cell_percent(pt_score(sums + AS_BLACK)),
            pt_cell_fixed(pt_ratio(sums[PLAYER_RATING_SUM], sums[PLAYER_RATINGS]), 0),
            pt_cell_fixed(opposition, 0),
            pt_cell_fixed(pt_performance(pt_score(sums + AGAINST_RATED), opposition), 0),
        };
        pt_rows_add(context->rows, cells);
    }
    pt_rows_end(context->rows);
}

const pt_stats_report pt_players_report = {
    .name = "players",
    .title = "Players",
    .width = PLAYER_WIDTH,
    .counts_forfeits = true,
    .count = count_players,
    .tabulate = tabulate_players,
    .format_1 = {.width = 15, .outcome_arrays = 3},
    .html = pt_html_sides,
};
