/* What the parts of partie-query share. */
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
    pt_target_positions targets; /* of POSITION and --play */
    pt_position pos;             /* the first of them */
    size_t position_count;     /* how many of them a game may reach; 0 if the question is about all
                                  games */
    bool has_position;         /* the user has named a position */
    bool has_player;           /* scores are those of --player */
    pt_columns order;          /* from -k */
    pt_position_totals totals; /* of the latest answer; reused for each line of --batch */
} query;

/* Chooses POS among the meanings, once the databases are open. Returns cli_ok. */
bool query_choose_position(query *q);

/* Each of these answers one kind of question, and keeps a failure in the run. */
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

/* The columns that the table of moves has at its end for --player. */
static inline size_t query_side_columns(const query *q)
{
    return q->has_player ? PT_SIDE_COLUMNS : 0;
}

#define QUERY_BAR_TITLE "█ 1-0  ▒ draw  ░ 0-1"
#define QUERY_BAR_WIDTH 20
#define QUERY_BAR_SIZE ((size_t)3 * QUERY_BAR_WIDTH)

/* The shares of White's wins, draws and Black's wins as a bar, whose text goes to TO. */
pt_cell query_bar(char to[QUERY_BAR_SIZE], const pt_move_totals *totals);

/* Prints the opening's name and the TOTALS of the position. Returns cli_ok. */
bool query_print_heading(query *q, const pt_move_totals *totals, const pt_side_totals *side);

#endif
