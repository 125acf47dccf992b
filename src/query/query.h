/* The state and the helpers that the files of partie-query share. run.c parses the options, and
 * each other file prints one kind of answer. */
#ifndef QUERY_QUERY_H
#define QUERY_QUERY_H

#include "common/game_output.h"
#include "common/selection.h"
#include "db/query/move_table.h"
#include "db/query/target_positions.h"

typedef struct query {
    /* From the options. */
    bool count, games, batch, all;
    const char *play, *novelty, *sql;
    const char *to; /* or NULL */
    uint64_t tree_plies, min_games, limit;
    cli_strings more_dbs, keys;
    cli_game_output output;
    cli_selection selection;
    cli_run run;

    pt_db_set db_set;
    pt_target_positions targets; /* from POSITION and --play */
    pt_position pos;             /* the first of them */
    size_t position_count;       /* how many targets to search for; 0 for all games */
    bool has_position;           /* the user has named a position */
    bool has_player;             /* scores are those of --player */
    pt_columns order;            /* from -k */
    pt_position_totals totals;   /* of the latest answer; reused for each line of --batch */
    bool is_in_group;            /* --batch has a read transaction open */
} query;

/* Keeps the targets that the databases have, and sets POS to the most frequent one. Returns cli_ok.
 */
bool query_choose_position(query *q);

/* Each of these prints one kind of answer. Errors are stored in q->run. */
cli_exit query_moves(query *q);
cli_exit query_line(query *q);
cli_exit query_batch(query *q);
cli_exit query_games(query *q);
cli_exit query_tree(query *q);
cli_exit query_novelty(query *q);
cli_exit query_sql(query *q);

static inline bool query_is_to(const query *q, const char *format)
{
    return q->to && strcmp(q->to, format) == 0;
}

/* Whether the table is aligned on a terminal, where it gets a heading and bars. */
static inline bool query_is_terminal_table(const query *q)
{
    return q->run.on_terminal && cli_table_style(&q->run, q->to).format == PT_TABLE_ALIGNED;
}

/* Returns the number of columns that --player adds to the table of moves. */
static inline size_t query_side_columns(const query *q)
{
    return q->has_player ? PT_SIDE_COLUMNS : 0;
}

#define QUERY_BAR_TITLE "█ 1-0  ▒ draw  ░ 0-1"
#define QUERY_BAR_WIDTH 20
#define QUERY_BAR_SIZE ((size_t)3 * QUERY_BAR_WIDTH)

/* Returns a bar that shows the shares of White's wins, draws and Black's wins. Its text is written
 * to TO. */
pt_cell query_bar(char to[QUERY_BAR_SIZE], const pt_move_totals *totals);

/* Prints the opening's name and the TOTALS of the position. Returns cli_ok. */
bool query_print_heading(query *q, const pt_move_totals *totals, const pt_side_totals *side);

#endif
