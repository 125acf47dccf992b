/* The report "ratings": a rating list that is calculated from the results alone. */
#include <stdlib.h>

#include "stats/rating_fit.h"
#include "stats/report.h"

/* The key is the two names in sorted order. The sums are the wins, draws and losses of the first
 * name with White, and then those with Black. A rated game of a variant is also counted in the
 * first sum of another key: an empty name, and a byte for the variant. */
enum {
    RATED_OUTCOMES = 3,
    RATED_WINS = 0,
    RATED_DRAWS = PT_DRAWN - PT_WON,
    RATED_LOSSES = PT_LOST - PT_WON,
    RATINGS_WIDTH = 2 * RATED_OUTCOMES
};

static void count_ratings(pt_stats_worker *worker)
{
    const pt_text players[] = {pt_tag_or_empty(pt_game_tag(worker->game, pt_player_tag(PT_WHITE))),
                               pt_tag_or_empty(pt_game_tag(worker->game, pt_player_tag(PT_BLACK)))};
    int order = pt_text_compare(players[PT_WHITE], players[PT_BLACK]);
    pt_color first = order < 0 ? PT_WHITE : PT_BLACK;
    size_t outcome = pt_outcome_for(first, worker->outcome);
    if (!order || !players[first].size || outcome < PT_WON || outcome > PT_LOST)
        return;
    pt_buffer_add_prefixed(&worker->sums.key, players[first]);
    pt_buffer_add_text(&worker->sums.key, players[pt_opponent(first)]);
    pt_local_sums_row(&worker->sums)[(size_t)first * RATED_OUTCOMES + outcome - PT_WON]++;
    /* This report does not read the moves, so the game has no start position to ask. */
    pt_text tag = pt_tag_or_empty(pt_game_tag(worker->game, "Variant"));
    pt_variant variant = PT_CHESS;
    if (tag.size && pt_variant_parse(tag, &variant) && variant != PT_CHESS) {
        pt_buffer_add_prefixed(&worker->sums.key, PT_TEXT(""));
        pt_buffer_add_char(&worker->sums.key, (char)variant);
        pt_local_sums_row(&worker->sums)[0]++;
    }
}

typedef struct listed_player {
    pt_text name;
    uint64_t games, half_points;
    size_t group;    /* from 1; 0 for a player who can be compared with nobody */
    bool has_met;    /* a chain of games leads to group 1 */
    uint32_t number; /* in the pool of group 1 */
    double rating;   /* rounded as it is printed; only in group 1 */
} listed_player;

typedef struct rating_list {
    const pt_report_context *context;
    pt_map players; /* of listed_player */
    pt_rating_pool pool;
    const listed_player *anchor;
    pt_rating_fit fit;
    uint64_t games;
    uint64_t variant_games[PT_VARIANTS]; /* chess is not counted here */
} rating_list;

static listed_player *player_at(const rating_list *list, size_t index)
{
    return pt_map_value(&list->players, index);
}

/* Returns the player's index, or 0 if memory ran out. */
static uint32_t add_player_results(rating_list *list, pt_text name, uint64_t games,
                                   uint64_t half_points)
{
    listed_player *player = pt_map_insert(&list->players, name, NULL);
    if (!pt_rows_check_allocation(list->context->rows, player != NULL) || !player)
        return 0;
    size_t index = pt_map_index(player);
    if (!player->games)
        player->name = pt_map_key(&list->players, index);
    player->games += games;
    player->half_points += half_points;
    return (uint32_t)index;
}

static void add_encounter(rating_list *list, const pt_group *entry)
{
    pt_rating_pool *pool = &list->pool;
    pt_pair_results pair = {0};
    uint64_t games = 0;
    uint64_t half_points = 0;
    for (size_t color = 0; color < 2; color++) {
        const uint64_t *sums = entry->sums + color * RATED_OUTCOMES;
        uint64_t played = sums[RATED_WINS] + sums[RATED_DRAWS] + sums[RATED_LOSSES];
        uint64_t scored = 2 * sums[RATED_WINS] + sums[RATED_DRAWS];
        pair.games[color] = (double)played;
        pair.points[color] = (double)scored / 2;
        pair.draws += (double)sums[RATED_DRAWS];
        games += played;
        half_points += scored;
    }
    pt_cursor key = pt_cursor_of(entry->key);
    pt_text first = pt_cursor_prefixed(&key);
    if (!pt_group_sums_check_key(list->context->groups,
                                 games && !key.failed && pt_text_compare(first, key.rest) < 0))
        return;
    if (!first.size) {
        uint8_t variant = (uint8_t)key.rest.data[0];
        if (pt_group_sums_check_key(list->context->groups, variant < PT_VARIANTS))
            list->variant_games[variant] += games;
        return;
    }
    list->games += games;
    pair.first = add_player_results(list, first, games, half_points);
    pair.second = add_player_results(list, key.rest, games, 2 * games - half_points);
    if (pt_rows_check_allocation(list->context->rows,
                                 PT_RESERVE(pool->encounters, pool->capacity, pool->count + 1)))
        pool->encounters[pool->count++] = pair;
    pool->players = list->players.count;
}

static pt_status read_pool(rating_list *list, pt_error *error)
{
    const pt_printer *printer = &list->context->rows->printer;
    for (pt_group entry; pt_next_group(list->context, &entry);) {
        add_encounter(list, &entry);
        if (!pt_printer_can_hold(printer, pt_map_memory(&list->players) +
                                              list->pool.count * sizeof(pt_pair_results)))
            return pt_fail(error, PT_ERR_LIMIT,
                           "too many players to rate within --memory; raise that, or select fewer "
                           "games");
    }
    if (printer->status != PT_OK)
        return printer->status;
    return pt_group_sums_status(list->context->groups, error);
}

typedef struct player_set {
    size_t size;
    uint32_t id;
    bool has_anchor;
} player_set;

static int compare_sets(const void *a, const void *b)
{
    const player_set *x = a;
    const player_set *y = b;
    if (x->has_anchor != y->has_anchor)
        return x->has_anchor ? -1 : 1;
    if (x->size != y->size)
        return x->size > y->size ? -1 : 1;
    return (x->id > y->id) - (x->id < y->id);
}

/* Numbers the comparable sets of two or more players: first the anchor's, and then the largest.
 * SET_OF, GROUP_OF and SETS are zeroed scratch space with an item for each player. */
static bool number_groups(rating_list *list, uint32_t *set_of, uint32_t *group_of, player_set *sets)
{
    const size_t players = list->pool.players;
    if (!pt_pool_comparable_sets(&list->pool, set_of))
        return false;
    for (size_t i = 0; i < players; i++) {
        sets[set_of[i]].size++;
        sets[set_of[i]].id = set_of[i];
        sets[set_of[i]].has_anchor |= player_at(list, i) == list->anchor;
    }
    size_t groups = 0;
    for (size_t i = 0; i < players; i++)
        if (sets[i].size > 1)
            sets[groups++] = sets[i];
    qsort(sets, groups, sizeof *sets, compare_sets);
    for (uint32_t i = 0; i < groups; i++)
        group_of[sets[i].id] = i + 1;
    size_t member = 0;
    for (size_t i = 0; i < players; i++) {
        player_at(list, i)->group = group_of[set_of[i]];
        member = group_of[set_of[i]] == 1 ? i : member;
    }
    if (!pt_pool_connected_sets(&list->pool, set_of))
        return false;
    for (size_t i = 0; i < players; i++)
        player_at(list, i)->has_met = !groups || set_of[i] == set_of[member];
    return true;
}

static bool find_groups(rating_list *list)
{
    uint32_t *set_of = calloc(list->pool.players, sizeof *set_of);
    uint32_t *group_of = calloc(list->pool.players, sizeof *group_of);
    player_set *sets = calloc(list->pool.players, sizeof *sets);
    bool has_memory = set_of && group_of && sets && number_groups(list, set_of, group_of, sets);
    free(set_of);
    free(group_of);
    free(sets);
    return has_memory;
}

/* Reduces the pool to group 1 and the games within it. */
static void keep_first_group(rating_list *list)
{
    pt_rating_pool *pool = &list->pool;
    pool->players = 0;
    for (size_t i = 0; i < list->players.count; i++)
        if (player_at(list, i)->group == 1)
            player_at(list, i)->number = (uint32_t)pool->players++;
    size_t kept = 0;
    for (size_t i = 0; i < pool->count; i++) {
        pt_pair_results pair = pool->encounters[i];
        const listed_player *first = player_at(list, pair.first);
        const listed_player *second = player_at(list, pair.second);
        pair.first = first->number;
        pair.second = second->number;
        if (first->group == 1 && second->group == 1)
            pool->encounters[kept++] = pair;
    }
    pool->count = kept;
}

/* Why PLAYER has no rating, or NULL. */
static const char *remark_on(const listed_player *player)
{
    return player->group == 1                         ? NULL
           : player->half_points == 2 * player->games ? "won every game"
           : player->half_points == 0                 ? "lost every game"
           : player->has_met                          ? "linked only by one-sided results"
                                                      : "never met group 1";
}

static pt_status rate_players(rating_list *list, pt_error *error)
{
    const pt_rating_options *options = &list->context->display->ratings;
    if (options->anchor.size && !(list->anchor = pt_map_find(&list->players, options->anchor)))
        return pt_fail(error, PT_ERR_USAGE,
                       "--anchor: no player is called '%.*s'; give the name as the list shows it",
                       PT_TEXT_ARG(options->anchor));
    if (!find_groups(list))
        return pt_fail_memory(error);
    if (list->anchor && list->anchor->group != 1)
        return pt_fail(
            error, PT_ERR_USAGE,
            "--anchor: the results of '%.*s' are too one-sided to be compared with others",
            PT_TEXT_ARG(options->anchor));
    keep_first_group(list);
    if (!list->pool.players)
        return PT_OK;
    pt_status status = pt_rating_fit_pool(&list->pool, options->white_advantage, &list->fit, error);
    if (status != PT_OK)
        return status;
    const double *ratings = list->fit.ratings;
    double shift = options->level - (list->anchor ? ratings[list->anchor->number] : 0);
    for (size_t i = 0; i < list->players.count; i++) {
        listed_player *player = player_at(list, i);
        if (player->group == 1)
            player->rating = round(10 * (ratings[player->number] + shift)) / 10;
    }
    return PT_OK;
}

static int compare_listed(const void *a, const void *b)
{
    const listed_player *x = *(const listed_player *const *)a;
    const listed_player *y = *(const listed_player *const *)b;
    if (x->group != y->group)
        return !y->group || (x->group && x->group < y->group) ? -1 : 1;
    if (x->rating != y->rating)
        return x->rating > y->rating ? -1 : 1;
    return pt_text_compare(x->name, y->name);
}

static const char *const rating_columns[] = {"rank",   "player",         "rating", "error",
                                             "games",  "score",          "los",    "group",
                                             "remark", "white_advantage"};

/* NEXT is the player below PLAYER in the list, or NULL. */
static void add_rating_row(const rating_list *list, uint64_t rank, const listed_player *player,
                           const listed_player *next)
{
    const double standard_errors = 1.959964; /* for 95% */
    const pt_rating_fit *fit = &list->fit;
    bool is_rated = player->group == 1;
    size_t reference = list->anchor ? list->anchor->number : PT_POOL_MEAN;
    double deviation = is_rated ? pt_rating_deviation(fit, player->number, reference) : NAN;
    double lead = NAN; /* over NEXT, in standard errors */
    if (next && next->group == 1)
        lead = (fit->ratings[player->number] - fit->ratings[next->number]) /
               pt_rating_deviation(fit, player->number, next->number);
    const pt_cell cells[PT_COUNT(rating_columns)] = {
        pt_cell_nonzero(is_rated ? rank : 0),
        pt_cell_text(player->name),
        pt_cell_fixed(is_rated ? player->rating : NAN, 1),
        pt_cell_fixed(standard_errors * deviation, 1),
        pt_cell_count(player->games),
        pt_cell_percent(pt_ratio(player->half_points, 2 * player->games)),
        pt_cell_percent(erfc(-lead / sqrt(2)) / 2),
        pt_cell_nonzero(player->group),
        pt_cell_string(remark_on(player)),
        pt_cell_fixed(is_rated ? fit->white_advantage : NAN, 1),
    };
    pt_rows_add(list->context->rows, cells);
}

/* --min-games applies here already, so that the ranks and "los" refer to the rows that are shown.
 */
static void add_rating_rows(const rating_list *list)
{
    pt_rows *rows = list->context->rows;
    const listed_player **sorted = calloc(list->players.count + 1, sizeof(const listed_player *));
    if (!pt_rows_check_allocation(rows, sorted != NULL) || !sorted) {
        free((void *)sorted);
        return;
    }
    size_t count = 0;
    for (size_t i = 0; i < list->players.count; i++)
        if (player_at(list, i)->games >= rows->options.min_games)
            sorted[count++] = player_at(list, i);
    qsort((void *)sorted, count, sizeof(const listed_player *), compare_listed);
    for (size_t i = 0, rank = 1; i < count; i++) {
        if (i && sorted[i]->rating != sorted[i - 1]->rating)
            rank = i + 1;
        add_rating_row(list, rank, sorted[i], sorted[i + 1]);
    }
    free((void *)sorted);
}

/* Adds a warning to NOTE if the games are of more than one variant. */
static void describe_variants(const rating_list *list, pt_buffer *note)
{
    uint64_t chess_games = list->games;
    for (size_t i = 0; i < PT_VARIANTS; i++)
        chess_games -= list->variant_games[i];
    const char *separator = "warning: these ratings mix games of ";
    const char *commonest = NULL;
    uint64_t most = 0;
    for (size_t i = 0; i < PT_VARIANTS; i++) {
        uint64_t games = i == PT_CHESS ? chess_games : list->variant_games[i];
        if (!games || games == list->games)
            continue;
        const char *name = pt_variant_name((pt_variant)i);
        pt_buffer_printf(note, "%s%s", separator, name);
        separator = ", ";
        commonest = games > most ? name : commonest;
        most = PT_MAX(most, games);
    }
    if (commonest)
        pt_buffer_printf(note, "; to rate one variant, use -e 'variant == \"%s\"'", commonest);
}

static void tabulate_ratings(const pt_report_context *context)
{
    pt_printer *printer = &context->rows->printer;
    rating_list list = {.context = context, .players = PT_MAP_OF(listed_player)};
    if (pt_printer_check(printer, read_pool(&list, printer->error)) && list.players.count)
        pt_printer_check(printer, rate_players(&list, printer->error));
    bool is_estimated = isnan(context->display->ratings.white_advantage);
    const pt_table_heading heading = {rating_columns, PT_COUNT(rating_columns) - !is_estimated,
                                      .keys = 2};
    pt_rows_begin(context->rows, &heading);
    add_rating_rows(&list);
    pt_rows_end(context->rows);
    size_t unrated = list.players.count - list.pool.players;
    pt_buffer note = {0};
    describe_variants(&list, &note);
    if (unrated)
        pt_buffer_printf(&note, "%sno rating for %zu of %zu players; the column remark says why",
                         note.size ? "; " : "", unrated, list.players.count);
    if (pt_rows_check_allocation(context->rows, !note.failed) && note.size)
        pt_error_set(&context->rows->note, "%s", pt_buffer_string(&note));
    pt_buffer_free(&note);
    pt_rating_fit_free(&list.fit);
    free(list.pool.encounters);
    pt_map_free(&list.players);
}

const pt_stats_report pt_ratings_report = {
    .name = "ratings",
    .title = "Ratings",
    .width = RATINGS_WIDTH,
    .count = count_ratings,
    .tabulate = tabulate_ratings,
    .html = pt_html_table,
};
