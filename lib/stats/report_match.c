/* The report "match", for engine testing: the Elo difference, pairs of games with the same opening,
 * and the SPRT. */
#include "game/setup_tags.h"
#include "rules/zobrist.h"
#include "stats/report.h"

/* The key is the two names in sorted order, the opening and the round, so that the games of a pair
 * are adjacent. The outcomes are seen from the first name. */
enum {
    MATCH_AS_WHITE = 0,
    MATCH_AS_BLACK = PT_OUTCOMES,
    MATCH_CHOSEN = 2 * PT_OUTCOMES, /* two counts: --player matched the first or the second name */
    MATCH_WIDTH = MATCH_CHOSEN + 2
};

static bool says_book(pt_text comment)
{
    pt_text word = {comment.data, PT_MIN(comment.size, strlen("book"))};
    return pt_text_is_caseless(word, "book") &&
           (comment.size == word.size || !pt_is_letter(comment.data[word.size]));
}

/* The Zobrist key of the position where the book moves end, or of a set-up position. It is 0 if the
 * game has neither. */
static uint64_t opening_of(const pt_game *game)
{
    size_t book = 0;
    for (size_t i = 0; i < game->annotation_count; i = pt_game_next_annotation(game, i)) {
        const pt_annotation *note = &game->annotations[i];
        if (note->ply > book + 1)
            break;
        if (note->kind == PT_ANNOTATION_COMMENT && says_book(note->text))
            book = note->ply;
    }
    if (!book && !pt_game_has_setup(game))
        return 0;
    pt_position pos;
    pt_game_position(game, book, &pos);
    return pt_key(&pos);
}

static void count_match(pt_stats_worker *worker)
{
    const pt_game *game = worker->game;
    const pt_text names[] = {pt_tag_or_empty(pt_game_tag(game, pt_player_tag(PT_WHITE))),
                             pt_tag_or_empty(pt_game_tag(game, pt_player_tag(PT_BLACK)))};
    pt_color first = pt_text_compare(names[PT_WHITE], names[PT_BLACK]) <= 0 ? PT_WHITE : PT_BLACK;
    pt_cell round = pt_cell_known(pt_tag_or_empty(pt_game_tag(game, "Round")));
    pt_local_sums *local = &worker->sums;
    pt_buffer_add_prefixed(&local->key, names[first]);
    pt_buffer_add_prefixed(&local->key, names[pt_opponent(first)]);
    pt_buffer_add_be64(&local->key, opening_of(game));
    if (round.kind != PT_CELL_MISSING)
        pt_sort_key_add(&local->key, &round, false);
    uint64_t *sums = pt_local_sums_row(local);
    sums[(first == PT_WHITE ? MATCH_AS_WHITE : MATCH_AS_BLACK) +
         pt_outcome_for(first, worker->outcome)]++;
    if (worker->query->has_player)
        sums[MATCH_CHOSEN + (worker->side != first)]++;
    pt_first_name_offer(&local->first, game->ordinal, names[PT_WHITE]);
}

/* All games between two names. */
typedef struct match {
    pt_buffer names; /* the prefix that its keys share */
    uint64_t outcomes[PT_OUTCOMES];
    pt_score_histogram pairs;
    uint64_t chosen[2];

    /* A game that was alone in its round, and may be paired with one in the next. */
    struct {
        uint64_t opening; /* 0 if there is no such game */
        bool as_white;
        uint64_t half_points;
    } single;
} match;

static uint64_t half_points_of(const uint64_t *outcomes)
{
    return 2 * outcomes[PT_WON] + outcomes[PT_DRAWN];
}

/* The games in which the players shared one point. The formulas for pairs assume that. */
static uint64_t regular_games(const uint64_t *outcomes)
{
    return outcomes[PT_WON] + outcomes[PT_DRAWN] + outcomes[PT_LOST];
}

/* Adds the games that share one opening and one round. Two with opposite colours are a pair. A
 * single game is kept, since it may pair with one in the next round. */
static void add_round(match *m, uint64_t opening, bool has_round, const uint64_t *sums)
{
    uint64_t as_white = regular_games(sums + MATCH_AS_WHITE);
    uint64_t as_black = regular_games(sums + MATCH_AS_BLACK);
    uint64_t half_points =
        half_points_of(sums + MATCH_AS_WHITE) + half_points_of(sums + MATCH_AS_BLACK);
    bool may_follow = opening && m->single.opening == opening && m->single.as_white != !!as_white;
    m->single.opening = 0;
    if (as_white == 1 && as_black == 1 && (opening || has_round)) {
        m->pairs.counts[half_points]++;
    } else if (as_white + as_black == 1 && may_follow) {
        m->pairs.counts[m->single.half_points + half_points]++;
    } else if (as_white + as_black == 1) {
        m->single.opening = opening;
        m->single.as_white = as_white == 1;
        m->single.half_points = half_points;
    }
    pt_add_outcomes(m->outcomes, sums + MATCH_AS_WHITE);
    pt_add_outcomes(m->outcomes, sums + MATCH_AS_BLACK);
    m->chosen[0] += sums[MATCH_CHOSEN];
    m->chosen[1] += sums[MATCH_CHOSEN + 1];
}

static void swap(uint64_t *a, uint64_t *b)
{
    uint64_t kept = *a;
    *a = *b;
    *b = kept;
}

static void swap_players(match *m)
{
    swap(&m->outcomes[PT_WON], &m->outcomes[PT_LOST]);
    swap(&m->outcomes[PT_HALF_TO_ZERO], &m->outcomes[PT_ZERO_TO_HALF]);
    swap(&m->pairs.counts[0], &m->pairs.counts[4]);
    swap(&m->pairs.counts[1], &m->pairs.counts[3]);
}

static const char *const names[] = {"player",     "opponent",
                                    "games",      "wins",
                                    "draws",      "losses",
                                    "score",      "elo",
                                    "error",      "nelo",
                                    "nelo_error", "los",
                                    "pairs",      "ll",
                                    "ld",         "even",
                                    "wd",         "ww",
                                    "pair_elo",   "pair_error",
                                    "pair_nelo",  "pair_nelo_error",
                                    "pair_los",   "basis",
                                    "llr",        "lower",
                                    "upper",      "verdict"};

enum {
    SPRT_COLUMNS = 5
};

#define STRENGTH_CELLS(strength)                                                                   \
    pt_cell_fixed((strength).elo, 1), pt_cell_fixed((strength).error, 1),                          \
        pt_cell_fixed((strength).normalized, 1), pt_cell_fixed((strength).normalized_error, 1),    \
        pt_cell_percent((strength).los)

static void add_sprt_cells(const pt_sprt *test, const pt_score_histogram *sample, pt_cell *cells)
{
    double ratio = pt_sprt_llr(test, sample);
    double lower = pt_sprt_lower(test);
    double upper = pt_sprt_upper(test);
    cells[0] = pt_cell_string(sample->games_per_unit == 2 ? "pairs" : "games");
    cells[1] = pt_cell_fixed(ratio, 2);
    cells[2] = pt_cell_fixed(lower, 2);
    cells[3] = pt_cell_fixed(upper, 2);
    cells[4] = pt_cell_string(ratio >= upper ? "H1" : ratio <= lower ? "H0" : "continue");
}

static void add_match_row(const pt_report_context *context, const match *m, pt_text player,
                          pt_text opponent)
{
    const uint64_t *counts = m->pairs.counts;
    uint64_t pairs = counts[0] + counts[1] + counts[2] + counts[3] + counts[4];
    pt_score_histogram games = pt_score_histogram_of(m->outcomes);
    pt_elo_estimate by_games = pt_elo_estimate_of(&games);
    pt_elo_estimate by_pairs = pt_elo_estimate_of(&m->pairs);
    pt_cell cells[PT_COUNT(names)] = {
        pt_cell_known(player),    pt_cell_known(opponent),  PT_OUTCOME_CELLS(m->outcomes),
        STRENGTH_CELLS(by_games), pt_cell_count(pairs),     pt_cell_count(counts[0]),
        pt_cell_count(counts[1]), pt_cell_count(counts[2]), pt_cell_count(counts[3]),
        pt_cell_count(counts[4]), STRENGTH_CELLS(by_pairs),
    };
    bool is_mostly_paired = 4 * pairs > pt_finished(m->outcomes);
    if (context->display->has_sprt)
        add_sprt_cells(&context->display->sprt, is_mostly_paired ? &m->pairs : &games,
                       cells + PT_COUNT(names) - SPRT_COLUMNS);
    pt_rows_add(context->rows, cells);
}

/* Prints the row of a match. If the chosen player did not take part in it, prints nothing and
 * returns its number of games. */
static uint64_t end_match(const pt_report_context *context, match *m)
{
    pt_cursor key = pt_cursor_of(pt_buffer_text(&m->names));
    pt_text players[2];
    players[0] = pt_cursor_prefixed(&key);
    players[1] = pt_cursor_prefixed(&key);
    pt_text first_white = pt_buffer_text(&pt_group_sums_first(context->groups)->name);
    bool is_second = m->chosen[0] == m->chosen[1] ? !pt_text_equal(players[0], first_white)
                                                  : m->chosen[0] < m->chosen[1];
    if (key.failed || (!m->chosen[is_second] && !pt_text_equal(players[is_second], first_white)))
        return pt_games(m->outcomes);
    if (is_second)
        swap_players(m);
    add_match_row(context, m, players[is_second], players[!is_second]);
    return 0;
}

static void tabulate_match(const pt_report_context *context)
{
    size_t width = PT_COUNT(names) - (context->display->has_sprt ? 0 : SPRT_COLUMNS);
    const pt_table_heading heading = {names, width, .keys = 2, .order = "games:r"};
    match m = {0};
    uint64_t left_out = 0;
    pt_rows_begin(context->rows, &heading);
    for (pt_group entry; pt_next_group(context, &entry);) {
        pt_cursor key = pt_cursor_of(entry.key);
        pt_cursor_prefixed(&key);
        pt_cursor_prefixed(&key);
        pt_text both = {entry.key.data, entry.key.size - key.rest.size};
        uint64_t opening = pt_cursor_be64(&key);
        if (!pt_group_sums_check_key(context->groups, !key.failed))
            break;
        if (!pt_text_equal(both, pt_buffer_text(&m.names))) {
            left_out += end_match(context, &m);
            m = (match){.names = m.names, .pairs.games_per_unit = 2};
            m.names.size = 0;
            pt_buffer_add_text(&m.names, both);
            pt_rows_check_allocation(context->rows, !m.names.failed);
        }
        add_round(&m, opening, key.rest.size > 0, entry.sums);
    }
    left_out += end_match(context, &m);
    pt_rows_end(context->rows);
    pt_buffer_free(&m.names);
    if (left_out)
        pt_error_set(&context->rows->note,
                     "%ju game%s between other players left out; --player chooses the player",
                     (uintmax_t)left_out, pt_plural(left_out));
}

const pt_stats_report pt_match_report = {
    .name = "match",
    .title = "Match",
    .width = MATCH_WIDTH,
    .needs = PT_NEEDS_COMMENTS,
    .count = count_match,
    .tabulate = tabulate_match,
    .format_1 = {.width = 10, .outcome_arrays = 2},
    .terminal = pt_terminal_match,
    .html = pt_html_match,
};
