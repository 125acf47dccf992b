/* The crosstables: one table an event. */
#include <stdio.h>

#include "game/result.h"
#include "select/tags.h"
#include "stats/page.h"
#include "stats/report.h"

/* The key is the event's sort key, the event, the round, White and Black, and last the size of
 * that sort key. The sums are White's fates, and then these for each colour. */
enum {
    RATINGS = PT_FATES,
    RATING_SUM = RATINGS + 2,
    WIDTH = RATING_SUM + 2
};

enum {
    WIDEST_GRID = 128,    /* a table that needs more columns of results has none */
    MOST_GAMES_SHOWN = 6, /* in one cell; of more there is the sum */
    NAMED_COLUMNS = 10
};

static bool is_among(pt_text text, const char *const *words)
{
    for (; *words; words++)
        if (pt_text_is_caseless(text, *words))
            return true;
    return false;
}

/* Empty if there was nobody. */
static pt_text player_of(const pt_game *game, pt_color color)
{
    static const char *const byes[] = {"bye", "(bye)", "spielfrei", "freilos", NULL};
    pt_text name = pt_known(pt_game_tag(game, pt_player_tag(color)));
    return is_among(name, byes) ? PT_TEXT("") : name;
}

static size_t fate_of(const pt_game *game)
{
    static const char *const unplayed[] = {"forfeit", "unplayed", "default", "no show", NULL};
    static const size_t forfeits[] = {[PT_UNFINISHED] = PT_BOTH_FORFEITED,
                                      [PT_WHITE_WINS] = PT_WON_BY_FORFEIT,
                                      [PT_DRAW] = PT_DRAWN,
                                      [PT_BLACK_WINS] = PT_LOST_BY_FORFEIT};
    bool is_forfeit =
        pt_game_is_forfeit(game) ||
        (game->result != PT_UNFINISHED && is_among(pt_game_tag(game, "Termination"), unplayed));
    return is_forfeit ? forfeits[game->result] : game->result;
}

/* The 3 of "3.12"; 0 if there is none. */
static uint32_t round_of(const pt_game *game)
{
    pt_text tag = pt_game_tag(game, "Round");
    pt_text digits = {tag.data, 0};
    while (digits.size < tag.size && pt_is_digit(tag.data[digits.size]))
        digits.size++;
    uint64_t round = 0;
    return pt_text_to_unsigned(digits, &round) && round <= UINT32_MAX ? (uint32_t)round : 0;
}

static void count_pairing(pt_observer *observer)
{
    const pt_game *game = observer->game;
    pt_buffer *key = &observer->counter.key;
    pt_text event = pt_known(pt_game_tag(game, "Event"));
    pt_cell cell = pt_cell_known(event);
    pt_sort_key_add(key, &cell, false);
    size_t skipped = key->size;
    pt_buffer_add_counted(key, event);
    pt_buffer_add_be32(key, round_of(game));
    pt_buffer_add_counted(key, player_of(game, PT_WHITE));
    pt_buffer_add_counted(key, player_of(game, PT_BLACK));
    pt_buffer_add_be32(key, (uint32_t)skipped);
    uint64_t *sums = pt_counter_sums(&observer->counter);
    sums[fate_of(game)]++;
    for (pt_color color = PT_WHITE; color <= PT_BLACK; color++) {
        unsigned rating = pt_game_rating(game, color);
        sums[RATINGS + color] += rating != 0;
        sums[RATING_SUM + color] += rating;
    }
}

typedef struct pairing {
    pt_text event;
    uint32_t round;
    pt_text names[2];
    const uint64_t *sums;
} pairing;

/* Reads the tally an event at a time. */
typedef struct events {
    const pt_tabulation *t;
    bool has_next;
    pairing next;
    pt_buffer name;
    pt_standings standings;
    uint64_t nameless; /* games of which neither player is known */
} events;

static void read_pairing(events *all)
{
    pt_tally_entry entry;
    all->has_next = pt_next_entry(all->t, &entry);
    if (!all->has_next)
        return;
    pt_cursor key = pt_cursor_of(entry.key);
    size_t size = entry.key.size;
    pt_cursor_bytes(&key, size >= 4 ? pt_load_be32(entry.key.data + size - 4) : 0);
    all->next.event = pt_cursor_counted(&key);
    all->next.round = pt_cursor_be32(&key);
    all->next.names[PT_WHITE] = pt_cursor_counted(&key);
    all->next.names[PT_BLACK] = pt_cursor_counted(&key);
    all->next.sums = entry.sums;
    pt_cursor_be32(&key);
    all->has_next = pt_tally_require(all->t->tally, pt_cursor_done(&key));
}

static pt_status add_pairing(events *all, const pairing *games, pt_error *error)
{
    pt_entrant *players[2] = {NULL, NULL};
    for (pt_color color = PT_WHITE; color <= PT_BLACK; color++) {
        if (!games->names[color].size)
            continue;
        if (!(players[color] = pt_standings_entrant(&all->standings, games->names[color])))
            return pt_fail_memory(error);
        players[color]->ratings += games->sums[RATINGS + color];
        players[color]->rating_sum += games->sums[RATING_SUM + color];
    }
    for (size_t i = 0; i < PT_FATES && !players[PT_WHITE] && !players[PT_BLACK]; i++)
        all->nameless += games->sums[i];
    if (!pt_standings_add(&all->standings, players[PT_WHITE], players[PT_BLACK], games->round,
                          games->sums))
        return pt_fail_memory(error);
    if (pt_printer_can_hold(&all->t->rows->printer, pt_standings_memory(&all->standings)))
        return PT_OK;
    return pt_fail(error, PT_ERR_LIMIT, "the event \"%.*s\" is too large to rank within --memory",
                   PT_TEXT_ARG(pt_excerpt(games->event)));
}

static void start_events(events *all)
{
    pt_tally_rewind(all->t->tally);
    all->nameless = 0;
    read_pairing(all);
}

/* Fills NAME and STANDINGS with the next event that has players. */
static bool read_event(events *all)
{
    pt_rows *rows = all->t->rows;
    pt_standings_free(&all->standings);
    while (all->has_next && !all->standings.entrants.count) {
        all->name.size = 0;
        pt_buffer_add_text(&all->name, all->next.event);
        do {
            if (pt_rows_need_memory(rows, !all->name.failed))
                pt_printer_check(&rows->printer, add_pairing(all, &all->next, rows->printer.error));
            read_pairing(all);
        } while (all->has_next && pt_text_equal(all->next.event, pt_buffer_text(&all->name)));
    }
    return pt_rows_ok(rows) && all->standings.entrants.count &&
           pt_rows_need_memory(
               rows, pt_standings_rank(&all->standings, &all->t->presentation->tournament));
}

/* The number of columns of results: one a player, or one a round. */
static size_t grid_of(const pt_standings *standings)
{
    size_t width =
        standings->system == PT_ROUND_ROBIN ? standings->entrants.count : standings->rounds;
    return width <= WIDEST_GRID ? width : 0;
}

static bool belongs_in(size_t column, const pt_encounter *encounter, pt_system system)
{
    if (system == PT_SWISS)
        return encounter->round == column;
    return encounter->opponent && encounter->opponent->number == column;
}

static void spell_encounter(pt_buffer *out, const pt_encounter *encounter, pt_system system,
                            size_t cell_start)
{
    static const char *const signs[PT_FATES] = {"*", "1", "½", "0", "+", "-", "-"};
    for (size_t fate = 0; fate < PT_FATES; fate++) {
        for (uint64_t i = 0; i < encounter->fates[fate]; i++) {
            if (out->size > cell_start)
                pt_buffer_add_char(out, ' ');
            if (!encounter->opponent) {
                pt_buffer_add_string(out, "bye");
            } else if (system == PT_SWISS) {
                pt_buffer_add_unsigned(out, encounter->opponent->number);
                pt_buffer_add_char(out, encounter->color == PT_WHITE ? 'w' : 'b');
            }
            pt_buffer_add_string(out, signs[fate]);
        }
    }
}

static void spell_results(pt_buffer *out, const events *all, const pt_entrant *player,
                          size_t column)
{
    pt_system system = all->standings.system;
    uint64_t decided = 0;
    uint64_t unfinished = 0;
    double points = 0;
    for (size_t i = 0; i < player->encounter_count; i++) {
        const pt_encounter *encounter = &player->encounters[i];
        if (!belongs_in(column, encounter, system))
            continue;
        decided += pt_encounter_decided(encounter);
        unfinished += encounter->fates[PT_UNFINISHED];
        points += pt_encounter_points(encounter, &all->t->presentation->tournament);
    }
    if (system == PT_ROUND_ROBIN && column == player->number) {
        pt_buffer_add_char(out, 'x');
    } else if (decided + unfinished > MOST_GAMES_SHOWN) {
        pt_buffer_add_number(out, points / PT_POINT, 2);
        pt_buffer_printf(out, " of %ju", (uintmax_t)decided);
    } else {
        for (size_t i = 0, start = out->size; i < player->encounter_count; i++)
            if (belongs_in(column, &player->encounters[i], system))
                spell_encounter(out, &player->encounters[i], system, start);
    }
}

/* The columns of a table. */
typedef struct layout {
    const char *names[NAMED_COLUMNS + PT_TIEBREAKS + WIDEST_GRID];
    char numbers[WIDEST_GRID][sizeof "128"];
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
    for (unsigned i = 0; i < WIDEST_GRID; i++) {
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
        pt_cell_count(player->outcomes[PT_DRAWN]),
        pt_cell_count(player->outcomes[PT_LOST]),
        pt_cell_trimmed(player->points / PT_POINT, 2),
    };
    for (size_t i = 0; i < columns->tiebreak_count; i++)
        cells[NAMED_COLUMNS + i] =
            pt_cell_trimmed(player->tiebreaks[columns->tiebreaks[i]] / PT_TIEBREAK_POINT, 4);
    size_t grid = grid_of(&all->standings);
    size_t ends[WIDEST_GRID + 1] = {0};
    results->size = 0;
    for (size_t column = 1; column <= grid; column++) {
        spell_results(results, all, player, column);
        ends[column] = results->size;
    }
    const char *text = pt_buffer_text(results).data;
    for (size_t i = 0; i < grid; i++)
        cells[columns->before_grid + i] =
            pt_cell_known(pt_text_between(text + ends[i], text + ends[i + 1]));
    if (pt_rows_need_memory(all->t->rows, !results->failed))
        pt_rows_add(all->t->rows, cells);
}

static void tabulate_event(const events *all, const layout *columns, size_t least_grid)
{
    const pt_standings *standings = &all->standings;
    size_t grid = PT_MAX(grid_of(standings), least_grid);
    const pt_sheet_heading heading = {columns->names, columns->before_grid + grid, .keys = 1,
                                      .title_name = "event", .title = pt_buffer_text(&all->name)};
    pt_buffer results = {0};
    pt_rows_begin(all->t->rows, &heading);
    for (size_t i = 0; standings->ranking && i < standings->entrants.count; i++)
        add_entrant(all, columns, standings->ranking[i], &results);
    pt_rows_end(all->t->rows);
    pt_buffer_free(&results);
}

static void tabulate_crosstables(const pt_tabulation *t)
{
    events all = {.t = t};
    layout columns;
    lay_out(&columns, &t->presentation->tournament);
    size_t widest = 0;
    if (pt_printer_has_one_header(&t->rows->printer))
        for (start_events(&all); read_event(&all);)
            widest = PT_MAX(widest, grid_of(&all.standings));
    for (start_events(&all); read_event(&all);)
        tabulate_event(&all, &columns, widest);
    pt_standings_free(&all.standings);
    pt_buffer_free(&all.name);
    if (!t->rows->printer.tables)
        tabulate_event(&(events){.t = t}, &columns, 0);
    if (all.nameless)
        pt_error_set(&t->rows->note, "%ju game%s with no players' names left out",
                     (uintmax_t)all.nameless, pt_plural(all.nameless));
}

const pt_stats_report pt_crosstable_report = {
    .name = "crosstable",
    .title = "Crosstable",
    .width = WIDTH,
    .count = count_pairing,
    .tabulate = tabulate_crosstables,
    .page = pt_page_of_crosstable,
};
