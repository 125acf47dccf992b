/* The report "mistakes": inaccuracies, mistakes, blunders and accuracy, by player, phase, opening
 * and time left. It uses the evaluations in the games' comments. */
#include "game/move_quality.h"
#include "select/clock_fields.h"
#include "stats/report.h"

/* A key is a section, and then a name, or the index of a phase or of a range of time. */
typedef enum mistake_section {
    BY_PLAYER,
    BY_PHASE,
    BY_OPENING,
    BY_TIME_LEFT,
    NOT_EVALUATED /* one group, which counts the games that have no judged move */
} mistake_section;

enum {
    JUDGED_GAMES,
    JUDGED_MOVES, /* a count for each pt_judgement */
    LOSS_SUM = JUDGED_MOVES + PT_BLUNDER + 1,
    MOVE_ACCURACY_SUM,
    GAME_ACCURACIES,
    GAME_ACCURACY_SUM,
    MISTAKES_WIDTH
};

enum {
    ACCURACY_SCALE = 1000, /* sums are whole numbers */
    TIME_RANGES = 7
};

static const double time_range_ends[TIME_RANGES - 1] = {10, 30, 60, 120, 300, 900};
static const char *const time_range_names[TIME_RANGES] = {
    "under 10 s", "10-30 s", "30-60 s", "1-2 min", "2-5 min", "5-15 min", "15 min or more"};

/* The sums of one game. */
typedef struct game_mistakes {
    uint64_t sides[2][MISTAKES_WIDTH];
    uint64_t phases[PT_ENDGAME + 1][MISTAKES_WIDTH];
    uint64_t times[TIME_RANGES][MISTAKES_WIDTH];
} game_mistakes;

static void add_mistake_sums(uint64_t *to, const uint64_t *sums)
{
    for (size_t i = JUDGED_MOVES; i < MISTAKES_WIDTH; i++)
        to[i] += sums[i];
}

static uint64_t judged_moves(const uint64_t *sums)
{
    const uint64_t *moves = sums + JUDGED_MOVES;
    return moves[PT_NO_JUDGEMENT] + moves[PT_INACCURACY] + moves[PT_MISTAKE] + moves[PT_BLUNDER];
}

static size_t time_range_of(double clock)
{
    size_t range = 0;
    while (range < PT_COUNT(time_range_ends) && clock >= time_range_ends[range])
        range++;
    return range;
}

static void judge_moves(pt_stats_worker *worker, const double *centipawns, game_mistakes *found)
{
    const pt_game *game = worker->game;
    const pt_move_data *data = pt_evaluator_game_data(&worker->evaluator)->plies;
    pt_position pos = game->start;
    pt_phase phase = pt_phase_of(&pos, PT_OPENING);
    for (size_t ply = 1; ply <= game->plies; ply++) {
        pt_color mover = pt_game_mover(game, ply);
        double before = centipawns[ply - 1];
        double after = centipawns[ply];
        pt_play(&pos, game->moves[ply - 1]);
        phase = pt_phase_of(&pos, phase);
        if (isunordered(before, after) || (worker->query->has_player && mover != worker->side))
            continue;
        uint64_t move[MISTAKES_WIDTH] = {
            [LOSS_SUM] = (uint64_t)pt_centipawn_loss(before, after, mover),
            [MOVE_ACCURACY_SUM] =
                (uint64_t)llround(ACCURACY_SCALE * pt_move_accuracy(before, after, mover))};
        move[JUDGED_MOVES + pt_judge_move(before, after, mover)] = 1;
        add_mistake_sums(found->sides[mover], move);
        add_mistake_sums(found->phases[phase], move);
        if (!isnan(data[ply].clock))
            add_mistake_sums(found->times[time_range_of(data[ply].clock)], move);
    }
}

static uint64_t *count_game_in(pt_stats_worker *worker, mistake_section section, pt_text name)
{
    pt_buffer_add_char(&worker->sums.key, (char)section);
    pt_buffer_add_text(&worker->sums.key, name);
    uint64_t *sums = pt_local_sums_row(&worker->sums);
    sums[JUDGED_GAMES]++;
    return sums;
}

static void add_to_section(pt_stats_worker *worker, mistake_section section, pt_text name,
                           const uint64_t *sums)
{
    if (judged_moves(sums))
        add_mistake_sums(count_game_in(worker, section, name), sums);
}

/* Returns false if no move of the game could be judged. */
static bool add_judged_game(pt_stats_worker *worker, const double *centipawns)
{
    const pt_game *game = worker->game;
    game_mistakes found = {0};
    uint64_t both[MISTAKES_WIDTH] = {0};
    judge_moves(worker, centipawns, &found);
    for (pt_color side = PT_WHITE; side <= PT_BLACK; side++) {
        uint64_t *sums = found.sides[side];
        if (!judged_moves(sums))
            continue;
        double accuracy = pt_game_accuracy(centipawns, game->plies, pt_game_mover(game, 1), side);
        sums[GAME_ACCURACIES] = 1;
        sums[GAME_ACCURACY_SUM] = (uint64_t)llround(ACCURACY_SCALE * accuracy);
        add_to_section(worker, BY_PLAYER, pt_tag_or_empty(pt_game_tag(game, pt_player_tag(side))),
                       sums);
        add_mistake_sums(both, sums);
    }
    pt_text opening = worker->fields->kind == PT_CELL_TEXT ? worker->fields->text : PT_TEXT("");
    pt_text family = opening;
    pt_text_split(&opening, ':', &family);
    add_to_section(worker, BY_OPENING, family, both);
    for (size_t i = 0; i < PT_COUNT(found.phases); i++)
        add_to_section(worker, BY_PHASE, (pt_text){&(char){(char)i}, 1}, found.phases[i]);
    for (size_t i = 0; i < PT_COUNT(found.times); i++)
        add_to_section(worker, BY_TIME_LEFT, (pt_text){&(char){(char)i}, 1}, found.times[i]);
    return judged_moves(both) > 0;
}

static void count_mistakes(pt_stats_worker *worker)
{
    const double *centipawns = pt_evaluator_centipawns(&worker->evaluator);
    size_t plies = worker->game->plies;
    /* Most games have no evaluations, and need not be replayed. */
    while (centipawns && plies && isnan(centipawns[plies]))
        plies--;
    if (!centipawns || !plies || !add_judged_game(worker, centipawns))
        count_game_in(worker, NOT_EVALUATED, PT_TEXT(""));
}

static const struct {
    const char *title;
    const char *const *labels; /* for the indexes; NULL if the keys are names */
    size_t label_count;
} mistake_sections[NOT_EVALUATED] = {
    {"players", NULL, 0},
    {"phases", pt_phase_names, PT_ENDGAME + 1},
    {"openings", NULL, 0},
    {"time_left", time_range_names, TIME_RANGES},
};

static const char *const mistake_columns[] = {
    "name",     "games",      "moves", "inaccuracies",  "mistakes",
    "blunders", "error_rate", "loss",  "move_accuracy", "accuracy"};

static void add_mistakes_row(const pt_report_context *context, mistake_section section,
                             const pt_group *entry)
{
    pt_text name = pt_text_after(entry->key, 1);
    if (mistake_sections[section].labels) {
        size_t index = name.size == 1 ? (unsigned char)name.data[0] : SIZE_MAX;
        if (!pt_group_sums_check_key(context->groups,
                                     index < mistake_sections[section].label_count))
            return;
        name = pt_text_of(mistake_sections[section].labels[index]);
    }
    const uint64_t *sums = entry->sums;
    const uint64_t *judged = sums + JUDGED_MOVES;
    uint64_t moves = judged_moves(sums);
    const pt_cell cells[PT_COUNT(mistake_columns)] = {
        pt_cell_known(name),
        pt_cell_count(sums[JUDGED_GAMES]),
        pt_cell_count(moves),
        pt_cell_count(judged[PT_INACCURACY]),
        pt_cell_count(judged[PT_MISTAKE]),
        pt_cell_count(judged[PT_BLUNDER]),
        pt_cell_percent(pt_ratio(judged[PT_MISTAKE] + judged[PT_BLUNDER], moves)),
        pt_cell_fixed(pt_ratio(sums[LOSS_SUM], moves), 1),
        pt_cell_fixed(pt_ratio(sums[MOVE_ACCURACY_SUM], moves) / ACCURACY_SCALE, 1),
        pt_cell_fixed(pt_ratio(sums[GAME_ACCURACY_SUM], sums[GAME_ACCURACIES]) / ACCURACY_SCALE, 1),
    };
    pt_rows_add(context->rows, cells);
}

static bool is_in_section(const pt_group *entry, mistake_section section)
{
    return entry->key.size && entry->key.data[0] == (char)section;
}

static void tabulate_mistakes(const pt_report_context *context)
{
    pt_group entry;
    bool has_entry = pt_next_group(context, &entry);
    for (mistake_section section = BY_PLAYER; section < NOT_EVALUATED; section++) {
        if (section != BY_PLAYER && !(has_entry && is_in_section(&entry, section)))
            continue;
        const pt_table_heading heading = {mistake_columns,
                                          PT_COUNT(mistake_columns),
                                          .keys = 1,
                                          .order =
                                              mistake_sections[section].labels ? NULL : "games:r",
                                          .title_name = "section",
                                          .title = pt_text_of(mistake_sections[section].title)};
        pt_rows_begin(context->rows, &heading);
        for (; has_entry && is_in_section(&entry, section);
             has_entry = pt_next_group(context, &entry))
            add_mistakes_row(context, section, &entry);
        pt_rows_end(context->rows);
    }
    if (has_entry && pt_group_sums_check_key(context->groups, is_in_section(&entry, NOT_EVALUATED)))
        pt_error_set(&context->rows->note,
                     "%ju game%s without evaluations left out; partie analyse adds them",
                     (uintmax_t)entry.sums[JUDGED_GAMES], pt_plural(entry.sums[JUDGED_GAMES]));
}

const pt_stats_report pt_mistakes_report = {
    .name = "mistakes",
    .title = "Mistakes",
    .width = MISTAKES_WIDTH,
    .needs = PT_NEEDS_COMMENTS,
    .fields = "opening",
    .count = count_mistakes,
    .tabulate = tabulate_mistakes,
    .html = pt_html_mistakes,
};
