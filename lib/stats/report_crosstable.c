/* The report "crosstable": one table for each tournament. pairings.h supplies the games, editions.h
 * divides them into tournaments, and standings.h ranks the players. */
#include <stdio.h>

#include "stats/editions.h"

enum {
    MAX_RESULT_COLUMNS = 128, /* a table that needs more columns of results has none */
    MAX_GAMES_IN_CELL = 6,    /* with more games, a cell shows only their total */
    NAMED_COLUMNS = 10
};

/* The state of reading the groups one tournament at a time. */
typedef struct events {
    const pt_report_context *context;
    pt_event_reader reader;
    pt_editions editions;
    size_t next_edition;
    pt_buffer name;
    pt_standings standings;
} events;

/* The rating on a forfeit or a bye is used only if no played game has one. */
static void add_ratings(pt_entrant *player, const pt_pairing *pairing, pt_color color)
{
    bool is_played = pairing->kind == PT_PLAYED_GAME;
    if (!pairing->ratings[color] || (player->has_played_rated && !is_played))
        return;
    if (is_played && !player->has_played_rated)
        player->ratings = player->rating_sum = 0;
    player->has_played_rated = is_played;
    player->ratings += pairing->ratings[color];
    player->rating_sum += pairing->rating_sums[color];
}

/* False if memory ran out. */
static bool add_pairing(pt_standings *standings, const pt_event *event, const pt_pairing *pairing)
{
    pt_entrant *players[2] = {NULL, NULL};
    for (pt_color color = PT_WHITE; color <= PT_BLACK; color++) {
        if (pairing->players[color] == PT_NO_PLAYER)
            continue;
        pt_text name = pt_map_key(&event->players, pairing->players[color]);
        if (!(players[color] = pt_standings_entrant(standings, name)))
            return false;
        add_ratings(players[color], pairing, color);
    }
    return pt_standings_add(
        standings, (pt_encounter){players[PT_WHITE], players[PT_BLACK], pairing->round, PT_WHITE,
                                  pairing->outcome, (pt_record_kind)pairing->kind, pairing->games});
}

static void start_events(events *all)
{
    pt_event_reader_start(&all->reader);
    all->next_edition = all->editions.count = 0;
}

/* Fills NAME and STANDINGS with the next tournament. */
static bool read_event(events *all)
{
    pt_rows *rows = all->context->rows;
    pt_event *event = &all->reader.event;
    pt_standings_free(&all->standings);
    if (all->next_edition == all->editions.count) {
        if (!pt_event_reader_next(&all->reader) ||
            !pt_rows_check_allocation(rows, pt_find_editions(event, &all->editions)))
            return false;
        all->next_edition = 0;
    }
    const pt_edition *edition = &all->editions.items[all->next_edition];
    all->name.size = 0;
    pt_buffer_add_text(&all->name, pt_buffer_text(&event->name));
    pt_label_edition(&all->name, event, &all->editions, all->next_edition++);
    all->standings.first_day = edition->first;
    for (size_t i = edition->start; i < edition->end; i++)
        if (!pt_rows_check_allocation(rows,
                                      add_pairing(&all->standings, event, &event->pairings[i])) ||
            !pt_event_reader_can_hold(&all->reader, pt_standings_memory(&all->standings)))
            return false;
    return pt_rows_check_allocation(
        rows, !all->name.failed &&
                  pt_standings_rank(&all->standings, &all->context->display->tournament));
}

/* The number of columns of results: one for each player in a round robin, or for each round in a
 * Swiss. */
static size_t result_columns(const pt_standings *standings)
{
    size_t width =
        standings->system == PT_ROUND_ROBIN ? standings->entrants.count : standings->rounds;
    return width <= MAX_RESULT_COLUMNS ? width : 0;
}

static bool belongs_in(size_t column, const pt_encounter *encounter, pt_system system)
{
    if (system == PT_SWISS)
        return encounter->round == column;
    return encounter->opponent && encounter->opponent->number == column;
}

static void format_encounter(pt_buffer *out, const pt_encounter *encounter, pt_system system,
                             size_t cell_start)
{
    static const char *const signs[PT_RECORD_KINDS][PT_LOST + 1] = {
        [PT_PLAYED_GAME] = {"*", "1", "½", "0"},
        [PT_FORFEIT] = {"*", "+", "=", "-"},
        [PT_BYE] = {"*", "1", "½", "0"},
    };
    for (uint64_t i = 0; i < encounter->games; i++) {
        if (out->size > cell_start)
            pt_buffer_add_char(out, ' ');
        if (encounter->kind == PT_BYE) {
            pt_buffer_add_string(out, "bye");
        } else if (system == PT_SWISS) {
            if (encounter->opponent)
                pt_buffer_add_unsigned(out, encounter->opponent->number);
            else
                pt_buffer_add_char(out, '?');
            pt_buffer_add_char(out, encounter->color == PT_WHITE ? 'w' : 'b');
        }
        pt_buffer_add_string(out, signs[encounter->kind][pt_own_outcome(encounter->outcome)]);
    }
}

static void format_results(pt_buffer *out, const events *all, const pt_entrant *player,
                           size_t column)
{
    pt_system system = all->standings.system;
    uint64_t decided = 0;
    uint64_t games = 0;
    double points = 0;
    for (size_t i = 0; i < player->encounter_count; i++) {
        const pt_encounter *encounter = &player->encounters[i];
        if (!belongs_in(column, encounter, system))
            continue;
        decided += pt_encounter_decided(encounter);
        games += encounter->games;
        points += pt_encounter_points(encounter, &all->context->display->tournament);
    }
    if (system == PT_ROUND_ROBIN && column == player->number) {
        pt_buffer_add_char(out, 'x');
    } else if (games > MAX_GAMES_IN_CELL) {
        pt_buffer_add_number(out, points / PT_POINT, 2);
        pt_buffer_printf(out, " of %ju", (uintmax_t)decided);
    } else {
        for (size_t i = 0, start = out->size; i < player->encounter_count; i++)
            if (belongs_in(column, &player->encounters[i], system))
                format_encounter(out, &player->encounters[i], system, start);
    }
}

/* The columns of a table. */
typedef struct layout {
    const char *names[NAMED_COLUMNS + PT_TIEBREAKS + MAX_RESULT_COLUMNS];
    char numbers[MAX_RESULT_COLUMNS][sizeof "128"];
    pt_tiebreak tiebreaks[PT_TIEBREAKS];
    size_t tiebreak_count;
    size_t before_grid;
} layout;

static void lay_out(layout *columns, const pt_tournament_rules *rules)
{
    static const char *const tiebreak_columns[PT_TIEBREAKS] = {
        "sonneborn_berger", "buchholz", "buchholz_cut1", "buchholz_median", "direct",
        "progressive",      NULL};
    *columns = (layout){.names = {"no", "rank", "player", "elo", "performance", "games", "wins",
                                  "draws", "losses", "points"},
                        .tiebreaks = {PT_SONNEBORN_BERGER, PT_BUCHHOLZ},
                        .tiebreak_count = 2};
    for (size_t i = 0; i < rules->tiebreak_count; i++)
        if (rules->tiebreaks[i] > PT_BUCHHOLZ && tiebreak_columns[rules->tiebreaks[i]])
            columns->tiebreaks[columns->tiebreak_count++] = rules->tiebreaks[i];
    for (size_t i = 0; i < columns->tiebreak_count; i++)
        columns->names[NAMED_COLUMNS + i] = tiebreak_columns[columns->tiebreaks[i]];
    columns->before_grid = NAMED_COLUMNS + columns->tiebreak_count;
    for (unsigned i = 0; i < MAX_RESULT_COLUMNS; i++) {
        snprintf(columns->numbers[i], sizeof columns->numbers[i], "%u", i + 1);
        columns->names[columns->before_grid + i] = columns->numbers[i];
    }
}

static void add_entrant(const events *all, const layout *columns, const pt_entrant *player,
                        pt_buffer *results)
{
    pt_cell cells[PT_COUNT(columns->names)] = {
        pt_cell_count(player->number),
        pt_cell_count(player->rank),
        pt_cell_text(player->name),
        pt_cell_fixed(pt_ratio(player->rating_sum, player->ratings), 0),
        pt_cell_fixed(player->performance, 0),
        pt_cell_count(pt_finished(player->outcomes)),
        pt_cell_count(player->outcomes[PT_WON]),
        pt_cell_count(pt_draws(player->outcomes)),
        pt_cell_count(pt_losses(player->outcomes)),
        pt_cell_trimmed(player->points / PT_POINT, 2),
    };
    for (size_t i = 0; i < columns->tiebreak_count; i++)
        cells[NAMED_COLUMNS + i] =
            pt_cell_trimmed(player->tiebreaks[columns->tiebreaks[i]] / PT_TIEBREAK_POINT, 4);
    size_t grid = result_columns(&all->standings);
    size_t ends[MAX_RESULT_COLUMNS + 1] = {0};
    results->size = 0;
    for (size_t column = 1; column <= grid; column++) {
        format_results(results, all, player, column);
        ends[column] = results->size;
    }
    const char *text = pt_buffer_text(results).data;
    for (size_t i = 0; i < grid; i++)
        cells[columns->before_grid + i] =
            pt_cell_known(pt_text_between(text + ends[i], text + ends[i + 1]));
    if (pt_rows_check_allocation(all->context->rows, !results->failed))
        pt_rows_add(all->context->rows, cells);
}

static void tabulate_event(const events *all, const layout *columns, size_t least_grid)
{
    const pt_standings *standings = &all->standings;
    size_t grid = PT_MAX(result_columns(standings), least_grid);
    const pt_table_heading heading = {columns->names, columns->before_grid + grid, .keys = 1,
                                      .title_name = "event", .title = pt_buffer_text(&all->name)};
    pt_buffer results = {0};
    pt_rows_begin(all->context->rows, &heading);
    for (size_t i = 0; standings->ranking && i < standings->entrants.count; i++)
        add_entrant(all, columns, standings->ranking[i], &results);
    pt_rows_end(all->context->rows);
    pt_buffer_free(&results);
}

static void tabulate_crosstables(const pt_report_context *context)
{
    events all = {.context = context, .reader.context = context};
    layout columns;
    lay_out(&columns, &context->display->tournament);
    size_t widest = 0;
    if (pt_printer_has_one_header(&context->rows->printer))
        for (start_events(&all); read_event(&all);)
            widest = PT_MAX(widest, result_columns(&all.standings));
    for (start_events(&all); read_event(&all);)
        tabulate_event(&all, &columns, widest);
    pt_standings_free(&all.standings);
    pt_buffer_free(&all.name);
    pt_editions_free(&all.editions);
    pt_event_reader_free(&all.reader);
    if (!context->rows->printer.tables)
        tabulate_event(&(events){.context = context}, &columns, 0);
    if (context->query->has_player)
        pt_error_set(&context->rows->note,
                     "these tables have only the games of --player, so the ranks "
                     "and tie-breaks are not those of the events; --event selects "
                     "whole events");
    else if (all.reader.nameless)
        pt_error_set(&context->rows->note, "%ju game%s with no players' names left out",
                     (uintmax_t)all.reader.nameless, pt_plural(all.reader.nameless));
}

const pt_stats_report pt_crosstable_report = {
    .name = "crosstable",
    .title = "Crosstable",
    .width = PT_PAIRING_WIDTH,
    .counts_forfeits = true,
    .counts_byes = true,
    .count = pt_count_pairing,
    .tabulate = tabulate_crosstables,
    .format_1 = {.width = PT_PAIRING_WIDTH_FORMAT_1, .upgrade = pt_upgrade_pairing},
    .html = pt_html_crosstable,
};
