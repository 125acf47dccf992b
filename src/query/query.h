/* What the parts of partie-query share. */
#ifndef QUERY_QUERY_H
#define QUERY_QUERY_H

#include "common/games.h"
#include "common/selection.h"
#include "db/ask/ask.h"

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

    pt_corpus corpus;
    pt_game line; /* POSITION and --play */
    pt_position pos;
    bool is_placed;           /* the user has named a position */
    const pt_position *asked; /* POS, or NULL if the question is about all games */
    pt_columns order;
} query;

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
static inline bool query_is_for_eyes(const query *q)
{
    return q->run.on_terminal && cli_table_style(&q->run, q->to).format == PT_TABLE_ALIGNED;
}

#define QUERY_BAR_TITLE "█ 1-0  ▒ draw  ░ 0-1"
#define QUERY_BAR_WIDTH 20
#define QUERY_BAR_ROOM ((size_t)3 * QUERY_BAR_WIDTH)

/* The shares of White's wins, draws and Black's wins as a bar, whose text goes to TO. */
pt_cell query_bar(char to[QUERY_BAR_ROOM], const pt_move_totals *totals);

/* Prints the opening's name and the TOTALS of the position. Returns cli_ok. */
bool query_print_heading(query *q, const pt_move_totals *totals);

#endif
