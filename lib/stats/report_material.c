/* The report "material": how imbalances such as queen against two rooks score in practice. */
#include "stats/report.h"

enum {
    DEFAULT_MIN_PLIES = 6
};

/* How many more pieces of each kind one side has than the other. */
typedef struct surplus {
    int queens, rooks, minors, pawns;
} surplus;

/* A further condition on the bishops, where both sides have the same number of minor pieces. */
typedef enum bishops {
    ANY_BISHOPS,
    BISHOP_PAIR,      /* two bishops against fewer */
    BISHOP_FOR_KNIGHT /* one bishop against none */
} bishops;

/* The key of a group is its index in this table. Saved runs store that index, so add new rows at
 * the end, and raise the version of their format. */
static const struct balance {
    const char *name;
    const char *reversed; /* for a player who has the second side */
    surplus first_side;
    bishops kind;
} balances[] = {
    {"queen v two rooks", "two rooks v queen", {1, -2, 0, 0}, ANY_BISHOPS},
    {"three minor pieces v queen", "queen v three minor pieces", {-1, 0, 3, 0}, ANY_BISHOPS},
    {"three minor pieces v two rooks",
     "two rooks v three minor pieces",
     {0, -2, 3, 0},
     ANY_BISHOPS},
    {"two minor pieces v rook and two pawns",
     "rook and two pawns v two minor pieces",
     {0, -1, 2, -2},
     ANY_BISHOPS},
    {"two minor pieces v rook and pawn",
     "rook and pawn v two minor pieces",
     {0, -1, 2, -1},
     ANY_BISHOPS},
    {"minor piece v three pawns", "three pawns v minor piece", {0, 0, 1, -3}, ANY_BISHOPS},
    {"bishop pair", "against the bishop pair", {0, 0, 0, 0}, BISHOP_PAIR},
    {"bishop v knight", "knight v bishop", {0, 0, 0, 0}, BISHOP_FOR_KNIGHT},
    {"exchange", "against the exchange", {0, 1, -1, 0}, ANY_BISHOPS},
    {"exchange v pawn", "pawn v exchange", {0, 1, -1, -1}, ANY_BISHOPS},
    {"exchange v two pawns", "two pawns v exchange", {0, 1, -1, -2}, ANY_BISHOPS},
    {"extra pawn", "pawn down", {0, 0, 0, 1}, ANY_BISHOPS},
};

/* The index of the imbalance in which SIDE is the side named first, or PT_COUNT(balances) if there
 * is none. */
static size_t balance_for(const pt_material *material, pt_color side)
{
    const uint8_t *ours = material->pieces[side];
    const uint8_t *theirs = material->pieces[pt_opponent(side)];
    int more_bishops = ours[PT_BISHOP] - theirs[PT_BISHOP];
    const surplus more = {ours[PT_QUEEN] - theirs[PT_QUEEN], ours[PT_ROOK] - theirs[PT_ROOK],
                          ours[PT_KNIGHT] - theirs[PT_KNIGHT] + more_bishops,
                          ours[PT_PAWN] - theirs[PT_PAWN]};
    const bool has[] = {[ANY_BISHOPS] = true,
                        [BISHOP_PAIR] = more_bishops > 0 && ours[PT_BISHOP] == 2,
                        [BISHOP_FOR_KNIGHT] = more_bishops > 0 && ours[PT_BISHOP] == 1};
    size_t i = 0;
    while (i < PT_COUNT(balances) &&
           (memcmp(&more, &balances[i].first_side, sizeof more) != 0 || !has[balances[i].kind]))
        i++;
    return i;
}

static void count_balances(pt_stats_worker *worker)
{
    const pt_game *game = worker->game;
    if (!pt_variants[game->start.variant].standard_values)
        return;
    size_t min_plies = worker->query->min_plies ? worker->query->min_plies : DEFAULT_MIN_PLIES;
    pt_material_runs runs;
    pt_material_runs_of(game, &runs);
    /* Every capture and promotion changes the surplus, so an imbalance lasts for exactly one
     * run. */
    for (size_t i = 0; i < runs.count; i++) {
        for (pt_color side = PT_WHITE; side <= PT_BLACK && runs.items[i].positions >= min_plies;
             side++) {
            size_t balance = balance_for(&runs.items[i].material, side);
            if (balance == PT_COUNT(balances))
                continue;
            pt_buffer_add_char(&worker->sums.key, (char)balance);
            uint64_t *sums = pt_stats_row_once(worker);
            if (sums)
                sums[pt_stats_side_offset(worker, side) + pt_outcome_for(side, worker->outcome)]++;
        }
    }
}

static void add_balance_row(const pt_report_context *context, const char *name,
                            const uint64_t *outcomes)
{
    double low = 0;
    double high = 0;
    pt_score_interval(outcomes, &low, &high);
    pt_rows_add(context->rows, (const pt_cell[]){pt_cell_string(name), PT_OUTCOME_CELLS(outcomes),
                                                 pt_cell_percent(low), pt_cell_percent(high)});
}

static void tabulate_balances(const pt_report_context *context)
{
    const char *const names[] = {"balance", PT_OUTCOME_COLUMNS(context), "low", "high"};
    const pt_table_heading heading = {names, PT_COUNT(names), .keys = 1};
    uint64_t rows[PT_COUNT(balances) * 2 * PT_OUTCOMES] = {0};
    pt_read_indexed_groups(context, rows, PT_COUNT(balances));
    pt_rows_begin(context->rows, &heading);
    for (size_t i = 0; i < PT_COUNT(balances); i++) {
        const pt_split_sums sums =
            pt_split_sums_of(context, rows + i * pt_group_sums_width(context->groups));
        if (pt_scores_player(context)) {
            uint64_t as_second[PT_OUTCOMES] = {0};
            pt_add_opposite_outcomes(as_second, sums.opposing);
            add_balance_row(context, balances[i].name, sums.own);
            add_balance_row(context, balances[i].reversed, as_second);
        } else {
            add_balance_row(context, balances[i].name, sums.all);
        }
    }
    pt_rows_end(context->rows);
}

const pt_stats_report pt_material_report = {
    .name = "material",
    .title = "The values of the pieces",
    .width = PT_OUTCOMES,
    .splits_by_player = true,
    .takes_min_plies = true,
    .needs = PT_NEEDS_MOVES,
    .count = count_balances,
    .tabulate = tabulate_balances,
    .format_1 = {.width = 4, .outcome_arrays = 1},
    .html = pt_html_material,
};
